"""The list: each unit with its loadout and cost, and then the lines that were not understood."""

from functools import partial
from typing import TYPE_CHECKING

from listbuilder.editing.arranging import LineKind, without_line
from listbuilder.printing.blocks import times
from listbuilder.problems import Problem
from listbuilder.tui.bars import buttons
from listbuilder.tui.pane import Pane, flagged, price_text
from listbuilder.tui.row import MARKS, Row, heading
from listbuilder.validator import Fielded

if TYPE_CHECKING:
    from listbuilder.tui.editor import Editor

_BUTTONS = {"↑": "move(-1)", "↓": "move(1)", "Duplicate": "duplicate", "Delete": "remove_unit"}


class ListPane(Pane):
    CLICK_CHOOSES = False
    SHADES_CURSOR = True

    def __init__(self, editor: "Editor") -> None:
        super().__init__(editor, "list")
        self.border_title, self.border_subtitle = "List", buttons(_BUTTONS)

    def update(self, key: object = None) -> None:
        report = self.editor.report
        rows = [self._unit_row(index, unit) for index, unit in enumerate(report.units)]
        rows += self._line_rows("unread", "Not understood") + self._line_rows("skipped", "Skipped")
        is_on_line = self.current and isinstance(self.current.key, tuple) and key is None
        empty = Row("No units yet. Pick one from the catalog, or press / and type its name.", tone="quiet")
        self.show(rows or [empty], None if is_on_line else key or self.editor.document.selected)

    def cursor_moved(self) -> None:
        if self.current and isinstance(self.current.key, int):
            self.editor.select(self.current.key)

    def _unit_row(self, index: int, unit: Fielded) -> Row:
        editor, language = self.editor, self.editor.report.language
        kind, total = unit.kind_name(language), unit.count * unit.totals[editor.report.catalog.resource.id]
        parts = [
            kind if unit.selection.name not in (None, kind) else "",
            f"{unit.size} models" if unit.size > 1 else "",
            *(_loadout(option, language) for option in unit.options if not option.is_implied),
            *(f"→ {name}" for name in unit.selection.links.values() if name),
        ]
        row = Row(
            times(unit.count, unit.selection.name or kind),
            index,
            tone="strong",
            value=price_text(total) + ("" if unit.is_priced else "?"),
            detail=", ".join(filter(None, parts)),
            hint="Enter edits it, + and - count it, d duplicates it, delete removes it.",
            choose=editor.unit_pane.focus_now,
            step=partial(editor.step_count, unit),
            remove=editor.action_remove_unit,
            is_stray=unit.entry is None,
        )
        return flagged(row, editor.problems_at.get(unit.address, []))

    def _line_rows(self, kind: LineKind, title: str) -> list[Row]:
        roster, rows = self.editor.report.roster, []
        for index, line in enumerate(getattr(roster, kind)):
            problems: list[Problem] = self.editor.problems_at.get((kind, index), [])
            severity = problems[0].severity if problems else "warning"
            row = Row(line, (kind, index), mark=MARKS[severity], mark_tone=severity, is_stray=True)
            row.hint = f"{problems[0].message}. " if problems else ""
            row.hint += "Put what it means into the list, then delete it."
            row.remove = partial(self._remove_line, kind, index)
            rows.append(row)
        return [heading(title), *rows] if rows else []

    def _remove_line(self, kind: LineKind, index: int) -> None:
        self.editor.apply(without_line(self.editor.report.roster, kind, index))


def _loadout(option: Fielded, language: str | None) -> str:
    inner = ", ".join(_loadout(nested, language) for nested in option.options if not nested.is_implied)
    return times(option.count, option.selection.name or option.kind_name(language)) + (inner and f" ({inner})")
