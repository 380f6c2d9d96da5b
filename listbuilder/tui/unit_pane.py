"""The selected unit: its size, stats, options, links, name and notes."""

from typing import TYPE_CHECKING

from listbuilder.problems import Address
from listbuilder.tui.pane import Pane
from listbuilder.tui.row import Row
from listbuilder.tui.unit_rows import UnitRows

if TYPE_CHECKING:
    from listbuilder.tui.editor import Editor


class UnitPane(Pane):
    def __init__(self, editor: "Editor") -> None:
        super().__init__(editor, "unit")
        self._shown: object = None
        self._keys: dict[Address, object] = {}

    def update(self) -> None:
        unit = self.editor.document.unit
        if unit is None:
            self._shown, self._keys = None, {}
            self.show([Row("The selected unit's size and options appear here.", tone="quiet")])
            self.set_title("Unit")
            return
        builder, shown = UnitRows(self.editor), (unit.address, unit.entry)
        self.show(list(builder.of_unit(unit)), from_top=shown != self._shown)
        self._shown, self._keys = shown, builder.keys
        self.set_title(unit.selection.name or unit.kind_name(self.editor.report.language))

    def go_to(self, address: Address) -> None:
        """Puts the cursor on the row that is nearest to a problem's place."""
        places = (address[:length] for length in range(len(address), 1, -1))
        self.show(self.rows, next((self._keys[place] for place in places if place in self._keys), None))
