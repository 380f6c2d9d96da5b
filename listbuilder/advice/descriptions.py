"""Turns a plan into a suggestion: a sentence for each edit, and the report on the edited list."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from listbuilder.advice.plans import Edit, Plan, PlanLine, link_target_names, merge_or_insert, units_of
from listbuilder.advice.results import Suggestion
from listbuilder.advice.unknown_names import unknown_options
from listbuilder.catalog.model import Entry
from listbuilder.editing.edits import recheck
from listbuilder.messages import Joined, Layout, Message, Plural, Wording, all_of
from listbuilder.roster import Selection
from listbuilder.validator import Fielded, Report


class _Sentence(NamedTuple):
    """The description of one edit."""

    wording: Wording
    also_deleted: tuple[str, ...] = ()  # These unknown names vanish with what the edit removes.
    removed_from: Wording | None = None  # If the edit removes one of several copies, this is `4 × Sniper`.

    def told(self, times: int) -> Wording:
        """Returns the sentence for making the edit so many times."""
        wording = self.wording
        if times > 1 and self.removed_from:
            # Translators: {copies} is a line of the list, such as "4 × Sniper".
            wording = Message("remove {number} of the {copies}", number=times, copies=self.removed_from)
        elif times > 1:
            wording = Plural("{edit} ({count} time)", "{edit} ({count} times)", edit=wording, count=times)
        if self.also_deleted:
            names = all_of(map(_quoted, self.also_deleted), most=len(self.also_deleted))
            return Layout("{edit} ({note})", edit=wording, note=Message("this also deletes {names}", names=names))
        return wording


def describe_fix(report: Report, plan: Plan) -> Suggestion:
    """Describes each edit of a plan for the list in `report`."""
    return _suggestion(list(_sentences(report, plan)), _check_edited(report, units_of(plan)))


def describe_completion(report: Report, plan: Plan) -> Suggestion:
    """Describes a plan that only adds. Each new unit is one sentence, options and all, and identical ones share it."""
    old_lines, new_lines = plan[: len(report.units)], plan[len(report.units) :]
    units, old_count = units_of(plan), sum(len(line.units) for line in old_lines)
    catalog_order = {id: position for position, id in enumerate(report.catalog.units)}
    new_units: tuple[Selection, ...] = ()
    for unit in sorted(units[old_count:], key=lambda unit: catalog_order[unit.id]):
        new_units = merge_or_insert(new_units, unit, len(new_units))
    edited = _check_edited(report, (*units[:old_count], *new_units))
    namings = [
        Message('name unit {number} "{name}"', number=index + 1, name=name)
        for index, name in link_target_names(new_lines).items()
        if index < len(old_lines) and plan[index].original.name != name
    ]
    additions = [Message("add {unit}", unit=_with_loadout(unit)) for unit in edited.units[old_count:]]
    return _suggestion([*_sentences(report, plan, len(old_lines)), *map(_Sentence, namings + additions)], edited)


def _suggestion(sentences: list[_Sentence], edited: Report) -> Suggestion:
    summary = [sentence.told(times) for sentence, times in Counter(sentences).items()]
    return Suggestion([sentence.told(1) for sentence in sentences], summary, edited)


def _check_edited(report: Report, units: Sequence[Selection]) -> Report:
    """Checks the player's list with other units. Its stated total and the lines of its file no longer apply."""
    return recheck(report, replace(report.roster, units=tuple(units), claimed_total=None, source=None))


def _sentences(report: Report, plan: Plan, line_count: int | None = None) -> Iterator[_Sentence]:
    """Yields a sentence for each edit of the plan, or of its first `line_count` lines."""
    titles = [node.title if node.entry else _quoted(node.selection.id) for node in report.units]
    title_counts = Counter(titles)
    for index, line in enumerate(plan[:line_count]):
        entry = report.catalog.units.find(line.original.id)
        if index < len(titles):
            title = titles[index]
            if title_counts[title] > 1:
                # Translators: The number tells apart units of the same name, by their place in the list.
                title = Message("{unit} (unit {number})", unit=title, number=index + 1)
        else:
            title = Message("the new {unit}", unit=report.catalog.units[line.original.id].name)
        for edit in line.edits:
            yield _sentence(edit, line, entry, title, plan)


