"""The app: which list is open, and the ways into and out of one."""

import asyncio
import contextlib
import gc
from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual import events
from textual.app import App

from listbuilder.catalog import Catalog
from listbuilder.editing.arranging import with_limit
from listbuilder.files.decoding import clean_text
from listbuilder.intake.opening import CheckSettings, parse_text
from listbuilder.problems import FileError
from listbuilder.roster import Roster
from listbuilder.storage import folders
from listbuilder.storage.document import Document
from listbuilder.storage.drafts import Draft, Drafts
from listbuilder.storage.sources import Unchecked, new_document, open_document
from listbuilder.tui import background, saving, sharing
from listbuilder.tui.dialogs import Action, Answers, Menu, question, tell_failure
from listbuilder.tui.editor import Editor
from listbuilder.tui.help import Help
from listbuilder.tui.keys import ANYWHERE, EDITING, Command, bindings
from listbuilder.tui.loading import Loading
from listbuilder.tui.palette import Palette
from listbuilder.tui.paths import pick_file, shown_path
from listbuilder.tui.settings import first_limit, settings_form
from listbuilder.tui.start import Start, game_rows
from listbuilder.tui.themes import DARK, LIGHT

_PATIENCE = 1.0  # Seconds that a key waits for the one before it.
_NOT_IN_DIALOGS = ("new", "open", "paste", "help", "menu")


