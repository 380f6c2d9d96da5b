"""Turns a plan into a suggestion: a sentence for each edit, and the report on the edited list."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from listbuilder.advice.holders import Force, Holder, ListItself, NewForce, entry_of, force_name, with_contents
from listbuilder.advice.plans import Edit, Plan, PlanLine, link_target_names, merge_or_insert, unedited_plan, units_of
from listbuilder.advice.results import Suggestion
from listbuilder.advice.unknown_names import unknown_options
from listbuilder.catalog.model import Catalog, Entry
from listbuilder.editing.edits import recheck
from listbuilder.messages import Joined, Layout, Message, Plural, Wording, all_of
from listbuilder.names import fold
from listbuilder.roster import Selection
from listbuilder.validator import Fielded, Report


class _Sentence(NamedTuple):
    """The description of one edit."""

    wording: Wording
    also_deleted: tuple[str, ...] = ()  # These unknown names vanish with what the edit removes.
    one_of: Wording | None = None  # If the edit removes or moves one of several copies, this is `4 × Sniper`.
    into: Wording | None = None  # It moves that copy into this force.
    copies: int = 0  # The line has this many.

    def told(self, times: int) -> Wording:
        """Returns the sentence for making the edit so many times."""
        wording = self.wording
        if times > 1 and self.one_of and self.into:
            if times == self.copies:
                return Message("move {unit} into {force}", unit=self.one_of, force=self.into)
            return Message(
                "move {number} of the {copies} into {force}", number=times, copies=self.one_of, force=self.into
            )
        if times > 1 and self.one_of:
            # Translators: {copies} is a line of the list, such as "4 × Sniper".
            wording = Message("remove {number} of the {copies}", number=times, copies=self.one_of)
        elif times > 1:
            wording = Plural("{edit} ({count} time)", "{edit} ({count} times)", edit=wording, count=times)
        if self.also_deleted:
            names = all_of(map(_quoted, self.also_deleted), most=len(self.also_deleted))
            return Layout("{edit} ({note})", edit=wording, note=Message("this also deletes {names}", names=names))
        return wording


def describe_fix(report: Report, plan: Plan, label: Wording) -> Suggestion:
    """Describes each edit of a plan for the list in `report`."""
    return _suggestion(list(_sentences(report, plan)), _check_edited(report, units_of(plan)), label)


def describe_completion(report: Report, plan: Plan) -> Suggestion:
    """Describes a plan that only adds. Each new unit is one sentence, options and all, and identical ones share it."""
    line_count = len(unedited_plan(report))
    old_lines, new_lines = plan[:line_count], plan[line_count:]
    units, old_count = units_of(plan), sum(len(line.units) for line in old_lines)
    new_forces = [unit for unit in units[old_count:] if isinstance(unit, Force)]
    catalog_order = {id: position for position, id in enumerate(report.catalog.units)}
    new_units: tuple[Selection, ...] = ()
    added = tuple(unit for unit in units[old_count:] if not isinstance(unit, Force))
    for unit in sorted(added, key=lambda unit: catalog_order[unit.id]):
        new_units = merge_or_insert(new_units, unit, len(new_units))
    edited = _check_edited(report, (*units[:old_count], *new_forces, *new_units))
    if report.catalog.price_dependencies.reads_copy:  # Sorting and merging may then change a price.
        as_found = _check_edited(report, units)
        if (edited.verdict, edited.totals) != (as_found.verdict, as_found.totals):
            edited, new_units = as_found, added
    namings = [
        Message('name unit {number} "{name}"', number=index + 1, name=name)
        for index, name in link_target_names(new_lines).items()
        if index < len(old_lines) and plan[index].original.name != name
    ]
    new_nodes = (*edited.forces[len(report.forces) :], *edited.units[len(edited.units) - len(new_units) :])
    additions = [
        addition(_with_loadout(node), title_of(node.force) if node.force else None)
        for node in sorted(new_nodes, key=lambda node: _force_number(node if node in edited.forces else node.force))
    ]
    return _suggestion([*_sentences(report, plan, line_count), *map(_Sentence, namings + additions)], edited)


def _suggestion(sentences: list[_Sentence], edited: Report, label: Wording = "") -> Suggestion:
    summary = [sentence.told(times) for sentence, times in Counter(sentences).items()]
    return Suggestion([sentence.told(1) for sentence in sentences], summary, edited, label)


def _check_edited(report: Report, units: Sequence[Selection]) -> Report:
    """Checks the player's list with other units. Its stated total and the lines of its file no longer apply."""
    return recheck(report, replace(with_contents(report.roster, units), claimed_total=None, source=None))


