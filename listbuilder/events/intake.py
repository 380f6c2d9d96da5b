"""Reads all the submissions for one run of a command, under an event's rules if there is an event."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from listbuilder.catalog.model import Catalog
from listbuilder.intake.check_settings import CheckSettings
from listbuilder.intake.submissions import non_lists
from listbuilder.intake.submissions.checker import SubmissionChecker
from listbuilder.intake.submissions.contents import ContentReader
from listbuilder.intake.submissions.folders import PathReader
from listbuilder.intake.submissions.submission import Origin, Submission

if TYPE_CHECKING:
    from listbuilder.events.event import Event  # A check without an event need not wait for it to load.


class Intake:
    """Holds the rules of a check. `skipped` and `files_read` fill up as `submissions` is gone through."""

    def __init__(
        self,
        settings: CheckSettings,
        event: "Event | None" = None,
        player_column: str | None = None,
        list_column: str | None = None,
    ) -> None:
        checker = SubmissionChecker(settings, event.expected if event else None, player_column, list_column)
        layers = settings.catalog.layers if settings.catalog else ()
        rule_files = {layer.source.name: non_lists.CATALOG for layer in layers}
        if settings.catalog and settings.catalog.has_opaque_rules:
            rule_files = dict.fromkeys(_data_paths(settings.catalog), non_lists.CATALOG)
        if event:
            rule_files[str(event.path)] = non_lists.EVENT
        self._checker = checker
        self._reader = PathReader(checker, rule_files)
        self.settings = settings
        self.event = event
        self.entrants = checker.entrants
        self.skipped = checker.skipped
        self.files_read = self._reader.files_read

    def submissions(self, paths: Iterable[str]) -> Iterator[Submission]:
        """Yields a checked submission for each list at the paths, and for each file that cannot be read."""
        for path in paths:
            yield from self._reader.read(path)

    def submissions_in(self, content: bytes, name: str) -> Iterator[Submission]:
        """Does the same for a file that is already in memory, as in a browser. `name` may have folders in it."""
        return ContentReader(self._checker).read(content, Origin("").inner(name, name))


def _data_paths(catalog: Catalog) -> list[str]:
    """Returns the folder or the zip of BattleScribe data, and each of its files, as any may lie among the lists."""
    from listbuilder.catalog.battlescribe.game import Game  # Only such data needs it.

    assert isinstance(catalog, Game)
    return [str(catalog.path), *(file.name for file in (catalog.data.system, *catalog.data.catalogues.values()))]
