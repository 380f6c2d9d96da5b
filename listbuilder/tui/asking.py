"""Chooses the dialog that asks the player for a name, a number, stats, a link, a force or the list's settings."""

from collections.abc import Callable, Mapping
from functools import partial

from listbuilder.tui.dialogs import Dialog, Menu, menu_items
from listbuilder.tui.forms import Form
from listbuilder.validator import Report
from listbuilder.views.forms import field_error, form_command, form_view
from listbuilder.views.menus import menu_view
from listbuilder.views.rows import Action, Ask


def dialog_for(report: Report, ask: Ask, perform: Callable[[Action], object]) -> Dialog:
    """Returns the dialog for a question. `perform` gets the command that the player's answer leads to."""
    if ask.is_menu:
        view = menu_view(report, ask)
        menu = Menu(view.title, menu_items(view.rows, perform), view.message)
        menu.row_list.show(view.rows, view.first)
        return menu

    def done(values: Mapping[str, str]) -> None:
        perform(form_command(report, ask, values))

    form = form_view(report, ask)
    if (field := form.fields[0]).kind == "paragraphs":
        from listbuilder.tui.text_dialog import TextDialog

        return TextDialog(form.title, field.value, lambda text: done({field.id: text}))
    return Form(form, partial(field_error, report, ask), done)