def _sentences(report: Report, plan: Plan, line_count: int | None = None) -> Iterator[_Sentence]:
    """Yields a sentence for each edit of the plan, or of its first `line_count` lines. The list's own choices lead."""
    catalog = report.catalog
    titles = list(map(title_of, (*report.units, *report.forces)))
    title_counts = Counter(titles)
    for index, line in sorted(
        enumerate(plan[:line_count]), key=lambda one: not isinstance(one[1].original, ListItself)
    ):
        if index >= len(titles):
            title = _title_in_plan(catalog, line.original, plan)
        elif title_counts[title := titles[index]] > 1:
            if index < len(report.units):
                # Translators: The number tells apart units of the same name, by their place in the list.
                title = Message("{unit} (unit {number})", unit=title, number=index + 1)
            else:
                title = Message("{force} (force {number})", force=title, number=index + 1 - len(report.units))
        swapped_in: dict[str, Entry] = {}
        for edit in line.edits:
            if edit.result and not edit.swaps_unit and (new := swapped_in.get(edit.result.id)):
                single = line._replace(original=replace(line.original, count=1))
                yield _sentence(edit, single, catalog, Message("the new {unit}", unit=new.name), plan)
            else:
                yield _sentence(edit, line, catalog, title, plan)
            if edit.swaps_unit and edit.entry:
                swapped_in[edit.entry.id] = edit.entry


def _title_in_plan(catalog: Catalog, selection: Selection, plan: Plan) -> Wording:
    """Names a new unit, or any force. A new force is told in full, since it may have no sentence of its own."""
    entry = entry_of(catalog, selection)
    title = _kind_and_name(entry, selection.name) if entry else _quoted(selection.name or selection.id)
    if isinstance(selection, NewForce) and entry:
        if selection.options:
            options = all_of([entry.options[one.id].name for one in selection.options], most=len(selection.options))
            title = Message("{option} (with {options})", option=title, options=options)
        if around := _force_title(catalog, selection.within, plan):
            title = Message("{option} in {unit}", option=title, unit=around)
    return title if type(selection) is Force else Message("the new {unit}", unit=title)


def _kind_and_name(entry: Entry, name: str | None) -> Wording:
    """Gives `Platoon "Left"`, but only the name of a force that is named after its kind, such as `Platoon 2`."""
    if name and entry.is_force and fold(name).startswith(tuple(map(fold, entry.spellings))):
        return name
    return Layout('{kind} "{name}"', kind=entry.name, name=name) if name else entry.name


def _force_title(catalog: Catalog, within: str | None, plan: Plan) -> Wording | None:
    """Names the force that an edit puts something into, or returns None for the list itself."""
    for force in (line.original for line in reversed(plan) if within and isinstance(line.original, Force)):
        kind = entry_of(catalog, force)
        if within == force_name(force) or (kind and not force.name and within in kind.spellings):
            return _title_in_plan(catalog, force, plan)
    return _quoted(within) if within else None


def addition(unit: Wording, force: Wording | None) -> Message:
    return Message("add {unit} to {force}", unit=unit, force=force) if force else Message("add {unit}", unit=unit)


