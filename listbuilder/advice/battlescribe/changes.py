"""Says what differs between two lists. An edit may bring defaults and drop options, so its name alone would mislead."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from listbuilder.advice.descriptions import addition, title_of, with_count
from listbuilder.advice.results import Suggestion
from listbuilder.editing.edits import recheck
from listbuilder.editing.forces import is_place
from listbuilder.messages import Layout, Message, Plural, Wording, all_of
from listbuilder.numbers import Number
from listbuilder.problems import Address
from listbuilder.roster import Roster, Selection, selection_at
from listbuilder.validator import Fielded, Report

Pair = tuple[Fielded | None, Fielded | None]

_PARTS = ("options", "forces", "units")


class ListChange(NamedTuple):
    """One difference between two lists, in words for the player."""

    kind: Literal["add", "remove", "swap", "correct", "move"]
    wording: Wording
    is_of_unit: bool = False  # It is of a whole unit or force, and not of an option.
    lost: Number = 0  # The player had spent this much on what it takes away.
    size: int = 1  # Removing a unit counts twice, and again for each option, so that a repair is the smaller.


def tracked(report: Report) -> Report:
    """Gives each selection its own address as its origin, by which it is known again after any edits."""

    def marked(selections: Sequence[Selection], at: Address) -> tuple[Selection, ...]:
        return tuple(
            replace(one, origin=(*at, index), options=marked(one.options, (*at, index, "options")))
            for index, one in enumerate(selections)
        )

    parts: dict[str, Any] = {part: marked(getattr(report.roster, part), (part,)) for part in _PARTS}
    return recheck(report, replace(report.roster, **parts, claimed_total=None, source=None))


def changes_between(before: Report, after: Report) -> list[ListChange]:
    """Returns what was done to a `tracked` list: to its forces first, and then to its units."""
    forces, units = pairs(before.forces, after.forces), pairs(before.units, after.units)
    titles = _titles(before) | {new: _new_title(new) for old, new in forces if new and not old}
    titles |= {new: titles[old] for old, new in forces if old and new}
    homes = {old: new for old, new in forces if old}
    lost_options = (old for old, new in pairs(before.options, after.options) if old and not new)
    changes = [ListChange("remove", Message("remove {unit}", unit=title_of(old))) for old in lost_options]
    for old, new in (*forces, *units):
        if old and new:
            if new.force and (old.force and homes[old.force]) is not new.force:
                wording = Message("move {unit} into {force}", unit=titles[old], force=titles[new.force])
                changes.append(ListChange("move", wording, True))
            changes += _within(old, new, titles[old])
        number = (new.count if new else 0) - (old.count if old else 0)
        if new and number > 0:
            force = titles[new.force] if new.force and (len(after.forces) > 1 or is_place(new)) else None
            changes.append(ListChange("add", addition(_loadout(new, number), force), True))
        elif old and number < 0:
            wording = Message("remove {unit}", unit=with_count(titles[old], old.count))
            if new:
                wording = Message(
                    "remove {number} of the {copies}", number=-number, copies=with_count(titles[old], old.count)
                )
            lost = 0 if is_place(old) else _price(old, -number)
            changes.append(ListChange("remove", wording, True, lost, 2 + len(list(old.walk()))))
    return changes


def suggestion(original: Report, changes: Sequence[ListChange], roster: Roster, label: Wording) -> Suggestion:
    """Checks an edited `tracked` list afresh. It gets its own origins back, by which saving keeps comments."""

    def restored(selection: Selection) -> Selection:
        origin = selection.origin and selection_at(original.roster, selection.origin).origin
        return replace(selection, origin=origin, options=tuple(map(restored, selection.options)))

    parts: dict[str, Any] = {part: tuple(map(restored, getattr(roster, part))) for part in _PARTS}
    sentences = [change.wording for change in changes]
    summary = [
        Plural("{edit} ({count} time)", "{edit} ({count} times)", edit=wording, count=times) if times > 1 else wording
        for wording, times in Counter(sentences).items()
    ]
    return Suggestion(sentences, summary, recheck(original, replace(roster, **parts)), label)


def pairs(old: Sequence[Fielded], new: Sequence[Fielded]) -> list[Pair]:
    """Pairs each selection with what it has become. One that was removed or added has None for a partner."""
    now = {node.selection.origin: node for node in new}
    kept = [(node, now.get(node.selection.origin)) for node in old]
    return [*kept, *((None, node) for node in new if node.selection.origin is None)]


def _titles(report: Report) -> dict[Fielded, Wording]:
    """Names the units and the forces. Namesakes are told apart by their place in the list."""
    titles = {node: title_of(node) for node in (*report.units, *report.forces)}
    uses = Counter(titles.values())
    for node, title in titles.items():
        if uses[title] > 1 and is_place(node):
            titles[node] = Message("{force} (force {number})", force=title, number=int(node.address[1]) + 1)
        elif uses[title] > 1:
            titles[node] = Message("{unit} (unit {number})", unit=title, number=int(node.address[1]) + 1)
    return titles


def _option_title(option: Fielded) -> Wording:
    """Names an option. Where its holder has several lines of that name, it says which is meant."""
    title = title_of(option)
    namesakes = [one for one in (option.parent.options if option.parent else ()) if title_of(one) == title]
    if len(namesakes) < 2:
        return title
    return Layout("{name} #{number}", name=title, number=namesakes.index(option) + 1)


def _new_title(force: Fielded) -> Wording:
    return Message("the new {unit}", unit=title_of(force))


def _within(old: Fielded, new: Fielded, title: Wording) -> Iterator[ListChange]:
    """Yields the changes to a selection that both lists have, apart from its count."""
    if old.selection.id != new.selection.id and new.entry:
        wording = Message('correct {typed} to "{spelling}"', typed=title, spelling=new.selection.id)
        yield ListChange("correct", wording)
        title = title_of(new)
    if new.count > 1:
        # Translators: {copies} is a line of the list, such as "4 × Sniper".
        title = Message("each of the {copies}", copies=with_count(title, new.count))
    for link in sorted(old.selection.links.keys() - new.selection.links.keys()):
        yield ListChange("remove", Message('remove the link "{link}" from {unit}', link=link, unit=title))
    fewer, more = dict[Fielded, int](), dict[Fielded, int]()
    for was, now in pairs(old.options, new.options):
        if was and now:
            yield from _within(was, now, Message("{option} in {unit}", option=_option_title(was), unit=title))
        number = (now.count if now else 0) - (was.count if was else 0)
        if now and number > 0:
            more[now] = number
        elif was and number < 0:
            fewer[was] = -number
    for was, number in fewer.items():
        name, lost = with_count(_option_title(was), number), _price(was, number) * old.copies
        if now := next((one for one in more if more[one] == number and _are_rivals(was, one)), None):
            option = Message("{option} in {unit}", option=name, unit=title)
            wording = Message("swap {option} for {other}", option=option, other=_loadout(now, more.pop(now)))
            yield ListChange("swap", wording, lost=max(lost - _price(now, number) * old.copies, 0))
        else:
            yield ListChange("remove", Message("remove {option} from {unit}", option=name, unit=title), lost=lost)
    for now, number in more.items():
        yield ListChange("add", Message("add {option} to {unit}", option=_loadout(now, number), unit=title))


def _are_rivals(a: Fielded, b: Fielded) -> bool:
    groups = a.parent.entry.choices if a.parent and a.parent.entry else ()
    return any(a.entry and b.entry and {a.entry.id, b.entry.id} <= group.options.keys() for group in groups)


def _loadout(node: Fielded, count: int) -> Wording:
    """Gives `Levy (with Sergeant (with Spear) and 4 × Guard)`."""
    name = with_count(title_of(node), count)
    options = [_loadout(option, option.count) for option in node.options]
    return Message("{option} (with {options})", option=name, options=all_of(options, len(options))) if options else name


def _price(node: Fielded, count: int) -> Number:
    return count * next(iter(node.totals.values()), 0)
