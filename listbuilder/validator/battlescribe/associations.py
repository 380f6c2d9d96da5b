"""Attaches selections to one another, as New Recruit's associations do, and checks how many each has.

A list keeps them in a selection's `links`: the association's name gives the names of the targets, with ";" between
them. Among namesakes, "Guard #2" is the second. An association that the list leaves out has the first targets that
its minimum needs, so a player need not say which of nine like models holds the banner.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from listbuilder.catalog.battlescribe.entries import ANY, DataEntry
from listbuilder.catalog.battlescribe.rules import Association
from listbuilder.messages import Message, either
from listbuilder.names import fold
from listbuilder.validator.battlescribe.instances import Instance
from listbuilder.validator.battlescribe.queries import Queries
from listbuilder.validator.state import CheckState


class Attempt(NamedTuple):
    """What a list says that an instance is attached to by one association, and what that was found to be."""

    instance: Instance
    association: Association
    choices: Collection[str]
    wrong_names: Sequence[str]
    number: int


def attach(queries: Queries, instances: Sequence[Instance]) -> list[Attempt]:
    """Fills each instance's `attachments` and `attached`. It comes before modifiers, as they may follow attachments."""
    attempts = []
    for instance in instances:
        assert instance.definition
        for association in instance.definition.associations:
            links = instance.node.selection.links
            stated = next((text for name, text in links.items() if fold(name) == fold(association.name)), None)
            if not (stated or association.least):
                continue
            if association.fault:
                queries.unsupported.setdefault(association.fault, instance)
            else:
                attempts.append(_attach(queries, instance, association, stated))
    return attempts


def check_attachments(state: CheckState, attempts: Sequence[Attempt]) -> None:
    """Reports the links that the data does not know, and the attachments that it does not allow."""
    for node in (node for node in state.nodes if node.selection.links):
        associations = node.entry.definition.associations if isinstance(node.entry, DataEntry) else ()
        known = {fold(association.name) for association in associations}
        for name in (name for name in node.selection.links if fold(name) not in known):
            wording = Message('{unit} cannot take the link "{link}"', unit=node.title, link=name)
            state.report("invalid-link", wording, (*node.address, "links", name), advice=Message("remove the link"))
    for attempt in attempts:
        if fault := _fault(attempt):
            advice = (
                Message("choose {names}", names=either(attempt.choices)) if attempt.choices else Message("remove it")
            )
            state.report("invalid-link", fault, attempt.instance.node.place, advice=advice)


def targets_of(queries: Queries, instance: Instance, association: Association) -> dict[str, Instance]:
    """Returns what an instance may be attached to, by the name that a list gives it."""
    query, uses, targets = association.query, Counter[str](), {}
    scope = queries.scope(query.scope, instance)
    for match in queries.matches(scope, query, query.child or ANY) if scope else ():
        if match is not instance and match.offer:
            name = (match.node.selection.name or match.offer.definition.name).replace(";", ",")
            uses[fold(name)] += 1
            targets[name if uses[fold(name)] == 1 else f"{name} #{uses[fold(name)]}"] = match
    return targets


def _attach(queries: Queries, instance: Instance, association: Association, stated: str | None) -> Attempt:
    targets = targets_of(queries, instance, association)
    by_fold = {fold(name): target for name, target in targets.items()}
    names = list(targets)[: association.least] if stated is None else [name.strip() for name in stated.split(";")]
    chosen = dict.fromkeys(by_fold[fold(name)] for name in names if fold(name) in by_fold)
    for target in chosen:
        instance.attachments += ((association, target),)
        instance.attached += (target,)
        target.attached += (instance,)
        queries.has_attachments = True
    wrong_names = [name for name in names if name and fold(name) not in by_fold]
    return Attempt(instance, association, targets, wrong_names, len(chosen))


def _fault(attempt: Attempt) -> Message | None:
    instance, association, _, wrong_names, number = attempt
    words = {"unit": instance.node.full_title, "link": association.name}
    if wrong_names:
        return Message('the link "{link}" of {unit} cannot lead to {target}', target=wrong_names[0], **words)
    if number < association.least:
        return Message('{unit} needs the link "{link}"', **words)
    if association.most is None or number <= association.most:
        return None
    # Translators: {number} and {most} are numbers of other units or models.
    return Message(
        'the link "{link}" of {unit} leads to {number}, but the most allowed is {most}',
        number=number,
        most=association.most,
        **words,
    )