def _sentence(edit: Edit, line: PlanLine, catalog: Catalog, title: Wording, plan: Plan) -> _Sentence:
    """Describes one edit to a line, whose unit has this title."""
    copies = None
    if line.original.count > 1 and not edit.for_all_copies:
        copies = with_count(title, line.original.count)
        # Translators: {copies} is a line of the list, such as "4 × Sniper".
        title = Message("one of the {copies}", copies=copies)
    if edit.result is None:
        unknown = tuple(unknown_options(line.original.options, entry_of(catalog, line.original)))
        return _Sentence(Message("remove {unit}", unit=title), unknown, copies)
    if edit.kind == "add" and isinstance(edit.result, NewForce) and not edit.path:
        return _Sentence(Message("add {unit}", unit=title))
    force = _force_title(catalog, edit.destination and edit.destination.within, plan)
    if edit.kind == "move" and force:
        wording = Message("move {unit} into {force}", unit=title, force=force)
        return _Sentence(wording, one_of=copies, into=force, copies=line.original.count)
    if edit.kind == "move":
        return _Sentence(Message("move {unit} out of its force", unit=title))
    if edit.kind == "add" and edit.entry and not edit.path:
        return _Sentence(addition(_with_size(edit.entry.name, edit.value), force))
    if edit.swaps_unit:
        return _unit_swap(edit, entry_of(catalog, line.original), title)
    option = edit.options[0] if edit.options else None
    unknown = tuple(unknown_options(edit.dropped, option if isinstance(option, Entry) else None))
    if isinstance(line.original, ListItself):
        return _Sentence(_change_of_choice(edit, plan), unknown)
    return _Sentence(_change_within(edit, title, plan), unknown)


def _unit_swap(edit: Edit, old: Entry | None, title: Wording) -> _Sentence:
    """Describes the swap of a whole unit, and names the options that are lost in it."""
    new = _with_size(edit.entry.name, edit.value) if edit.entry else ""
    lost = [entry.name for option in edit.dropped if old and (entry := old.options.find(option.id))]
    if not lost:
        return _Sentence(Message("swap {option} for {other}", option=title, other=new))
    wording = Message(
        "swap {unit} for {other}, which cannot take {options}", unit=title, other=new, options=all_of(lost, len(lost))
    )
    return _Sentence(wording, tuple(unknown_options(edit.dropped, old)))


def _change_of_choice(edit: Edit, plan: Plan) -> Wording:
    """Describes an edit to what the list itself chooses. Each such option is named by itself, as a unit is."""
    if not edit.options:
        return Message("choose {option}", option=_with_size(edit.entry.name, edit.value) if edit.entry else "")
    *inner, outermost = edit.options
    if edit.kind == "remove" and not inner:
        return Message("remove {unit}", unit=_option_name(outermost))
    return _change_within(edit._replace(options=tuple(inner)), _option_name(outermost), plan)


def _change_within(edit: Edit, unit: Wording, plan: Plan) -> Wording:
    """Describes any edit but adding, moving or removing a whole unit."""
    subject, value = _nested(edit.options, unit), edit.value
    new = _with_size(edit.entry.name, value) if edit.entry else ""
    table, key = edit.key or (None, "")
    if edit.kind == "add":
        return Message("add {option} to {unit}", option=new, unit=subject)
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
            number=sum(not isinstance(line.original, Holder) for line in plan[: edit.link_target + 1]),
            name=value,
        )
    if table == "stat":
        return Message('correct the stat "{stat}" of {unit} to "{spelling}"', stat=key, unit=subject, spelling=value)
    if table == "force":
        return Message('correct the force "{force}" of {unit} to "{spelling}"', force=key, unit=subject, spelling=value)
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
    name = with_count(_with_size(title_of(node), node.selection.size), node.count)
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


def title_of(node: Fielded) -> Wording:
    return _kind_and_name(node.entry, node.selection.name) if node.entry else _quoted(node.selection.id)


def _force_number(force: Fielded | None) -> int:
    """Returns a key that sorts the list itself first, and then its forces in their order."""
    return int(force.address[1]) if force else -1


def with_count(name: Wording, count: int) -> Wording:
    return name if count == 1 else Layout("{count} × {name}", count=count, name=name)


def _with_size(name: Wording, size: int | str | None) -> Wording:
    return name if size is None else Message("{unit} (size {size})", unit=name, size=size)


def _option_name(option: Entry | str) -> Wording:
    return option.name if isinstance(option, Entry) else _quoted(option)


def _quoted(typed: str) -> Message:
    # Translators: This puts the language's own quotation marks around what the player typed.
    return Message('"{text}"', text=typed)
