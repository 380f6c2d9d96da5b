"""Answers what formulas ask about a list: it finds their scopes, and counts and adds up what matches within them."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from listbuilder.catalog.formulas import MODELS, FormulaError, Outcome, Query, Unknown, as_number, estimate
from listbuilder.catalog.formulas.tree import Aggregate, Attribute, Scope
from listbuilder.catalog.formulas.values import number_unless_word, unknown_if
from listbuilder.messages import Message
from listbuilder.names import fold
from listbuilder.numbers import Number, exact
from listbuilder.validator.costs import total_cost
from listbuilder.validator.effects import has_any_label, may_have_label
from listbuilder.validator.gear import gear_amount
from listbuilder.validator.node import NO_SELECTION, Amount, Node
from listbuilder.validator.sizes import models_of, size_of
from listbuilder.validator.state import CheckState
from listbuilder.validator.stats import final_stat


class Answer(NamedTuple):
    """The result of a query. Only sure matches count, so an unknown amount of copies is never above the true one."""

    amount: Amount
    matches: Sequence[Node]


class ListReader:
    def __init__(self, state: CheckState) -> None:
        self.state = state

    def limit(self) -> Outcome:
        return unknown_if(self.state.has_invalid_limit, self.state.limit)

    def copy_number(self) -> Outcome:
        return 1  # Only a price may read `copy`, and `costs` gives it the true number.

    def attribute(self, asked: Attribute, subject: Node) -> Outcome:
        state, scope = self.state, asked.scope
        node = subject if scope.name == "this" else scope_node(state, scope, subject)
        value: Outcome
        if asked.name == "size":
            value = size_of(state, node)
        elif asked.name == "stat":
            value = final_stat(state, node, asked.id).value
        elif asked.name == "gear":
            value = gear_amount(state, node, asked.id)
        elif asked.name == "within":
            answers = [has_any_label(state, force, [asked.id]) for force in node.upwards() if force.role == "force"]
            value = True if any(answers) else unknown_if(None in answers or state.has_lost_force, False)
        else:
            value = _chosen(state, node, asked.id)
        if node.is_incomplete or (scope.link and _is_link_doubtful(state, scope, subject)):
            return Unknown(estimate(value))
        return value

    def aggregate(self, asked: Aggregate, subject: Node) -> Outcome:
        state, scope, query = self.state, asked.scope, asked.query
        node = subject if scope.name == "this" else scope_node(state, scope, subject)
        value: Outcome
        if asked.name == "has":
            value = _has(state, node, query)
        elif asked.name == "highest":
            value = _highest(state, node, query)
        elif is_own_total(node, query):
            value = amount_of(state, node, query)
        else:
            value = answer(state, node, query).amount
        if state.unevenly_priced and node.copies > 1:
            _require_even_prices(state, node, query)
        if node.is_incomplete or (scope.link and _is_link_doubtful(state, scope, subject)):
            return Unknown(estimate(value))
        return value


def scope_node(state: CheckState, scope: Scope, subject: Node) -> Node:
    """Returns the node that a scope stands for, when a formula is read on `subject`."""
    match scope.name:
        case "this":
            return subject
        case "list":
            return state.root
        case "parent":
            return subject.parent or state.root
        case "unit":
            return subject.unit
        case "force":
            return subject.force
        case "kind":
            id = subject.entry.id if subject.entry else ""
            return _group(state, ("kind", id), state.by_label.get(id, ()))
        case "namesakes":
            name = fold(subject.entry.name) if subject.entry else ""
            return _group(state, ("name", name), _by_name(state).get(name, ()))
    link, owner = scope.link or "", _link_owner(scope, subject)
    if scope.name == "linked":
        return _group(state, (owner, link), owner.linked.get(link, ()))
    return owner.links.get(link) or _group(state, None, ())


def is_own_total(node: Node, query: Query) -> bool:
    """Tells whether the query asks for the node's whole cost or models, its own share included."""
    return (
        bool(query.summing)
        and query.labels is None
        and not (query.conditions or query.sums_stat or node.role == "group")
    )


def amount_of(state: CheckState, node: Node, query: Query) -> Amount:
    """Returns what one copy of a matching node adds to the query's result."""
    if query.summing is None:
        return 1
    amount: Amount
    if query.sums_stat:
        stat = final_stat(state, node, query.summing).value
        amount = unknown_if(isinstance(stat, Unknown), as_number(number_unless_word(estimate(stat)) or 0))
    else:
        amount = models_of(state, node) if query.summing == MODELS else total_cost(state, node, query.summing)
    return Unknown(estimate(amount)) if node.is_incomplete else amount


def answer(state: CheckState, scope: Node, query: Query) -> Answer:
    """Works out a query once for each scope, which also keeps queries within queries from multiplying."""
    found: Answer | None = state.answers.get((query.key, scope))
    if found is None:
        found = state.answers[query.key, scope] = _work_out(state, scope, query)
    return found


