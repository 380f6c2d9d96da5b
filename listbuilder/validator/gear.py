"""Works out each node's final loadout: all the gear is added, and then what options replace is taken away."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from listbuilder.catalog.formulas import Formula, Unknown, estimate
from listbuilder.catalog.formulas.values import unknown_if
from listbuilder.messages import Message, all_of, either
from listbuilder.numbers import Number, exact
from listbuilder.problems import Place
from listbuilder.validator.node import Amount, Node
from listbuilder.validator.sizes import size_of
from listbuilder.validator.state import CheckState, remembered


class _GearCount(NamedTuple):
    amount: Amount
    shortage: Number = 0  # The node's options give up this many more than it has.


def gear_amount(state: CheckState, node: Node, gear: str) -> Amount:
    """Returns how many of a piece of gear one copy of the node ends up with."""
    if node.role in ("unit", "option"):
        return _count_gear(state, node, gear).amount if gear in node.gear_ids else 0
    state.budget.spend(len(node.children))
    # The members of a group may lie within other selections, so all their copies count.
    amounts = [(child, gear_amount(state, child, gear)) for child in node.children]
    total = sum(child.copies * estimate(amount) for child, amount in amounts)
    return unknown_if(
        any(child.is_incomplete or isinstance(amount, Unknown) for child, amount in amounts), exact(total)
    )


@remembered
def _count_gear(state: CheckState, node: Node, gear: str) -> _GearCount:
    parts = [(1, _stated_amount(state, node, node.entry.gear, gear))] if node.entry else []
    for child in node.children:
        if child.entry and gear in child.gear_ids:
            if child.children or gear in child.entry.gear:
                parts.append((child.count, _count_gear(state, child, gear).amount))
            parts.append((-child.count, _stated_amount(state, child, child.entry.replaces, gear)))
    total: Number = 0
    is_unknown = node.is_incomplete
    for times, amount in parts:
        if isinstance(amount, Unknown):
            is_unknown, amount = True, amount.estimate
        total += times * amount
    # An option with no models of its own hands what it lacks on to the models that carry it.
    if total < 0 and (node.role == "unit" or estimate(size_of(state, node))):
        return _GearCount(Unknown(0), 0 if is_unknown else exact(-total))
    return _GearCount(unknown_if(is_unknown, exact(total)))


def _stated_amount(state: CheckState, node: Node, amounts: Mapping[str, Formula | None], gear: str) -> Amount:
    """Returns what an entry's `gear` or `replaces` says. With no formula, that is one a model, and at least one."""
    if gear not in amounts:
        return 0
    if formula := amounts[gear]:
        return state.number(formula, node)
    size = size_of(state, node)
    return unknown_if(isinstance(size, Unknown), estimate(size) or 1)


def check_gear(state: CheckState, blamed: Collection[Node]) -> None:
    """Reports options that give up more than there is, unless one of them is `blamed` for another problem already."""
    reported: set[frozenset[Node]] = set()
    for holder in reversed(state.nodes):
        for gear in sorted(holder.uncertain_gear) if holder.uncertain_gear else ():
            if shortage := _count_gear(state, holder, gear).shortage:
                replaced = _replaced_by_options(state, holder, gear)
                if not any(option in blamed for option in replaced) and frozenset(replaced) not in reported:
                    reported.add(frozenset(replaced))
                    _report_shortage(state, holder, gear, shortage, replaced)


def _replaced_by_options(state: CheckState, holder: Node, gear: str) -> dict[Node, Number]:
    options = ((option, option.entry.replaces) for option in holder.walk() if option.entry)
    amounts = ((option, estimate(_stated_amount(state, option, replaces, gear))) for option, replaces in options)
    return {option: option.copies // holder.copies * amount for option, amount in amounts if amount}


def _report_shortage(
    state: CheckState, holder: Node, gear: str, shortage: Number, replaced: Mapping[Node, Number]
) -> None:
    wanted = sum(replaced.values()) or shortage
    options = list(dict.fromkeys(option.kind for option in replaced))
    places = [Place(option.place, Message("replaces {number}", number=amount)) for option, amount in replaced.items()]
    state.report(
        "too-many-options",
        Message(
            "{holder} gives up {wanted} × {gear} for {options}, but has {held}",
            holder=holder.title,
            wanted=wanted,
            gear=state.catalog.gear[gear].name,
            options=all_of(options) or Message("its options"),
            held=wanted - shortage,
        ),
        *(places or [Place(holder.address)]),
        advice=Message("take fewer of {options}", options=either(options)) if options else None,
        actual=wanted,
        allowed=wanted - shortage,
        subject=gear,
    )
