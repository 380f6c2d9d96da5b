"""Settles the entry, count, size and prices of every draft in a list, with a `ReadingChooser` for each."""

from collections.abc import Sequence
from itertools import groupby

from listbuilder.formats.text.choosing import ReadingChooser
from listbuilder.formats.text.drafts import Draft, Figure
from listbuilder.formats.text.lines import UnclearError
from listbuilder.formats.text.mentions import is_own_gear
from listbuilder.formats.text.pricing import MARK_NUMBERS, Pricer
from listbuilder.formats.text.roles import PRICE_ROLES, Sizes, usual_roles
from listbuilder.messages import Message


def settle_amounts(root: Draft, pricer: Pricer) -> None:
    """Settles every draft of a list, and refuses the lines that stay unclear."""
    pricer.refresh()
    by_place = sorted(root.walk(), key=lambda draft: (draft.line.number, draft.token.start))
    for draft in [draft for draft in root.walk() if len(draft.entries) > 1]:
        with draft.line.refusing():
            _rule_out_unavailable_entries(draft, pricer)
    for line, drafts in groupby(by_place, key=lambda draft: draft.line):
        with line.refusing():
            _give_line_its_price(list(drafts), pricer)
    pricer.refresh()
    # Options come first, as their holder's price includes them.
    choosers = [
        ReadingChooser(draft, pricer) for draft in [*root.walk()][::-1] if draft.figures or len(draft.entries) > 1
    ]
    for step in (ReadingChooser.take_usual_reading, ReadingChooser.choose, ReadingChooser.confirm):
        for chooser in choosers:
            if not chooser.draft.line.fault:
                with chooser.draft.line.refusing():
                    step(chooser)
        pricer.refresh()
    for draft in [draft for draft in root.walk() if draft.prices and draft.options]:
        with draft.line.refusing():
            _drop_options_that_are_own_gear(draft, pricer)
    pricer.refresh()


def _drop_options_that_are_own_gear(draft: Draft, pricer: Pricer) -> None:
    """Where a unit both has a weapon and may take another, its price tells which of the two the name means."""
    options = draft.options
    kept = [one for one in options if one.prices or one.count or one.gear_count or not is_own_gear(one.token, draft)]
    if len(kept) == len(options) - 1 and draft.entry and not pricer.fits(draft, draft.node, draft.prices):
        draft.options = kept
        if not pricer.fits(draft, pricer.trial(draft, draft.entry, draft.count, draft.size), draft.prices):
            draft.options = options


def _rule_out_unavailable_entries(draft: Draft, pricer: Pricer) -> None:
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
    own = (
        [one for one in prices_of(last) if one.token.start > last.token.start]
        if last.figures and first is not last
        else []
    )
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
