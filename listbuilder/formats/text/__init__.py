"""Lists as text, as people type and paste them. docs/text-lists.md gives the forms.

Reading follows two rules. Every word and number gets one role, or becomes a problem. Where the catalog and the stated
prices leave readings that give different armies, the line becomes a question. `reader` runs these stages:

1. `lines` cuts the text into lines of `tokens`, with the help of the `vocabulary` and of other builders' `layouts`.
2. `outline` says what each line is. It hands a line to `header`, `export_lines`, `tables`, `forces` or `grammar`, which
   makes `drafts` of units from the line's `subject`, options and `properties`.
3. `amounts` settles what each number means: `roles` lists the readings, and `choosing` picks one by `pricing` them.
4. `mentions` and `totals` compare what else the text says with what `check` finds.
5. `leftovers` judges the remaining lines by their `likeness` to a part of the army.

`writer` and `blank` write text, and `readings` tells a player how each line was read. `data` reads and
writes the lists of BattleScribe data.
"""

from listbuilder.formats.text.blank import blank_list
from listbuilder.formats.text.likeness import is_courtesy
from listbuilder.formats.text.reader import read_text
from listbuilder.formats.text.readings import LineReading, readings
from listbuilder.formats.text.writer import write_text

__all__ = ["LineReading", "blank_list", "is_courtesy", "read_text", "readings", "write_text"]
