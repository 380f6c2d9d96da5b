"""The app: which list is open, and the ways into and out of one."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual import events

from listbuilder.catalog import Catalog
from listbuilder.editing.commands import with_header
from listbuilder.intake.check_settings import CheckSettings
from listbuilder.intake.parsing import parse_text
from listbuilder.messages import Joined, Message, Plural, Wording
from listbuilder.problems import FileError
from listbuilder.roster import Roster
from listbuilder.storage import folders
from listbuilder.storage.document import Document
from listbuilder.storage.drafts import Draft, Drafts
from listbuilder.storage.sources import UncheckedList, new_document, open_document
from listbuilder.tui import copying, saving
from listbuilder.tui.base import BaseApp, is_input
from listbuilder.tui.command_menu import CommandMenu
from listbuilder.tui.dialogs import Callback, Dialog, ask, tell_failure
from listbuilder.tui.footer import MainScreen
from listbuilder.tui.forms import Form
from listbuilder.tui.game_menu import game_menu
from listbuilder.tui.help import Help
from listbuilder.tui.keys import APP_SHORTCUTS, LIST_SHORTCUTS, Shortcut, shortcut_bindings
from listbuilder.tui.loading import Loading
from listbuilder.tui.paths import browse, shown_path, usual_folder
from listbuilder.tui.start import Start
from listbuilder.tui.themes import DARK, LIGHT
from listbuilder.validator import check
from listbuilder.views.forms import field_error, form_view, proposed_list, settings_command
from listbuilder.views.rows import Ask

if TYPE_CHECKING:
    from listbuilder.tui.editor import Editor

_NOT_IN_DIALOGS = ("new", "open", "paste", "help", "menu")


class ListBuilder(BaseApp):
    TITLE = "listbuilder"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = shortcut_bindings(APP_SHORTCUTS)

    def __init__(
        self, settings: CheckSettings, opened: Document | UncheckedList | None = None, new_path: Path | None = None
    ) -> None:
        """With a `new_path`, it starts a new list that will be saved there."""
        super().__init__(settings)
        self.editor: Editor | None = None
        self.failure: FileError | None = None  # This says why the list that it was started with could not be opened.
        self.drafts = Drafts(lambda error: self.call_later(self._warn_of_no_draft, error))
        self._first_document = opened if isinstance(opened, Document) else None
        self._loading = Loading(opened, settings.language) if isinstance(opened, UncheckedList) else None
        self._new_path = new_path
        self._has_warned_of_no_draft = False
        self._closing_question: Dialog | None = None
        self.animation_level = "none"
        for theme in (DARK, LIGHT):
            self.register_theme(theme)
        # Setting `theme` itself would have the style sheet read twice before the first screen.
        self.set_reactive(BaseApp.theme, LIGHT.name if folders.prefers_light() else DARK.name)
        self.stylesheet.set_variables(self.get_css_variables())

    def on_mount(self) -> None:
        self.push_screen(self._loading or self._screen_for(self._first_document))
        if self._new_path:
            self.action_new(self._new_path)
        if not self._loading:
            self._offer_first_draft()

    def on_ready(self) -> None:
        self.screen.refresh()  # Textual has dropped what was drawn while it started.
        if self._loading:  # The catalog loads once the list is on the screen.
            self._loading.call_after_refresh(self.call_later, self.finish_loading)

    def on_unmount(self) -> None:
        self.drafts.close()

    async def on_event(self, event: events.Event) -> None:
        if self._loading and is_input(event):
            if not isinstance(event, events.MouseDown):
                self._loading.typed.append(event)
            return
        if self.editor and isinstance(event, events.Key):
            self.editor.forget_mouse()
        await super().on_event(event)

    def on_paste(self, event: events.Paste) -> None:
        if isinstance(self.screen, MainScreen):
            self._paste(event.text)

    async def finish_loading(self) -> None:
        """Loads a large catalog, shows the list, and then acts on the keys that were typed before."""
        loading, self._loading = self._loading, None
        if loading is None:
            return
        try:
            self._show(loading.unchecked.document(self.settings))
        except FileError as error:
            self.failure = error
            self.exit()
            return
        await self.wait_for_screen()
        for event in loading.typed:
            await self.on_event(event)
        self.call_later(self._offer_first_draft)  # Keys that were meant for the list must not answer the question.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in _NOT_IN_DIALOGS or isinstance(self.screen, MainScreen)

    def action_menu(self) -> None:
        editor = self.editor
        usable = [each for each in LIST_SHORTCUTS if editor and editor.check_action(each.action.partition("(")[0], ())]

        def run(shortcut: Shortcut) -> None:
            self.call_next(self.run_action, shortcut.action, editor if shortcut in usable else self)

        self.push_screen(CommandMenu([*usable, *(each for each in APP_SHORTCUTS if each.action != "menu")], run))

    def action_new(self, path: Path | None = None) -> None:
        def ask_for_settings(catalog: Catalog) -> None:
            question, limit = Ask("settings"), self.settings.limit
            language = None if self.settings.language else self.language  # What a flag sets is never saved.
            report = check(proposed_list(catalog, limit, language), catalog, limit=limit, language=self.language)

            def start(values: Mapping[str, str]) -> None:
                roster = with_header(Roster(), settings_command(report, question, values))
                self._after_closing(partial(self._show, new_document(roster, catalog, self.settings, path)))

            title = self.words(Message("New list for {game}", game=catalog.name))
            form = replace(form_view(report, question), title=title)
            self.push_screen(Form(form, partial(field_error, report, question), start))

        self._with_game(Message("Which game?"), ask_for_settings)

    def action_open(self) -> None:
        folder = usual_folder(self.editor.document if self.editor else None)
        browse(self, Message("Open a list from a file"), folder, self._open)

    def action_paste(self) -> None:
        from listbuilder.tui.text_dialog import TextDialog

        message = Message("Write one unit on each line. If the list is not here yet, paste it as in any terminal.")
        self.push_screen(TextDialog(Message("Paste a list"), copying.clipboard_text(), self._paste, message))

    def action_switch_theme(self) -> None:
        self.theme = DARK.name if self.theme == LIGHT.name else LIGHT.name
        folders.remember_theme(self.theme == LIGHT.name)

    def action_help(self) -> None:
        self.push_screen(Help())

    async def action_quit(self) -> None:
        def leave() -> None:
            self.drafts.keep(None)
            self.exit()

        self._after_closing(leave)

    def _open(self, path: Path) -> None:
        try:
            document = open_document(path, self.settings)
        except FileError as error:
            tell_failure(self, Message("This list cannot be opened"), error)
        else:
            self._after_closing(partial(self._show, document))

    def _paste(self, text: str, catalog: Catalog | None = None) -> None:
        """Adds the text's units to the open list, or else makes a new list of them."""
        if not text.strip():
            return
        catalog = catalog or (self.editor.report.catalog if self.editor else self.settings.catalog)
        try:
            roster = parse_text(text, self.words(Message("the pasted text")), catalog, self.settings.limit)
            if self.editor:
                copying.add_pasted(self.editor, roster)
            else:
                self._show(new_document(roster, catalog or self.settings.catalog_for(roster), self.settings))
        except FileError as error:
            if catalog is None and error.problems[0].code == "unknown-catalog":
                self._with_game(Message("Which game is this list for?"), partial(self._paste, text))
            else:
                tell_failure(self, Message("This text cannot be read as a list"), error)

    def _with_game(self, title: Wording, then: Callable[[Catalog], object]) -> None:
        """Runs `then` with the catalog that a flag has set, or else with the one that the player picks."""
        if self.settings.catalog:
            then(self.settings.catalog)
        else:
            self.push_screen(game_menu(self, title, then))

    def _after_closing(self, then: Callback) -> None:
        """Runs `then` once the open list is saved, or the player has given up its changes."""
        if not (self.editor and self.editor.document.is_changed):
            then()
        elif self._closing_question not in self.screen_stack:
            self._closing_question = ask(
                self,
                Message("Save first?"),
                Message('"{list}" has changes that are not saved.', list=self.editor.document.title),
                (Message("Save"), partial(saving.save, self.editor, then)),
                (Message("Discard the changes"), then),
                (Message("Keep editing"), None),
            )

    def _show(self, document: Document | None) -> None:
        """Closes all dialogs and shows a list, or with None the start screen."""
        while isinstance(self.screen, Dialog):
            self.pop_screen()
        self.drafts.keep(document)
        self.switch_screen(self._screen_for(document))

    def _screen_for(self, document: Document | None) -> MainScreen:
        """Makes a list the open one and returns its screen. With None, it returns the start screen."""
        if document is None:
            self.editor, self.language = None, self.settings.language
            return Start(self.drafts.abandoned, self._offer_draft, self._open)
        from listbuilder.tui.editor import Editor  # The start screen need not wait for it.

        if document.file.path and document.file.on_disk is not None:
            folders.remember_list(document.file.path)
        self.language = document.report.language
        self.editor = Editor(document, self.drafts.keep, partial(self._after_closing, partial(self._show, None)))
        return self.editor

    def _offer_first_draft(self) -> None:
        """Offers the draft of the list that the editor was started with, or else the latest draft of any list."""
        path = self.editor.document.file.path if self.editor else self._new_path
        if drafts := self.drafts.abandoned():
            self._offer_draft(next((draft for draft in drafts if path and draft.list_file.path == path), drafts[0]))

    def _offer_draft(self, draft: Draft) -> None:
        def attempt(action: Callback) -> None:
            try:
                action()
            except FileError as error:
                tell_failure(self, Message("The unsaved list stays in {path}", path=shown_path(draft.file)), error)

        message: Wording = Plural(
            '"{list}", with {count} unit, was left unsaved on {time}.',
            '"{list}", with {count} units, was left unsaved on {time}.',
            count=len(draft.roster.units),
            list=draft.list_file.title(draft.roster, self.language),
            time=f"{draft.time:%Y-%m-%d %H:%M}",
        )
        if draft.list_file.path:
            message = Joined(" ", [message, Message("Its file is {path}.", path=shown_path(draft.list_file.path))])
        recover = partial(attempt, lambda: self._show(self.drafts.recover(draft, self.settings)))
        ask(
            self,
            Message("Unsaved work"),
            message,
            (Message("Recover it"), partial(self._after_closing, recover)),
            (Message("Decide later"), None),
            (Message("Discard it"), partial(attempt, partial(self.drafts.discard, draft))),
        )

    def _warn_of_no_draft(self, error: FileError) -> None:
        if not self._has_warned_of_no_draft:
            self._has_warned_of_no_draft = True
            warning = Message("Save often: no copy can be kept in case of a crash.")
            self.say(Joined(" ", [warning, str(error.problems[0].in_language(self.language))]), seconds=12)
