"""The dialogs that any screen may open: a form, a menu, a question, and the news of a failure."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from listbuilder.messages import Message, Wording
from listbuilder.problems import FileError
from listbuilder.views.forms import Field, FormView
from listbuilder.views.menus import MenuView
from listbuilder.web.elements import Child, Element, Handler, el, flag
from listbuilder.web.rows import Perform, problem_list, row_element, row_groups
from listbuilder.web.tab import DialogContent, Screen, Tab, route
from listbuilder.web.widgets import MY_LISTS, button, note, page, paged, top_bar

Values = Mapping[str, str]
FindError = Callable[[str, str], str | None]

_SAVE = Message("Save")
# The engine's own advice on these problems names commands, which a phone does not have.
_ADVICE = {
    "unknown-catalog": Message("a game is added in the settings, from its catalog or its BattleScribe data"),
    "several-lists": Message('"Run an event" reads such a file, and a backup is restored in the settings'),
}


def show_form(
    tab: Tab,
    form: FormView,
    done: Callable[[Values], object],
    find_error: FindError = lambda *_: None,
    label: Wording = _SAVE,
    before: Child = None,
) -> None:
    """Opens a form. `done` gets its values once they have no errors. If it raises, the form stays, with the cause."""
    errors: dict[str, str] = {}
    failures: list[FileError] = []

    def submit() -> None:
        values = typed_values(tab, form)
        errors.clear()
        failures.clear()
        errors.update((id, error) for id, text in values.items() if (error := find_error(id, text)))
        if not errors or form.accepts_errors:
            tab.close_dialog()
            try:
                done(values)
            except FileError as error:
                failures.append(error)
                tab.show(dialog)
            except ImportError:
                tab.show(dialog)
                raise

    def dialog() -> DialogContent:
        # On a phone, the keyboard would cover a longer form before the player has read it.
        first = form.first or next((one.id for one in form.fields if tab.is_wide or len(form.fields) == 1), "")
        fields = [field_element(field, errors.get(field.id), field.id == first) for field in form.fields]
        causes = [el("div", failure_details(tab, error), role="alert") for error in failures]
        confirm = el("button.button.primary", label, type="submit", form="dialog-form")
        return DialogContent(form.title, el("form", causes, before, fields, id="dialog-form", on=submit), confirm)

    tab.show(dialog)


def typed_values(tab: Tab, form: FormView) -> dict[str, str]:
    """Returns what the request says of each field. A choice that is not on offer keeps its value."""
    values = {}
    for field in form.fields:
        text = tab.now.values.get(field.id, "").replace("\r\n", "\n").strip()
        values[field.id] = field.value if field.kind == "choice" and text not in dict(field.choices) else text
    return values


def field_element(field: Field, error: str | None = None, is_first: bool = False) -> Element:
    help_id, text = f"help-{field.id}", error or field.help
    shared = {"name": field.id, "autofocus": is_first, "aria_describedby": help_id if text else None}
    if field.kind == "switch":
        entry = el("input", type="checkbox", role="switch", checked=bool(field.value), **shared)
    elif field.kind == "choice":
        options = [el("option", label, value=value, selected=value == field.value) for value, label in field.choices]
        entry = el("select", options, **shared)
    elif field.kind == "paragraphs":
        entry = el("textarea", field.value, rows=8, **shared)
    else:
        entry = el("input", value=field.value, autocomplete="off", aria_invalid=flag(error), **shared)
    fills = [el("button.chip", one, type="button", data_fills=field.id) for one in field.suggestions]
    return el(
        f"div.field.is-{field.kind}",
        el("label", el("span", field.label), entry),
        el("div.suggestions", fills) if fills else None,
        el(f"p.note.{'error' if error else ''}", text, id=help_id, role="alert" if error else None) if text else None,
        key=field.id,
    )


def show_menu(tab: Tab, menu: MenuView, perform: Perform, buttons: Child = None) -> None:
    """Opens a menu, which closes when one of its rows is used."""

    def dialog() -> DialogContent:
        rows, more = paged(tab, menu.title, menu.rows)
        draw = partial(row_element, perform=tab.closing(perform))
        return DialogContent(menu.title, [note(menu.message), row_groups(rows, draw), more], buttons)

    tab.show(dialog)


def confirm(tab: Tab, title: Wording, text: Wording, label: Wording, on: Handler) -> None:
    """Asks before something that cannot be taken back."""
    agree = button(label, tab.closing(on), look="danger")
    tab.show(lambda: DialogContent(title, el("p", text), [button(Message("Cancel"), tab.close_dialog), agree]))


def tell_failure(tab: Tab, title: Wording, error: FileError) -> None:
    tab.show(
        lambda: DialogContent(
            title, failure_details(tab, error), button(Message("OK"), tab.close_dialog, look="primary")
        )
    )


def failure_details(tab: Tab, error: FileError) -> Child:
    problems, more = paged(tab, "failure", error.problems, 20)
    advised = [replace(problem, advice=_ADVICE.get(problem.code, problem.advice)) for problem in problems]
    return [problem_list(advised, tab.language), more]


def failure_screen(tab: Tab, error: FileError, way_out: Element | None = None) -> Screen:
    title = Message("This cannot be opened")
    ways = [button(MY_LISTS, route(), look="primary"), way_out]
    if error.problems[0].code == "unknown-catalog":
        ways.append(button(Message("Add a game"), route("settings")))
    body = page("failure", failure_details(tab, error), el("div.buttons", ways))
    return Screen(title, [el("header", top_bar(title, route())), body])
