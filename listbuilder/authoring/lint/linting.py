"""Runs every check of lint. For house rules, it leaves out the warnings that their base catalog has anyway."""

from listbuilder.advice import never_legal
from listbuilder.authoring.lint import formulas, ignored, names, restrictions, texts, usage, values
from listbuilder.authoring.lint.findings import Finding, Inspection
from listbuilder.catalog import Catalog
from listbuilder.catalog.compiling import compile_catalog
from listbuilder.catalog.context import problem_at
from listbuilder.editing.offers import is_banned
from listbuilder.problems import FileError, Problem

_CHECKS = (
    names.find_clashes,
    usage.find_unused,
    texts.find_missing_translations,
    texts.find_unlisted_languages,
    texts.find_unknown_placeholders,
    ignored.find_ignored_keys,
    ignored.find_doubtful_prices,
    formulas.find_wrong_scopes,
    restrictions.find_ineffective_restrictions,
    values.find_text_for_numbers,
    values.find_overlapping_rows,
    values.find_failing_formulas,
)
# House rules that drop a unit or a language cause these warnings in their base's files, which they cannot edit.
_LEFTOVER_CODES = ("unused", "unlisted-language")


def lint(catalog: Catalog) -> list[Problem]:
    """Returns the warnings in the order of their files and lines. House rules get only those that they cause."""
    findings, unusable = _findings(catalog), _never_legal(catalog)
    base = _base_of(catalog)
    if base:
        known = set(_findings(base))
        findings = [finding for finding in findings if finding not in known]
        findings += names.find_misspelt_ids(catalog, base)
        # A subject is "unit" or "unit/option". If a unit was never legal in the base, neither were its options.
        subjects = {problem.subject for problem in _never_legal(base)}
        unusable = [one for one in unusable if subjects.isdisjoint((one.subject, str(one.subject).partition("/")[0]))]
    base_sources = [layer.source for layer in base.layers] if base else []
    problems = [
        problem
        for problem in _as_problems(catalog, findings)
        if not (problem.code in _LEFTOVER_CODES and problem.source in base_sources)
    ]
    files = {layer.source: number for number, layer in enumerate(catalog.layers)}
    return sorted(problems + unusable, key=lambda one: (files.get(one.source, 0) if one.source else 0, one.line or 0))


def _findings(catalog: Catalog) -> list[Finding]:
    inspection = Inspection(catalog)
    return [finding for check in _CHECKS for finding in check(inspection)]


def _never_legal(catalog: Catalog) -> list[Problem]:
    """Warns of each unit and option that no legal list can hold, unless the author has banned it on purpose."""
    return [
        problem
        for problem in never_legal(catalog)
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
