"""Runs every check of lint. For house rules, it leaves out the warnings that their base catalog has anyway."""

from functools import partial
from pathlib import Path

from listbuilder.advice import never_legal
from listbuilder.authoring.battlescribe.faults import lint_data
from listbuilder.authoring.lint import attacks, factions, ignored, names, restrictions, scopes, texts, usage, values
from listbuilder.authoring.lint.findings import Finding, Inspection
from listbuilder.authoring.lint.misspellings import without_repeats
from listbuilder.authoring.structure import PROVING
from listbuilder.catalog import Catalog
from listbuilder.catalog.battlescribe.game import load_game
from listbuilder.catalog.compiling import compile_catalog
from listbuilder.catalog.context import problem_at
from listbuilder.catalog.faults import Faults
from listbuilder.catalog.finding import is_toml_catalog
from listbuilder.catalog.loading import load_despite_errors
from listbuilder.editing.offers import is_banned
from listbuilder.names import nearest
from listbuilder.printing.progress import Progress, ignore_progress
from listbuilder.problems import FileError, Problem

# These look at a definition or two at a time, so they can also run on a catalog with errors elsewhere.
_LOCAL_CHECKS = (
    names.find_clashes,
    usage.find_unused,
    factions.find_unused_forces,
    texts.find_missing_translations,
    texts.find_unlisted_languages,
    texts.find_unknown_placeholders,
    ignored.find_ignored_keys,
    ignored.find_doubtful_prices,
    scopes.find_wrong_scopes,
    restrictions.find_ineffective_restrictions,
    values.find_text_for_numbers,
    values.find_overlapping_rows,
)
# These try lists out, which takes a catalog without errors.
_TRIALS = (
    values.find_failing_formulas,
    factions.find_unused_factions,
    factions.find_never_offered,
    attacks.find_attack_mistakes,
)
# House rules that drop a unit or a language cause these warnings in their base's files, which they cannot edit.
_LEFTOVER_CODES = ("unused", "unlisted-language")


def lint_file(path: Path, progress: Progress = ignore_progress) -> list[Problem]:
    """Returns the errors of the catalog with this main file, and then the warnings that no error can have caused."""
    if not is_toml_catalog(path):
        return lint_data(load_game(path), progress)
    catalog, faults = load_despite_errors(path)
    errors = sorted(faults.problems, key=lambda one: (one.source.name if one.source else "", one.line or 0))
    if not catalog:
        return errors
    in_attacks = attacks.errors_in(catalog, errors)
    if not errors:
        return in_attacks + lint(catalog, progress)
    return without_repeats(errors + in_attacks, catalog) + lint(catalog, progress, faults)


def lint(catalog: Catalog, progress: Progress = ignore_progress, faults: Faults | None = None) -> list[Problem]:
    """Returns the warnings in the order of their files and lines. House rules get only those that they cause.

    `faults` are the errors that the catalog was compiled in spite of.
    """
    findings, base = _findings(catalog, progress, faults), _base_of(catalog)
    unusable = [] if faults else _never_legal(catalog, progress)
    if base:
        known = set(_findings(base, progress, faults))
        misspelt = {finding.address: finding for finding in names.find_misspelt_ids(catalog, base)}
        # Whatever else is doubtful about a misspelt definition goes away with its misspelling.
        findings = [finding for finding in findings if finding not in known and finding.address[:2] not in misspelt]
        findings += misspelt.values()
        # A subject is "unit" or "unit/option". If a unit was never legal in the base, neither were its options.
        subjects = {problem.subject for problem in (_never_legal(base, progress) if unusable else ())}
        unusable = [one for one in unusable if subjects.isdisjoint((one.subject, str(one.subject).partition("/")[0]))]
    elif faults and sum("id" in layer.data for layer in catalog.layers) > 1:
        return []  # The errors are in the base, so it is not known which warnings are the house rules' own.
    never_offered = {finding.address[1] for finding in findings if finding.code == "never-legal"}
    unusable = [one for one in unusable if never_offered.isdisjoint(str(one.subject).split("/"))]
    base_sources = [layer.source for layer in base.layers] if base else []
    problems = [
        problem
        for problem in _as_problems(catalog, findings)
        if not (problem.code in _LEFTOVER_CODES and problem.source in base_sources)
    ]
    files = {layer.source: number for number, layer in enumerate(catalog.layers)}
    return sorted(problems + unusable, key=lambda one: (files.get(one.source, 0) if one.source else 0, one.line or 0))


