"""Running every check, and telling house rules' slips from those of their base."""

from listbuilder.advice import never_legal
from listbuilder.authoring.lint import formulas, ignored, names, restrictions, usage, values, wording
from listbuilder.authoring.lint.findings import Finding, Inspection
from listbuilder.catalog import Catalog
from listbuilder.catalog.compiling import compile_catalog
from listbuilder.catalog.context import problem_at
from listbuilder.problems import FileError, Problem

_CHECKS = (
    names.find_clashes,
    usage.find_unused,
    wording.find_missing_translations,
    wording.find_unlisted_languages,
    wording.find_unknown_placeholders,
    ignored.find_ignored_keys,
    ignored.find_doubtful_prices,
    formulas.find_wrong_scopes,
    restrictions.find_toothless_restrictions,
    values.find_text_for_numbers,
    values.find_overlapping_rows,
    values.find_failing_formulas,
)
# House rules that drop a unit or a language leave these behind in their base, and need not tidy it.
_LEFTOVERS = ("unused", "unlisted-language")


def lint(catalog: Catalog) -> list[Problem]:
    """Warnings in the order of their files and lines. For house rules, only those that the house rules bring."""
    problems = _warnings(catalog)
    if base := _base_of(catalog):
        known = set(map(_identity, _warnings(base)))
        sources = [layer.source for layer in base.layers]
        problems = [
            problem
            for problem in problems
            if known.isdisjoint(_covering(problem)) and not (problem.code in _LEFTOVERS and problem.source in sources)
        ]
        problems += [_placed(catalog, finding) for finding in names.find_misspelt_ids(catalog, base)]
    files = {layer.source: number for number, layer in enumerate(catalog.layers)}
    return sorted(problems, key=lambda one: (files.get(one.source, 0) if one.source else 0, one.line or 0))


def _warnings(catalog: Catalog) -> list[Problem]:
    inspection = Inspection(catalog)
    distinct: dict[object, Problem] = {}
    for check in _CHECKS:
        for finding in check(inspection):
            problem = _placed(catalog, finding)
            # A slip in a template is found once for each of its users.
            is_inherited = problem.places[0].address[:1] == ("templates",)
            distinct.setdefault((problem.code, problem.places, is_inherited or problem.message), problem)
    return [*distinct.values(), *(problem for problem in never_legal(catalog) if not _is_banned(catalog, problem))]


def _is_banned(catalog: Catalog, never: Problem) -> bool:
    """Then the author has asked for it."""
    entry = catalog.entries[str(never.subject).rpartition("/")[2]]
    return not catalog.banned.isdisjoint((entry.id, *entry.tags))


def _placed(catalog: Catalog, finding: Finding) -> Problem:
    address, code, message, advice = finding
    subject = str(address[1]) if len(address) > 1 else None
    return problem_at(catalog.layers, catalog.merged.data, address, code, message, advice, "warning", subject)


def _identity(problem: Problem) -> tuple[str | None, ...]:
    """Why something is never legal depends on the limits, which house rules often change."""
    return problem.code, problem.subject, None if problem.code == "never-legal" else problem.message


def _covering(problem: Problem) -> list[tuple[str | None, ...]]:
    """Where a unit was never legal, neither were its options."""
    return [_identity(problem), (problem.code, str(problem.subject).partition("/")[0], None)]


def _base_of(catalog: Catalog) -> Catalog | None:
    starts = [number for number, layer in enumerate(catalog.layers) if "id" in layer.data]
    try:
        return compile_catalog(catalog.layers[: starts[-1]], catalog.path) if starts[-1] else None
    except FileError:  # The base is no whole catalog by itself, so nobody else answers for it.
        return None