class ListBuilder(App[None]):
    TITLE = "listbuilder"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = bindings(ANYWHERE)

    def __init__(
        self, settings: CheckSettings, opened: Document | Unchecked | None = None, new_path: Path | None = None
    ) -> None:
        """With a `new_path`, it starts a new list that will be saved there."""
        super().__init__()
        self.settings = settings
        self.editor = Editor(opened) if isinstance(opened, Document) else None
        self.failure: FileError | None = None  # Why the list that it was started with could not be opened.
        self._loading = Loading(opened) if isinstance(opened, Unchecked) else None
        self.drafts = Drafts(lambda error: self.call_later(self._warn_of_no_draft, error))
        self.abandoned: list[Draft] = []
        self.last_export: dict[str, str] = {}
        self._new_path = new_path
        self._has_warned = False
        self._closing_question: Menu | None = None
        self.animation_level = "none"
        for theme in (DARK, LIGHT):
            self.register_theme(theme)
        # Setting `theme` itself would have the style sheet read twice before the first screen.
        self.set_reactive(App.theme, LIGHT.name if folders.prefers_light() else DARK.name)
        self.stylesheet.set_variables(self.get_css_variables())

    @property
    def usual_folder(self) -> Path:
        path = self.editor and self.editor.document.filing.path
        return next((file.parent for file in (path, *folders.recent_lists()) if file), Path.cwd())

    def on_mount(self) -> None:
        background.note_input()  # Nothing is to delay the first screen.
        self.run_worker(background.run_jobs())
        self.abandoned = self.drafts.abandoned()
        self.push_screen(self.editor or self._loading or Start())
        if self.editor and self.editor.document.filing.path:
            folders.remember_list(self.editor.document.filing.path)
        elif self._new_path:
            self.action_new(self._new_path)
        if not self._loading:
            self._offer_first_draft()

    def on_ready(self) -> None:
        if self._loading:  # Textual throws away whatever is drawn before now.
            self._loading.refresh()
            self._loading.call_after_refresh(self.call_later, self._load)

    def on_unmount(self) -> None:
        self.drafts.close()

    async def on_event(self, event: events.Event) -> None:
        """Lets each key take effect before the next is read, so that fast typing never lands in the wrong place."""
        is_input = isinstance(event, events.Key | events.Paste | events.MouseDown) and not event.is_forwarded
        if not (is_input and self.screen_stack):
            await super().on_event(event)
            return
        background.note_input()
        if self._loading:
            self._loading.typed += [] if isinstance(event, events.MouseDown) else [event]
            return
        with self.batch_update():  # All that a key changes is drawn in one frame.
            if self.editor and isinstance(event, events.Key):
                self.editor.forget_mouse()
            await super().on_event(event)
            if self.screen_stack:
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._settle(), _PATIENCE)
        if self.screen_stack:
            self.screen.check_idle()

    async def _settle(self) -> None:
        for node in filter(None, (self.focused, self.screen)):
            handled = asyncio.Event()
            if node.call_later(handled.set):
                await handled.wait()

    async def _load(self) -> None:
        loading, self._loading = self._loading, None
        if loading is None:
            return
        try:
            self._show(loading.unchecked.document(self.settings))
        except FileError as error:
            self.failure = error
            self.exit()
            return
        gc.freeze()  # The catalog would otherwise be searched for garbage again and again.
        background.note_input()
        await self._settle()
        for event in loading.typed:
            await self.on_event(event)
        self.call_later(self._offer_first_draft)  # Keys that were meant for the list must not answer the question.

    def _offer_first_draft(self) -> None:
        path = self.editor.document.filing.path if self.editor else self._new_path
        if self.abandoned:
            self.offer_draft(next((d for d in self.abandoned if path and d.filing.path == path), self.abandoned[0]))

    def say(self, message: str, seconds: float = 4) -> None:
        self.clear_notifications()
        self.notify(clean_text(message), markup=False, timeout=seconds)

    def show_start(self) -> None:
        self._show(None)

    def open(self, path: Path) -> None:
        try:
            document = open_document(path, self.settings)
        except FileError as error:
            tell_failure(self, "This list cannot be opened", error)
        else:
            self.after_closing(partial(self._show, document))

    def after_closing(self, then: Action) -> None:
        """Runs `then` once the open list is saved, or the player has given it up."""
        if not (self.editor and self.editor.document.is_changed):
            then()
        elif self._closing_question not in self.screen_stack:
            answers: Answers = {
                "Save": partial(saving.save, self.editor, then),
                "Discard the changes": then,
                "Keep editing": None,
            }
            message = f'"{self.editor.document.title}" has changes that are not saved.'
            self._closing_question = question("Save first?", message, answers)
            self.push_screen(self._closing_question)

    def offer_draft(self, draft: Draft) -> None:
        def settle(recovers: bool) -> None:
            try:
                if recovers:
                    self._show(self.drafts.recover(draft, self.settings))
                else:
                    self.drafts.discard(draft)
            except FileError as error:
                tell_failure(self, f"The unsaved list stays in {shown_path(draft.file)}", error)
            self.abandoned = self.drafts.abandoned()

        count, path, when = len(draft.roster.units), draft.filing.path, f"{draft.time:%Y-%m-%d at %H:%M}"
        message = f'"{draft.title}", with {count} unit{"s" * (count != 1)}, was left unsaved on {when}.'
        answers: Answers = {
            "Recover it": partial(self.after_closing, partial(settle, True)),
            "Decide later": None,
            "Discard it": partial(settle, False),
        }
        self.push_screen(
            question("Unsaved work", message + (f" Its file is {shown_path(path)}." if path else ""), answers)
        )

    def paste(self, text: str, catalog: Catalog | None = None) -> None:
        """Adds to the open list, or else makes a new one."""
        catalog = catalog or (self.editor.document.catalog if self.editor else self.settings.catalog)
        try:
            roster = parse_text(text, "the pasted text", catalog, self.settings.limit)
            if self.editor:
                sharing.add_pasted(self.editor, roster)
            else:
                self._show(new_document(roster, catalog or self.settings.catalog_for(roster), self.settings))
        except FileError as error:
            if catalog is None and error.problems[0].code == "unknown-catalog":
                self._with_game("Which game is this list for?", partial(self.paste, text))
            else:
                tell_failure(self, "This text cannot be read as a list", error)

    def on_paste(self, event: events.Paste) -> None:
        if event.text.strip() and isinstance(self.screen, Editor | Start):
            self.paste(event.text)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in _NOT_IN_DIALOGS or isinstance(self.screen, Editor | Start)

    def action_menu(self) -> None:
        editor = self.editor
        own = [c for c in EDITING if editor and editor.check_action(c.action.partition("(")[0], ())]

        def run(command: Command) -> None:
            self.call_next(self.run_action, command.action, editor if command in own else self)

        self.push_screen(Palette([*own, *(command for command in ANYWHERE if command.action != "menu")], run))

    def action_new(self, path: Path | None = None) -> None:
        def ask(catalog: Catalog) -> None:
            def start(roster: Roster) -> None:
                self.after_closing(partial(self._show, new_document(roster, catalog, self.settings, path)))

            roster = with_limit(Roster(), catalog, first_limit(catalog, self.settings))
            title = f"New list for {catalog.name.local(self.settings.language)}"
            self.push_screen(settings_form(title, roster, catalog, self.settings, start))

        self._with_game("Which game?", ask)

    def action_open(self) -> None:
        pick_file(self, "Open a list", self.usual_folder, self.open)

    def action_paste(self) -> None:
        from listbuilder.tui.text_dialog import TextDialog  # A text area is slow to import.

        def done(text: str) -> None:
            if text:
                self.paste(text)

        message = "One unit a line. If the list is not here yet, paste it as you do in your terminal."
        self.push_screen(TextDialog("Paste a list", sharing.clipboard_text(), done, message))

    def action_switch_theme(self) -> None:
        self.theme = DARK.name if self.theme == LIGHT.name else LIGHT.name
        folders.remember_theme(self.theme == LIGHT.name)

    def action_help(self) -> None:
        self.push_screen(Help())

    async def action_quit(self) -> None:
        def leave() -> None:
            self.drafts.keep(None)
            self.exit()

        self.after_closing(leave)

    def _with_game(self, title: str, then: Callable[[Catalog], object]) -> None:
        if self.settings.catalog:
            then(self.settings.catalog)
        else:
            self.push_screen(Menu(title, game_rows(self, then)))

    def _show(self, document: Document | None) -> None:
        while not isinstance(self.screen, Editor | Start | Loading):
            self.pop_screen()
        self.editor = Editor(document) if document else None
        self.drafts.keep(document)
        self.switch_screen(self.editor or Start())
        if document and document.filing.path:
            folders.remember_list(document.filing.path)

    def _warn_of_no_draft(self, error: FileError) -> None:
        if not self._has_warned:
            self._has_warned = True
            self.say(f"Save often: no copy can be kept for after a crash. {error}", seconds=12)
