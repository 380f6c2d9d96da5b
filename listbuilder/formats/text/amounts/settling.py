"""Settles the entry, count, size and prices of every draft in a list, with a `ReadingChooser` for each."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from listbuilder.catalog.model import Entry
from listbuilder.formats.text.amounts.choosing import ReadingChooser
from listbuilder.formats.text.amounts.pricing import MARK_NUMBERS, Pricer
from listbuilder.formats.text.amounts.roles import PRICE_ROLES, ROLES, OfferedSizes, usual_roles
from listbuilder.formats.text.drafts import ArmyDraft, Figure, SelectionDraft
from listbuilder.formats.text.scanning.lines import Line, UnclearError
from listbuilder.messages import Message

_MOST_FIGURES = 8


def settle_amounts(army: ArmyDraft, pricer: Pricer) -> None:
    """Settles every draft of a list, and refuses the lines that stay unclear."""

    def run(step: Callable[[SelectionDraft], None], drafts: Iterable[SelectionDraft]) -> None:
        for draft in list(drafts):
            try:
                if not draft.line.fault:
                    step(draft)
            except UnclearError as fault:
                draft.line.refuse(fault)

    run(_require_sound_figures, (draft for draft in army.walk() if draft.figures))
    pricer.refresh()
    for holder in (army.choices, army.forces, army.units):  # What is on offer in each depends on those before it.
        if shared := [draft for draft in holder.walk() if len(draft.entries) > 1]:
            run(partial(_rule_out_unavailable_entries, pricer), shared)
            pricer.refresh()
    by_line: dict[Line, list[SelectionDraft]] = {}
    for draft in sorted(army.walk(), key=lambda draft: draft.token.start):
        by_line.setdefault(draft.line, []).append(draft)
    last_on_line = (drafts[-1] for drafts in by_line.values() if len(drafts) > 1 and drafts[-1].figures)
    run(lambda last: _give_line_its_price(by_line[last.line], pricer), last_on_line)
    run(_take_price_of_force, army.forces.options)
    # Options come first, as their holder's price includes them.
    unsettled = [draft for draft in army.walk() if draft.figures or len(draft.entries) > 1][::-1]
    choosers = {draft: ReadingChooser(draft, pricer) for draft in unsettled}
    run(lambda draft: choosers[draft].take_usual_reading(), unsettled)
    pricer.refresh()
    run(lambda draft: choosers[draft].choose(), unsettled)
    pricer.refresh()
    run(lambda draft: choosers[draft].confirm(), unsettled)
    run(partial(_drop_option_that_is_own_gear, pricer), (draft for draft in unsettled if draft.options))
    pricer.refresh()


def _require_sound_figures(draft: SelectionDraft) -> None:
    if len(draft.figures) > _MOST_FIGURES:
        raise UnclearError(Message("{selection} is given too many numbers", selection=draft.title), MARK_NUMBERS)
    for _, token in draft.figures:
        is_whole = isinstance(token.value, int) and token.value > 0
        if token.says("points") and token.resource is None:
            raise UnclearError(Message('"{text}" is not a price in this game', text=token.text), Message("remove it"))
        if token.is_signed and len(draft.lineage()) == 1:
            wording = Message('it is not clear what "{text}" adds to {unit}', text=token.text, unit=draft.title)
            raise UnclearError(wording, Message("name what it is for"))
        if token.kind in ("bare", "quantity", "times", "by", "count") and not is_whole:
            wording = Message('"{text}" is not a whole number above 0', text=token.text)
            raise UnclearError(wording, Message("correct it, or delete the line"))


def _take_price_of_force(force: SelectionDraft) -> None:
    """A force has no count and no size, so its heading can only give a price."""
    figures, force.figures = force.figures, []
    if any({"price", "sum"}.isdisjoint(ROLES[token.kind]) for _, token in figures):
        raise UnclearError(Message("a force cannot have a count or a size"), Message("give each force its own heading"))
    force.prices = figures


def _drop_option_that_is_own_gear(pricer: Pricer, draft: SelectionDraft) -> None:
    """Where a unit both has a weapon and may take another, its price tells which of the two the name means."""
    options = draft.options
    kept = [one for one in options if one.prices or one.count or one.gear_count or not draft.has_gear(one.token)]
    if len(kept) == len(options) - 1 and draft.entry and not pricer.fits(draft, draft.node, draft.prices):
        pricer.forget(options[0])
        draft.options = kept
        if not pricer.fits(draft, pricer.trial(draft, draft.entry, draft.count, draft.size), draft.prices):
            draft.options = options


def _rule_out_unavailable_entries(pricer: Pricer, draft: SelectionDraft) -> None:
    """Of several entries with one name, keeps those that are on offer in its place and take the draft's options."""
    holder, node = draft.parent, draft.node
    offered = holder.offered(draft.token) if holder else []
    entries = list({entry.id: entry for entry in reversed(offered or draft.entries)}.values())[::-1]
    if holder and len(entries) > 1 and (len(holder.entries) > 1 or holder.is_left_to_check):
        draft.entries, draft.is_left_to_check = entries[:1], True
        return
    place = node and node.parent and (node.parent if node.parent.parent else node.force or node.parent)
    named = [option.token for option in draft.options if option.entries]
    tests: list[Callable[[Entry], bool]] = [
        lambda entry: not place or place.offers(entry),
        lambda entry: all(replace(draft, entries=[entry]).offered(token) for token in named),
        partial(pricer.is_available, draft),
    ]
    for test in tests:
        if len(entries) > 1:  # If none passes, any will do, as `check` refuses it.
            entries = list(filter(test, entries)) or entries[:1]
    draft.entries = entries


def _give_line_its_price(drafts: Sequence[SelectionDraft], pricer: Pricer) -> None:
    """Moves a price at the end of a line to the line's head, unless the names on the line each have their own."""

    def prices_of(draft: SelectionDraft) -> list[Figure]:
        sizes = OfferedSizes.of(draft)
        return [
            figure
            for figure, role in zip(draft.figures, usual_roles(draft, sizes, pricer.catalog), strict=True)
            if figure.line is draft.line
            and not figure.token.is_signed
            and figure.token.kind != "sum"
            and (
                role in PRICE_ROLES
                or (figure.token.kind == "round" and not sizes.offers(figure.token.value))
                # An unmarked number after the first name is as likely its size.
                or (figure.token.kind == "number" and (draft is not first or figure.token.start < first.token.start))
            )
        ]

    first, last = drafts[0], drafts[-1]
    own = [one for one in prices_of(last) if one.token.start > last.token.start]
    if not own or (len(own) == 1 and any(map(prices_of, drafts[:-1]))):
        return
    *earlier, head = [draft for draft in drafts if draft.parent is first.parent]
    token = own[-1].token
    if token.kind == "round" and pricer.fits(last, last.node, own[-1:]):
        if head is not last and not head.figures and OfferedSizes.of(head).offers(token.value):
            raise UnclearError(Message('it is not clear what "{text}" belongs to', text=token.text), MARK_NUMBERS)
        return
    last.figures.remove(own[-1])
    head.figures.append(own[-1])
    head.shares_price_with = earlier
