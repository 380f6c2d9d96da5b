"""Lists as text, as people type and paste them. docs/text-lists.md gives the forms.

Reading goes from `lines` (decoration) through `tokens` and `figures` to `outline` (what each line is, and what it
stands under) and `grammar` (one unit's line). `amounts` and `settling` then ask `check` what the numbers mean.
"""

from listbuilder.formats.text.blank import blank_list
from listbuilder.formats.text.courtesy import is_courtesy
from listbuilder.formats.text.reader import read_text
from listbuilder.formats.text.readings import LineReading, readings
from listbuilder.formats.text.writer import write_text

__all__ = ["LineReading", "blank_list", "is_courtesy", "read_text", "readings", "write_text"]
