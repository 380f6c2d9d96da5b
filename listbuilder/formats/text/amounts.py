"""Settles the entry, count, size and prices of every draft in a list, with a `ReadingChooser` for each."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from listbuilder.formats.text.choosing import ReadingChooser
from listbuilder.formats.text.drafts import Draft, Figure
from listbuilder.formats.text.lines import Line, UnclearError
from listbuilder.formats.text.mentions import is_own_gear
from listbuilder.formats.text.pricing import MARK_NUMBERS, Pricer
from listbuilder.formats.text.roles import PRICE_ROLES, Sizes, usual_roles
from listbuilder.messages import Message

_MOST_FIGURES = 8


def settle_amounts(root: Draft, pricer: Pricer) -> None:
    """Settles every draft of a list, and refuses the lines that stay unclear."""

    def run(step: Callable[[Draft], None], drafts: Iterable[Draft]) -> None:
        for draft in list(drafts):
            try:
                if not draft.line.fault:
                    step(draft)
            except UnclearError as fault:
                draft.line.refuse(fault)

    run(_require_sound_figures, (draft for draft in root.walk() if draft.figures))
    run(partial(_rule_out_unavailable_entries, pricer), (draft for draft in root.walk() if len(draft.entries) > 1))
    pricer.refresh()
    by_line: dict[Line, list[Draft]] = {}
    for draft in sorted(root.walk(), key=lambda draft: draft.token.start):
        by_line.setdefault(draft.line, []).append(draft)
    last_on_line = (drafts[-1] for drafts in by_line.values() if len(drafts) > 1 and drafts[-1].figures)
    run(lambda last: _give_line_its_price(by_line[last.line], pricer), last_on_line)
    # Options come first, as their holder's price includes them.
    unsettled = [draft for draft in root.walk() if draft.figures or len(draft.entries) > 1][::-1]
    choosers = {draft: ReadingChooser(draft, pricer) for draft in unsettled}
    run(lambda draft: choosers[draft].take_usual_reading(), unsettled)
    pricer.refresh()
    run(lambda draft: choosers[draft].choose(), unsettled)
    pricer.refresh()
    run(lambda draft: choosers[draft].confirm(), unsettled)
    run(partial(_drop_option_that_is_own_gear, pricer), (draft for draft in unsettled if draft.options))
    pricer.refresh()


def _require_sound_figures(draft: Draft) -> None:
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


def _drop_option_that_is_own_gear(pricer: Pricer, draft: Draft) -> None:
    """Where a unit both has a weapon and may take another, its price tells which of the two the name means."""
    options = draft.options
    kept = [one for one in options if one.prices or one.count or one.gear_count or not is_own_gear(one.token, draft)]
    if len(kept) == len(options) - 1 and draft.entry and not pricer.fits(draft, draft.node, draft.prices):
        pricer.forget(options[0])
        draft.options = kept
        if not pricer.fits(draft, pricer.trial(draft, draft.entry, draft.count, draft.size), draft.prices):
            draft.options = options


def _rule_out_unavailable_entries(pricer: Pricer, draft: Draft) -> None:
    """Of several entries with one name, keeps those that take the draft's options and are on offer in this list."""
    options = [option for option in draft.options if option.entries]
    offered = draft.parent.offered(draft.token) if draft.parent else []
    fitting = [one for one in offered if all(any(e.id in one.options for e in option.entries) for option in options)]
    draft.entries = [entry for entry in fitting if pricer.is_available(draft, entry)] or (fitting or draft.entries)[:1]


def _give_line_its_price(drafts: Sequence[Draft], pricer: Pricer) -> None:
    """Moves a price at the end of a line to the line's head, unless the names on the line each have their own."""

    def prices_of(draft: Draft) -> list[Figure]:
        sizes = Sizes.of(draft)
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
        if head is not last and not head.figures and Sizes.of(head).offers(token.value):
            raise UnclearError(Message('it is not clear what "{text}" belongs to', text=token.text), MARK_NUMBERS)
        return
    last.figures.remove(own[-1])
    head.figures.append(own[-1])
    head.shares_price_with = earlier