def _sentence(edit: Edit, line: PlanLine, entry: Entry | None, title: Wording, plan: Plan) -> _Sentence:
    """Describes one edit to a line, whose unit has this entry and title."""
    copies = None
    if line.original.count > 1 and not edit.for_all_copies:
        copies = _with_count(title, line.original.count)
        # Translators: {copies} is a line of the list, such as "4 × Sniper".
        title = Message("one of the {copies}", copies=copies)
    if edit.result is None:
        unknown = tuple(unknown_options(line.original.options, entry))
        return _Sentence(Message("remove {unit}", unit=title), unknown, copies)
    option = edit.options[0] if edit.options else None
    unknown = tuple(unknown_options(edit.dropped, option if isinstance(option, Entry) else None))
    return _Sentence(_change_within(edit, title, plan), unknown)


def _change_within(edit: Edit, unit: Wording, plan: Plan) -> Wording:
    """Describes any edit but the removal of a whole unit."""
    subject, value = _nested(edit.options, unit), edit.value
    new = _with_size(edit.entry.name, value) if edit.entry else ""
    table, key = edit.key or (None, "")
    if edit.kind == "add":
        if edit.path:
            return Message("add {option} to {unit}", option=new, unit=subject)
        return Message("add {unit}", unit=new)
    if edit.kind == "remove":
        option, *holders = edit.options
        return Message("remove {option} from {unit}", option=_option_name(option), unit=_nested(holders, unit))
    if edit.kind == "swap":
        return Message("swap {option} for {other}", option=subject, other=new)
    if edit.kind == "unlink":
        return Message('remove the link "{link}" from {unit}', link=key, unit=subject)
    if value is None:  # Only a change of size can be to nothing.
        return Message("remove the size of {unit}", unit=subject)
    if edit.kind == "resize":
        return Message("change the size of {unit} to {size}", unit=subject, size=value)
    if edit.link_target is not None:
        if plan[edit.link_target].original.name == value:
            return Message('set the link "{link}" of {unit} to "{name}"', link=key, unit=subject, name=value)
        return Message(
            'set the link "{link}" of {unit} to unit {number}, naming that "{name}"',
            link=key,
            unit=subject,
            number=edit.link_target + 1,
            name=value,
        )
    if table == "stat":
        return Message('correct the stat "{stat}" of {unit} to "{spelling}"', stat=key, unit=subject, spelling=value)
    if table == "link":
        return Message('correct the link "{link}" of {unit} to "{spelling}"', link=key, unit=subject, spelling=value)
    return Message('correct {typed} to "{spelling}"', typed=subject, spelling=value)


def _nested(options: Sequence[Entry | str], unit: Wording) -> Wording:
    """Gives `Scope in Rifleman in Group` for options that are listed innermost first."""
    if not options:
        return unit
    # Translators: This names an option by what holds it, as in "Scope in Rifleman".
    return Message("{option} in {unit}", option=_option_name(options[0]), unit=_nested(options[1:], unit))


def _with_loadout(node: Fielded) -> Wording:
    """Gives `2 × Squad (size 10) with Banner and Shields`. An option's own options stand in brackets."""
    name = _with_count(_with_size(node.title, node.selection.size), node.count)
    offered = node.entry.options.values() if node.entry else ()
    stated = [option for entry in offered for option in node.options if option.entry is entry and not option.is_implied]
    if stated:
        options = all_of(map(_with_loadout, stated), most=len(stated))
        if node is node.unit:
            name = Message("{unit} with {options}", unit=name, options=options)
        else:
            name = Message("{option} (with {options})", option=name, options=options)
    targets = (f'{link} "{target}"' for link, target in node.selection.links.items())
    return Joined(", ", [name, *targets])


def _with_count(name: Wording, count: int) -> Wording:
    return name if count == 1 else Layout("{count} × {name}", count=count, name=name)


def _with_size(name: Wording, size: int | str | None) -> Wording:
    return name if size is None else Message("{unit} (size {size})", unit=name, size=size)


def _option_name(option: Entry | str) -> Wording:
    return option.name if isinstance(option, Entry) else _quoted(option)


def _quoted(typed: str) -> str:
    return f'"{typed}"'
