from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content

from listbuilder.tui.bars import Bar
from listbuilder.tui.dialogs import Popup
from listbuilder.tui.keys import ANYWHERE, EDITING, MOVING, pressed
from listbuilder.tui.row import MARKS, NEVER

_MARKS = (
    (MARKS["error"], "Breaks a rule, or would; the hint line says which"),
    (MARKS["warning"], "Gets a warning, or would; the list stays legal"),
    (NEVER, "No legal list can hold it at this limit"),
)


class Help(Popup):
    BINDINGS = pressed(cancel="question_mark,q,enter")
    BUTTONS = (("esc", "Close", "cancel"),)

    def __init__(self) -> None:
        super().__init__("Help")

    def body(self) -> ComposeResult:
        sections = {
            "Moving about; a click works too": MOVING,
            "Marks": _MARKS,
            "The list": [(command.key, command.help) for command in EDITING if command.keys],
            "Anywhere": [(command.key, command.help) for command in ANYWHERE],
        }
        lines = [Content("Press /, type a unit's name and press enter. Pick its options, then ctrl+e to print.")]
        for title, rows in sections.items():
            lines.append(Content.styled(f"\n{title}", "bold $primary"))
            lines += [Content.assemble((f"{key:<16}", "bold $accent"), text) for key, text in rows]
        with VerticalScroll(id="fields"):
            yield Bar(content=Content("\n").join(lines))
