"""Advice as menus whose rows apply it: ways to fix a list, and ways to spend the rest."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from listbuilder.advice import Advice, complete, fix, never_legal
from listbuilder.advice.completing import nameable
from listbuilder.editing.commands import set_army
from listbuilder.messages import Message, capitalize, local
from listbuilder.numbers import parse_number
from listbuilder.validator import Report
from listbuilder.views.forms import Field, FormView
from listbuilder.views.menus import MenuView
from listbuilder.views.problems import problem_rows
from listbuilder.views.rows import Ask, ViewRow

ShouldStop = Callable[[], bool] | None


@dataclass(frozen=True)
class Wishes:
    """What a completion should keep to. Names are units, options or tags, as typed and with commas between them."""

    only: str = ""
    without: str = ""
    seed: int = 0


def fixes_view(report: Report, should_stop: ShouldStop = None) -> MenuView:
    title = Message("Ways to make it legal")
    advice = fix(report, prefer="most", should_stop=should_stop)
    if advice.suggestions and not advice.suggestions[0].edits:
        return _menu(report, title, [], Message("The list is legal, so there is nothing to fix."))
    return _advice_menu(report, title, advice, Message("No edit of its units makes this list legal."))


def completions_view(report: Report, wishes: Wishes, should_stop: ShouldStop = None) -> MenuView:
    title = Message("Ways to spend the rest")
    if report.limit is None:
        label = Message("Set a limit…").local(report.language)
        row = ViewRow(label, ("limit",), "button", choose=Ask("settings", key="limit"))
        return _menu(report, title, [row], Message("To spend what is left, the list needs a limit."))
    only, without = _names(wishes.only), _names(wishes.without)
    advice = complete(report, only=only, without=without, seed=wishes.seed, should_stop=should_stop)
    if report.verdict == "legal":
        return _advice_menu(report, title, advice, Message("Nothing more can be added."))
    return _advice_menu(report, title, advice, Message("Adding cannot make this list legal. Try a fix first."))


def wishes_form(report: Report, wishes: Wishes) -> FormView:
    language = report.language
    names = Message("Write units, options or tags, with commas between them.").local(language)
    seed = Message("Another number gives other ideas.").local(language)
    fields = (
        Field("only", Message("Spend only on").local(language), wishes.only, names),
        Field("without", Message("Spend nothing on").local(language), wishes.without, names),
        # Translators: the number that a search for ideas starts from, also known as its seed.
        Field("seed", Message("Variation").local(language), str(wishes.seed), seed),
    )
    return FormView(Message("Choose what to add").local(language), fields)


def wish_error(report: Report, field: str, text: str) -> str | None:
    """Says what is wrong with a field of the wishes form, or returns None if nothing is."""
    if field == "seed":
        return None if isinstance(parse_number(text), int) else Message("Write a whole number.").local(report.language)
    for name in _names(text):
        if not nameable(report).matches(name):
            return Message('The game has no unit, option or tag "{name}".', name=name).local(report.language)
    return None


def wishes_from(values: Mapping[str, str]) -> Wishes:
    """Returns the wishes in a form that has no errors."""
    return Wishes(values["only"], values["without"], int(parse_number(values["seed"]) or 0))


def never_legal_reasons(report: Report, should_stop: ShouldStop = None) -> dict[str, str]:
    """Says why no legal list can hold some units and options, by the `subject` of their rows."""
    problems = never_legal(report.catalog, report.limit, language=report.language, should_stop=should_stop)
    return {p.subject: capitalize(local(p.wording, report.language)) for p in problems if p.subject}


def _advice_menu(report: Report, title: Message, advice: Advice, if_impossible: Message) -> MenuView:
    rows = [
        ViewRow(
            f"{number}. " + capitalize(local(suggestion.label, report.language)),
            (number,),
            value=local(report.catalog.resource.amount(suggestion.report.total), report.language),
            lines=tuple(local(line, report.language) for line in (suggestion.label, *suggestion.summary)),
            choose=set_army(suggestion.report.roster),
        )
        for number, suggestion in enumerate(advice.suggestions, 1)
        if suggestion.edits
    ]
    if rows and advice.proven:
        return _menu(report, title, rows, Message("The first is the best there is."))
    if rows and report.catalog.has_opaque_rules:
        return _menu(report, title, rows, Message("Each of these is legal. There may be other ways."))
    if rows:
        return _menu(report, title, rows, Message("These are the best that the search found."))
    if advice.needs:
        return _menu(report, title, problem_rows(report, advice.needs), Message("Only you can settle these."))
    if advice.proven or advice.suggestions:
        return _menu(report, title, [], if_impossible)
    return _menu(report, title, [], Message("The search found no legal list, but there may still be one."))


def _menu(report: Report, title: Message, rows: list[ViewRow], message: Message) -> MenuView:
    return MenuView(title.local(report.language), tuple(rows), message.local(report.language))


def _names(typed: str) -> list[str]:
    return [name.strip() for name in typed.split(",") if name.strip()]
