"""Gives each suggestion a label: a few words that say what sets it apart. None claims what is not known."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from listbuilder.advice.holders import Holder
from listbuilder.advice.plans import Fix, Plan
from listbuilder.advice.results import Suggestion
from listbuilder.advice.usefulness import Harm
from listbuilder.messages import Message, Wording
from listbuilder.odds import typical_targets
from listbuilder.validator import Fielded, Report

# Translators: This and the following label a suggestion, as in "1. 295 / 300 points: keeps the most".
AS_IT_IS = Message("as it is")

_MOSTLY = 2 / 3  # An idea is named after a category that takes this share of what it spends on new units.


def fix_label(found: Fix, fullest: Fix, fewest_edits: int | None) -> Message:
    """`fullest` keeps the most of the fixes that are shown. `fewest_edits` is None unless it is proven."""
    if found is fullest:
        return Message("keeps the most")
    if found.edit_count == fewest_edits and fullest.edit_count > found.edit_count:
        return Message("fewest edits")
    edits = [edit for line in found.plan if not isinstance(line.original, Holder) for edit in line.edits]
    if any(edit.result is None for edit in edits):
        return Message("leaves units out")
    if any(edit.swaps_unit for edit in edits):
        return Message("swaps units")
    if any(edit.kind == "add" and not edit.path for edit in edits):
        return Message("adds what is missing")
    if any(edit.kind == "resize" for edit in edits):
        return Message("changes sizes")
    return Message("keeps every unit")


def labelled_completions(
    report: Report, suggestions: Sequence[Suggestion], plans: Sequence[Plan], harms: Sequence[Harm]
) -> list[Suggestion]:
    """Gives each completion of the list a label that is true of it and, where there is one, that no other has."""
    sizes = [sum(unit.count for unit in suggestion.report.units) for suggestion in suggestions]
    labelled: list[Suggestion] = []
    for number, (suggestion, plan) in enumerate(zip(suggestions, plans, strict=True)):
        own_lines = plan[: len(report.units)]
        new_units = suggestion.report.units[sum(len(line.units) for line in own_lines) :]
        has_upgrades = any(edit.kind != "link" for line in own_lines for edit in line.edits)
        if not new_units:
            labels = [Message("upgrades what you have") if suggestion.edits else AS_IT_IS]
        else:
            labels = [*_comparisons(report, number, sizes, harms), *spending_labels(new_units, has_upgrades)]
        taken = [other.label for other in labelled]
        labelled.append(replace(suggestion, label=next((one for one in labels if one not in taken), labels[-1])))
    return labelled


def _comparisons(report: Report, number: int, sizes: Sequence[int], harms: Sequence[Harm]) -> Iterator[Message]:
    """Yields what one idea has more of than each of the others."""

    def stands_out(values: Sequence[float]) -> bool:
        return len(values) > 1 and all(values[number] > value for n, value in enumerate(values) if n != number)

    if harms and all(harms):
        for typical, values in zip(typical_targets(report.catalog), zip(*harms, strict=True), strict=True):
            if stands_out(values):
                # Translators: {target} is a typical enemy, such as "5 Riflemen".
                yield Message("strongest against {target}", target=typical.target.name)
    if stands_out(sizes):
        yield Message("the most units")
    if stands_out([-size for size in sizes]):
        yield Message("the fewest units")


def spending_labels(new_units: Sequence[Fielded], has_upgrades: bool) -> Iterator[Message]:
    """Yields what an idea spends on. The last label is always true."""
    if has_upgrades:
        yield Message("upgrades and new units")
    by_category, by_kind = Counter[Wording](), Counter[Wording]()
    for unit in new_units:
        by_kind[unit.kind] += round(unit.line_total)
        by_category[unit.category.name if unit.category else unit.kind] += round(unit.line_total)
    for spent in (by_kind, by_category):
        ((name, most),) = spent.most_common(1)
        if most >= _MOSTLY * spent.total():
            # Translators: {kind} is a unit or a category, such as "Infantry".
            yield Message("mostly {kind}", kind=name)
    if len(by_category) > 1:
        yield Message("a mixed force")
    # Translators: {kind} is the new unit on which most is spent.
    yield Message("built around {kind}", kind=by_kind.most_common(1)[0][0])
