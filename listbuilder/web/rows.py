"""Draws the rows of the editor's views: units, options, problems and the items of menus."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from listbuilder.messages import Message, Wording, capitalize
from listbuilder.problems import Problem
from listbuilder.views.rows import Action, Ask, GoTo, ViewRow
from listbuilder.web.elements import Child, Element, Handler, el, flag
from listbuilder.web.icons import emblem, icon
from listbuilder.web.widgets import control, icon_button

Perform = Callable[[Action], object]

_SIGNS = {"good": "good", "warning": "warning", "error": "error", "unaffordable": "warning", "never": "never"}


def row_groups(rows: Iterable[ViewRow], draw: Callable[[ViewRow], Element], nests: bool = False) -> Iterator[Element]:
    """Yields each heading, and a box with the rows that follow it. If it `nests`, inner headings stay in the box."""
    boxed: list[Element] = []
    key = ""
    for row in rows:
        if row.role == "place" or (row.role == "heading" and not (nests and row.depth)):
            yield from _box(boxed, key)
            boxed, key = [], row.label
            yield el(f"ul.{'rows' if row.role == 'place' else 'bare'}", draw(row), css={"--indent": row.depth})
        else:
            boxed.append(draw(row))
    yield from _box(boxed, key)


def row_element(
    row: ViewRow, perform: Perform | None, *tools: Child, use: Handler | None = None, **attributes: Any
) -> Element:
    """Draws a row, with `tools` at its end. A tap does `use`, or else what the row itself says."""

    def doing(action: Action | None) -> Handler | None:
        return partial(perform, action) if perform and action else None

    if row.role == "heading":
        return _heading(row, doing(row.choose))
    use = use or doing(row.choose)
    has_stepper = perform and row.amount is not None
    remove = doing(row.remove) if row.is_unwanted else None
    kind = "option" if row.is_taken is not None else row.role
    return el(
        f"li.row.is-{kind}.{row.status or ''}",
        _main(row, use, opens=isinstance(row.choose, Ask | GoTo) and not (has_stepper or tools or row.stats)),
        stepper(row.label, row.amount or 0, doing(row.decrease), doing(row.increase)) if has_stepper else None,
        icon_button(Message("Delete {name}", name=row.label), remove, "delete") if remove else None,
        tools,
        key=str(row.key or row.label),
        css={"--depth": row.depth} if row.depth and row.role not in ("unit", "place") else None,
        **attributes,
    )


def problem_list(problems: Sequence[Problem], language: str, say: Callable[[Problem], Wording] | None = None) -> Child:
    """Draws problems that lead nowhere, such as those of a file. `say` gives one's sentence."""

    def item(problem: Problem) -> Element:
        told = problem.in_language(language)
        sentence = say(told) if say else capitalize(told.message)
        where = "" if say else ":".join(str(part) for part in (told.source and told.source.name, told.line) if part)
        notes = (el("span.detail", capitalize(told.help or "")), el("span.detail", where))
        body = el("div.main", icon(problem.severity), el("span.text", el("span.label", sentence), notes))
        return el(f"li.row.is-problem.{problem.severity}", body)

    return el("ul.rows", map(item, problems)) if problems else None


def stepper(name: str, amount: int, fewer: Handler | None, more: Handler | None) -> Element:
    return el(
        "span.stepper",
        icon_button(Message("Fewer: {name}", name=name), fewer, "minus"),
        el("b", str(amount)),
        icon_button(Message("More: {name}", name=name), more, "plus"),
    )


def stat_chips(stats: Iterable[tuple[str, str]]) -> Element:
    return el("span.chips", (el("span", el("span", label), " ", el("b", value)) for label, value in stats))


def _box(items: list[Element], key: str) -> Iterator[Element]:
    if items:
        yield el("ul.rows", items, key=key)


def _heading(row: ViewRow, fold: Handler | None) -> Element:
    parts = (el("span.label", row.label), el("span.value", row.value))
    body = control("main", fold, icon("next"), parts, aria_expanded=flag(not row.is_folded)) if fold else parts
    return el(f"li.heading.{row.status or ''}", body, key=str(row.key or row.label), css={"--depth": row.depth})


def _main(row: ViewRow, use: Handler | None, opens: bool) -> Element:
    sign = icon(_SIGNS[row.status]) if row.status else None
    is_problem = row.role == "problem"
    # In a list that is nearly full, most rows are too dear. A sign at the price says so more quietly than a sentence.
    is_dear = row.status == "unaffordable" and bool(row.value)
    hint = "" if is_dear else " · ".join(part for part in row.hint.split(" · ") if part != row.gain)
    title, *points = row.lines or (row.label,)
    too_dear = el("span.too-dear", sign, role="img", aria_label=row.hint, title=row.hint) if is_dear else None
    parts = (
        sign if is_problem else icon("plus") if row.role == "button" else icon("flag") if row.role == "place" else None,
        el("span.portrait", emblem(row.emblem)) if row.emblem else None,
        None if row.is_taken is None else el(f"span.mark.{'round' if row.is_exclusive else ''}", icon("tick")),
        el(
            "span.text",
            el("span.label.is-title" if points else "span.label", capitalize(title) if points else title),
            [el("span.point", capitalize(point)) for point in points],
            el("span.detail", row.detail) if row.detail else None,
            stat_chips(row.stats) if row.stats else None,
            el("span.hint", None if is_problem else sign, el("span", hint)) if hint else None,
            el("span.hint.gain", icon("odds"), el("span", row.gain)) if row.gain and not row.status else None,
        ),
        el("span.value", too_dear, row.value) if row.value else None,
        icon("next") if (opens or points) and use else None,
    )
    if not use:
        return el("div.main", parts)
    return control("main", use, parts, aria_pressed=None if row.is_taken is None else flag(row.is_taken))
