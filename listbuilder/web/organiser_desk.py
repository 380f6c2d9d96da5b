"""The organiser's desk: the files that were dropped on it, their event, and what checking them gave."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePath

import tomli_w

from listbuilder import limits
from listbuilder.catalog import Catalog
from listbuilder.events.event import Event, load_event, make_event
from listbuilder.events.intake import Intake
from listbuilder.events.roll_call import RollCall
from listbuilder.events.schema import read_event_data
from listbuilder.files.reading import require_size
from listbuilder.files.writing import safe_stem
from listbuilder.intake.check_settings import CheckSettings
from listbuilder.intake.kinds import suffix_of
from listbuilder.intake.submissions import non_lists
from listbuilder.intake.submissions.checker import Skipped
from listbuilder.messages import ENGLISH, Message, Wording
from listbuilder.numbers import Number, plain_number
from listbuilder.printing.options import PrintOptions
from listbuilder.printing.progress import Progress
from listbuilder.roster import Roster
from listbuilder.web.library import Library
from listbuilder.web.scratch import files_under, folder_with, zip_of

_EVENT_FILE = "event.toml"


class OrganiserDesk:
    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.roll_call: RollCall | None = None
        self._files: dict[str, bytes] = {}
        self._event: Event | None = None
        self._intake = Intake(CheckSettings())
        self._checked: object = None  # The roll call was made in this language, and with this revision of the library.

    @property
    def skipped(self) -> Sequence[Skipped]:
        return self._intake.skipped

    def event(self, library: Library) -> Event | None:
        """Returns the event that the organiser gave, or else the one that the site carries."""
        return self._event or (library.event if library.preferences.event else None)

    def add(self, library: Library, files: Mapping[str, bytes]) -> None:
        """Adds files. An event's file among them sets the rules. Raises `FileError`, and then adds nothing."""
        kept = dict(self._files)
        event = self._event
        for name, content in files.items():
            if suffix_of(name) == "toml" and non_lists.other_kind_of_toml(content, name) == non_lists.EVENT:
                event = _read_event(library, content, PurePath(name).name)
            elif not non_lists.is_litter(name, content):
                # Two players may well send files of one name, and neither may replace the other.
                names = (name if number == 1 else f"{number}/{name}" for number in range(1, len(kept) + 2))
                kept[next(one for one in names if kept.get(one, content) == content)] = content
        require_size(sum(map(len, kept.values())), limits.UNPACKED_BYTES, name if files else "")
        self._files, self._event, self._checked = kept, event, None

    def make_event(self, game: Catalog, name: str, limit: Number | None) -> None:
        keys = {"name": name, "catalog": game.id} | ({"limit": plain_number(limit)} if limit else {})
        self._event = make_event(*read_event_data(tomli_w.dumps(keys).encode(), _EVENT_FILE), game)
        self._checked = None

    def check(self, library: Library, language: str, progress: Progress) -> None:
        """Checks all the files, unless nothing has changed since it last did."""
        if self._checked == (language, library.revision) or not self._files:
            return
        event, submissions = self.event(library), []
        asked = None if language == ENGLISH else language  # Without one, each reply is in its player's own language.
        self._intake = Intake(event.check_settings(asked) if event else CheckSettings(language=asked), event)
        for name, content in sorted(self._files.items()):
            for submission in self._intake.submissions_in(content, name):
                submissions.append(submission)
                progress(Message("Checking: {count}", count=len(submissions)), len(submissions), None)
        self.roll_call, self._checked = RollCall(submissions, self._intake), (language, library.revision)

    def papers(self, library: Library, progress: Progress, warn: Callable[[Wording], None]) -> tuple[str, bytes]:
        """Returns the name and the content of a zip with all that `event report` writes."""
        from listbuilder.events.papers import write_papers  # It is slow to import.

        event = self.event(library)
        assert event and self.roll_call
        is_letter = library.preferences.paper == "letter"
        options = PrintOptions(paper="letter" if is_letter else "a4", cards="none", title=event.name, contents=True)
        with folder_with({}) as folder:
            write_papers(folder, event, self.roll_call, self._intake, options, False, progress, warn)
            return f"{safe_stem(event.name)}.zip", zip_of(files_under(folder))


def _read_event(library: Library, content: bytes, name: str) -> Event:
    """Loads an event for an installed game. A path to a catalog is not followed, as the page did not pick that."""
    data, source = read_event_data(content, name)
    game = library.catalog_for(Roster(catalog=data.get("catalog"), source=source))
    with folder_with({_EVENT_FILE: content}) as folder:
        event = load_event(folder / _EVENT_FILE, game)
    event.source.name = name
    return event
