"""Works out a selection's name, profiles and rules after modifiers. These are shown, and decide no verdict."""

from collections.abc import Iterator, Sequence

from listbuilder import limits
from listbuilder.catalog.battlescribe.definitions import INFORMATION, Definition
from listbuilder.catalog.battlescribe.game import Game
from listbuilder.catalog.model import Profile, RuleUse
from listbuilder.catalog.text import Text
from listbuilder.files.decoding import clean_line, clean_text
from listbuilder.validator.battlescribe.broadcasts import Candidate
from listbuilder.validator.battlescribe.changes import changed_text
from listbuilder.validator.battlescribe.evaluation import Evaluation
from listbuilder.validator.battlescribe.instances import Instance

Candidates = Sequence[Candidate]


def shown_name(evaluation: Evaluation, instance: Instance) -> str:
    assert instance.definition
    modifiers = [*evaluation.candidates(instance, "name"), *evaluation.candidates(instance, "annotation")]
    with evaluation.queries.only_shown():
        return _name(evaluation, instance.definition, modifiers) if modifiers else instance.definition.name


def shown_profiles(game: Game, evaluation: Evaluation, instance: Instance) -> list[Profile]:
    profiles = []
    with evaluation.queries.only_shown(instance):
        for profile, modifiers in _shown(evaluation, instance, "profile"):
            values = {}
            for cell in profile.target.children("characteristics"):
                id = cell.get("typeId") or cell.get("name")
                text = _text(evaluation, cell.text(), id, modifiers)
                values[game.stat(id, cell.get("name")).id] = clean_text(text).strip()
            name, kind = _name(evaluation, profile, modifiers), clean_line(profile.target.get("typeName"))
            game.profile_types[kind] = profile.target.get("typeId")
            profiles.append(Profile(profile.id, Text.of(name), values, (), Text.of(kind)))
    return profiles


def shown_rules(game: Game, evaluation: Evaluation, instance: Instance) -> list[RuleUse]:
    """An `info` message of the data is a remark for the player, so it is shown as a rule under its owner's name."""
    rules = []
    with evaluation.queries.only_shown(instance):
        for rule, modifiers in _shown(evaluation, instance, "rule"):
            text = _text(evaluation, rule.target.text("description"), "description", modifiers)
            rules.append(RuleUse(game.rule(_name(evaluation, rule, modifiers), clean_text(text).strip()), None))
    with evaluation.queries.only_shown():
        for modifier, _, _ in evaluation.applying(evaluation.candidates(instance, "info")):
            name = shown_name(evaluation, instance)
            rules.append(RuleUse(game.rule(name, clean_line(modifier.value).replace("{this}", name)), None))
    return list(dict.fromkeys(rules))


def _shown(evaluation: Evaluation, instance: Instance, kind: str) -> Iterator[tuple[Definition, Candidates]]:
    """Yields the profiles or the rules that an instance shows, each with all the modifiers that may change it."""
    pending = [(part, 0) for part in reversed(_information(evaluation, instance))]
    seen: set[Definition] = set()
    while pending:
        part, depth = pending.pop()
        if part.kind not in (kind, "infoGroup") or part in seen or depth > limits.NESTING:
            continue
        seen.add(part)
        modifiers = [(modifier, instance) for group in part.modifiers.values() for modifier in group]
        if part.kind == kind:
            ending = "rules" if kind == "rule" else f"profiles.{part.target.get('typeName')}"
            modifiers += evaluation.broadcasts.reaching(instance, ending)
        if _text(evaluation, str(part.is_hidden), "hidden", modifiers).lower() in ("true", "1"):
            continue
        if part.kind == kind:
            yield part, modifiers
        else:
            pending += reversed([(inner, depth + 1) for inner, _ in part.parts(INFORMATION)])


def _information(evaluation: Evaluation, instance: Instance) -> list[Definition]:
    """Returns what the data attaches to an instance. A force has its catalogues' own, and a selection its groups'."""
    assert instance.definition and instance.faction
    faction = instance.faction
    owners = [instance.definition, *(group.definition for group in (instance.offer.around if instance.offer else ()))]
    if evaluation.queries.is_new_recruit:
        owners += filter(None, map(faction.categories.get, instance.categories))
    parts = [part for owner in owners for part, _ in owner.parts(INFORMATION)]
    for file in faction.importing_files if instance.role == "force" else ():
        parts += faction.definitions_in(file.root, INFORMATION)
    return parts


def _name(evaluation: Evaluation, definition: Definition, modifiers: Candidates) -> str:
    name = clean_line(_text(evaluation, definition.target.get("name"), "name", modifiers)) or definition.name
    annotation = clean_line(_text(evaluation, "", "annotation", modifiers))
    return f"{name} ({annotation})" if annotation else name


def _text(evaluation: Evaluation, text: str, field: str, modifiers: Candidates) -> str:
    for modifier, times, _ in evaluation.applying([pair for pair in modifiers if pair[0].field == field]):
        text = changed_text(text, modifier, times, evaluation.queries.is_new_recruit)
    return text