def _findings(catalog: Catalog, progress: Progress, faults: Faults | None) -> list[Finding]:
    inspection = Inspection(catalog, progress, has_errors=faults is not None)
    findings = [finding for check in _LOCAL_CHECKS for finding in check(inspection)]
    if not faults:
        return findings + [finding for check in _TRIALS for finding in check(inspection)]
    doubtful = _doubtful_ids(inspection, faults)
    return [
        finding
        for finding in findings
        if doubtful.isdisjoint(finding.address[1:]) and not _may_be_meant(finding, faults)
    ]


def _doubtful_ids(inspection: Inspection, faults: Faults) -> set[str | int]:
    """Returns the ids of the definitions with an error, and of those that are built on one or hold one."""
    data, doubtful = inspection.data, set[str | int](id for _, id in faults.definitions)
    parts = {
        id: {*written.get("template", ()), *written.get("options", ())}
        for section in ("templates", "units", "options", "choices", "forces")
        for id, written in data.get(section, {}).items()
    }
    while more := {id for id, named in parts.items() if id not in doubtful and not doubtful.isdisjoint(named)}:
        doubtful |= more
    return doubtful


def _may_be_meant(finding: Finding, faults: Faults) -> bool:
    """Whether a faulty value may be meant to use what the finding is about, as gear = "rifel" does the rifle."""
    if finding.code == "unlisted-language":
        return any(problem.places and len(problem.places[0].address) == 1 for problem in faults.problems)
    if finding.code == "unused" and any(_names_unknown_template(problem) for problem in faults.problems):
        return True  # The template that is meant may use anything.
    if finding.code == "unused" and finding.address[0] == "resources":
        return True  # A faulty cost need not name its resource.
    is_about_use = finding.code in ("unused", "no-effect") and len(finding.address) > 1
    return is_about_use and nearest(str(finding.address[1]), faults.words) is not None


def _names_unknown_template(problem: Problem) -> bool:
    return problem.code == "unknown-reference" and any("template" in place.address[2:] for place in problem.places)


def _never_legal(catalog: Catalog, progress: Progress) -> list[Problem]:
    """Warns of each unit and option that no legal list can hold, unless the author has banned it on purpose."""
    return [
        problem
        for problem in never_legal(catalog, progress=partial(progress, PROVING))
        if not is_banned(catalog, catalog.entries[str(problem.subject).rpartition("/")[2]])
    ]


def _as_problems(catalog: Catalog, findings: list[Finding]) -> list[Problem]:
    """Gives each finding its file and line. A mistake in a template is reported once, however many entries use it."""
    distinct: dict[object, Problem] = {}
    for finding in findings:
        address, code, message, advice = finding
        subject = str(address[1]) if len(address) > 1 else None
        problem = problem_at(catalog.layers, catalog.merged.data, address, code, message, advice, "warning", subject)
        is_in_template = problem.places[0].address[:1] == ("templates",)
        distinct.setdefault((code, problem.places) if is_in_template else finding, problem)
    return list(distinct.values())


def _base_of(catalog: Catalog) -> Catalog | None:
    """Returns the catalog that this one extends, or None if there is none that would load by itself."""
    starts = [number for number, layer in enumerate(catalog.layers) if "id" in layer.data]
    try:
        return compile_catalog(catalog.layers[: starts[-1]], catalog.path) if starts[-1] else None
    except FileError:
        return None
