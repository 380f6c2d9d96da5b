"""Tells the problems that make a list need a look from those that show a broken rule, or need nothing."""

from listbuilder.problems import Problem, Source
from listbuilder.roster import selection_at
from listbuilder.validator import Report

# A problem with one of these codes is a doubt: always, if the value was left out, or if the name was misspelt.
_ALWAYS = ("unread-line", "price-mismatch", "empty-list", "friendly-limit", "unchecked-restriction")
_WHEN_LEFT_OUT = ("invalid-size", "invalid-limit")
_WHEN_MISSPELT = ("unknown-unit", "unknown-option")


def is_doubt(problem: Problem, report: Report) -> bool:
    """Says whether a problem means that the list may have been misread, or not checked in full."""
    if problem.code == "skipped-line":
        return not _is_courtesy(problem, report)
    if problem.code in _WHEN_MISSPELT:
        typed = selection_at(report.roster, problem.places[0].address[:-1]).id
        # A unit among the options most likely comes from a list whose line ends were lost.
        is_run_on = problem.code == "unknown-option" and bool(report.catalog.units.matches(typed))
        return is_run_on or len(report.catalog.entries.matches(typed)) != 1
    if problem.code in _WHEN_LEFT_OUT:
        return problem.actual is None
    return problem.code in _ALWAYS or problem in report.roster.remarks or problem in report.catalog.warnings


def _is_courtesy(problem: Problem, report: Report) -> bool:
    """Says whether a skipped line is only a greeting or a signature.

    The reader of a text knows where each line stood, and has marked those. Only a line that a TOML list has kept is
    judged here, by its words alone.
    """
    is_from_text = type(report.roster.source) is not Source  # A text list has a subclass.
    if problem.subject == "courtesy" or is_from_text or problem in report.roster.remarks:
        return problem.subject == "courtesy"
    from listbuilder.formats.text import is_courtesy  # Most TOML lists need not load the text reader.

    return is_courtesy(report.roster.skipped[int(problem.places[0].address[1])], report.catalog)
