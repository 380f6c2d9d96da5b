"""Attaches selections to one another, as New Recruit's associations do, and checks how many each has.

A list keeps them in a selection's `links`: the association's name gives the names of the targets, with ";" between
them. Among namesakes, "Guard #2" is the second. An association that the list leaves out has the first targets that
its minimum needs, so a player need not say which of nine like models holds the banner.
"""

from collections import Counter
from collections.abc import Sequence

from listbuilder.catalog.battlescribe.entries import ANY
from listbuilder.catalog.battlescribe.rules import Association
from listbuilder.messages import Message, either
from listbuilder.names import fold
from listbuilder.validator.battlescribe.instances import Instance
from listbuilder.validator.battlescribe.queries import Queries
from listbuilder.validator.state import CheckState


def attach(state: CheckState, queries: Queries, instances: Sequence[Instance]) -> None:
    """Fills each instance's `attachments` and `attached`, and reports those that the data does not allow."""
    for instance in instances:
        assert instance.definition
        associations, stated = instance.definition.associations, instance.node.selection.links
        if not (associations or stated):
            continue
        by_name = {fold(name): text for name, text in stated.items()}
        for association in associations:
            _attach(state, queries, instance, association, by_name.get(fold(association.name)))
        known = {fold(association.name) for association in associations}
        for name in (name for name in stated if fold(name) not in known):
            wording = Message('{unit} cannot take the link "{link}"', unit=instance.node.title, link=name)
            advice = Message("remove the link")
            state.report("invalid-link", wording, (*instance.node.address, "links", name), advice=advice)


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


def _attach(
    state: CheckState, queries: Queries, instance: Instance, association: Association, stated: str | None
) -> None:
    if not (stated or association.least):
        return
    if association.fault:
        queries.unsupported.setdefault(association.fault, instance)
        return
    node, targets = instance.node, targets_of(queries, instance, association)
    by_fold = {fold(name): target for name, target in targets.items()}
    names = list(targets)[: association.least] if stated is None else [name.strip() for name in stated.split(";")]
    chosen = list(dict.fromkeys(by_fold[fold(name)] for name in names if fold(name) in by_fold))
    instance.attachments += tuple((association, target) for target in chosen)
    for target in chosen:
        instance.attached += (target,)
        target.attached += (instance,)
        queries.has_attachments = True

    words = {"unit": node.full_title, "link": association.name}
    if wrong := [name for name in names if name and fold(name) not in by_fold]:
        wording = Message('the link "{link}" of {unit} cannot lead to {target}', target=wrong[0], **words)
    elif len(chosen) < association.least:
        wording = Message('{unit} needs the link "{link}"', **words)
    elif association.most is not None and len(chosen) > association.most:
        # Translators: {number} and {most} are numbers of other units or models.
        wording = Message(
            'the link "{link}" of {unit} leads to {number}, but the most allowed is {most}',
            number=len(chosen),
            most=association.most,
            **words,
        )
    else:
        return
    advice = Message("choose {names}", names=either(targets)) if targets else Message("remove it")
    state.report("invalid-link", wording, node.place, advice=advice, subject=association.name)