def _has(state: CheckState, node: Node, query: Query) -> Outcome:
    """Tells whether the node itself matches, or anything within it."""
    is_match = node.parent is not None and _matches(state, node, query)
    if is_match:
        return True
    count = answer(state, node, query).amount
    return Unknown(estimate(count) > 0) if is_match is None or isinstance(count, Unknown) else count > 0


def _require_even_prices(state: CheckState, scope: Node, query: Query) -> None:
    """Refuses to read the cost of one copy of a line whose copies differ, as their mean could slip under a cap."""
    if query.summing in state.catalog.resources and not query.sums_stat:
        matches = [scope] if is_own_total(scope, query) else answer(state, scope, query).matches
        if any(node in state.unevenly_priced for match in matches for node in (match, *match.walk())):
            advice = Message("list them one by one, without a count")
            raise FormulaError(Message("its copies have different prices"), advice)


def _highest(state: CheckState, node: Node, query: Query) -> Outcome:
    """Returns the greatest value of the query's stat among the matches, or None if none of them has a number there."""
    found = answer(state, node, query)
    values = (
        number_unless_word(estimate(final_stat(state, match, query.summing or "").value)) for match in found.matches
    )
    return unknown_if(isinstance(found.amount, Unknown), max((one for one in values if one is not None), default=None))


def _work_out(state: CheckState, scope: Node, query: Query) -> Answer:
    """Finds the nodes within a scope that match a query, and counts them or adds them up."""
    candidates: Sequence[Node]
    if query.labels is None:
        candidates = scope.members
    elif scope is state.root:
        candidates = may_have_label(state, query.labels)
    else:
        labels = query.labels
        within = dict.fromkeys(scope.walk())  # A member of a group may lie within another.
        candidates = [node for node in within if not node.facts.possible_labels.isdisjoint(labels)]
        state.budget.spend(len(within))
    state.budget.spend(4 + query.steps * len(candidates))
    is_unknown, matches = scope.is_incomplete, []
    for candidate in candidates:
        if is_match := _matches(state, candidate, query):
            matches.append(candidate)
        elif is_match is None:
            is_unknown = True
    if query.summing and not query.sums_stat and len(matches) > 1:  # A total already holds those of all within it.
        held = set(matches)
        matches = [
            match
            for match in matches
            if match.parent is state.root or not (match.parent and held.intersection(match.parent.upwards()))
        ]
    total: Number = 0
    for match in matches:
        amount = amount_of(state, match, query)
        if isinstance(amount, Unknown):
            is_unknown, amount = True, amount.estimate
        total += match.copies // scope.copies * amount
    return Answer(Unknown(exact(total)) if is_unknown else exact(total), matches)


def _matches(state: CheckState, node: Node, query: Query) -> bool | None:
    """Tells whether the node has one of the query's labels and meets its conditions. None stands for unknown."""
    is_match = query.labels is None or has_any_label(state, node, query.labels)
    if not is_match or not query.conditions:
        return is_match
    if node.entry is None:
        return False
    for condition in query.conditions:
        holds = condition.evaluate(state.reader, node)
        if isinstance(holds, Unknown):
            return None
        if not holds:
            return False
    return True


def _chosen(state: CheckState, node: Node, choice: str) -> str | None:
    """Returns the id of the option that the node took. The list and a force also see what is chosen around them."""
    taken = (
        node.chosen if node.role in ("list", "force") else {child.entry.id for child in node.children if child.entry}
    )
    return next((option for option in state.catalog.choices[choice].options if option in taken), None)


def _group(state: CheckState, key: Hashable, members: Sequence[Node]) -> Node:
    """Returns a stand-in node whose children are the members, so that a formula can read them together."""
    group: Node | None = state.answers.get(("group", key))
    if group is None:
        group = state.answers["group", key] = Node("group", None, None, NO_SELECTION, ())
        group.children += members
        group.is_incomplete = state.root.is_incomplete
    return group


def _by_name(state: CheckState) -> dict[str, list[Node]]:
    by_name: dict[str, list[Node]] | None = state.answers.get("by name")
    if by_name is None:
        by_name = {}
        for node in state.nodes:
            by_name.setdefault(fold(node.entry.name) if node.entry else "", []).append(node)
        state.answers["by name"] = by_name
    return by_name


def _link_owner(scope: Scope, subject: Node) -> Node:
    """Returns the nearest node at an end of the link, from the subject upwards; or else the unit that it is in."""
    ends = (node for node in subject.upwards() if scope.link in (node.linked if scope.name == "linked" else node.links))
    return next(ends, subject.unit)


def _is_link_doubtful(state: CheckState, scope: Scope, subject: Node) -> bool:
    is_refused = (_link_owner(scope, subject), scope.link) in state.refused_links
    return is_refused or state.has_broken_link or state.root.is_incomplete
