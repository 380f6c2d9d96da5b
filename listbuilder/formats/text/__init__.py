"""Lists as text, as people type and paste them. docs/text-lists.md gives the forms.

Reading follows two rules. Every word and number gets one role, or becomes a problem. Where the catalog and the stated
prices leave readings that give different armies, the line becomes a question. `reader` runs four stages:

1. `scanning` cuts the text into lines of tokens.
2. `parsing` says what each line is, and makes `drafts` of the units.
3. `amounts` settles whether each number is a count, a size or a price.
4. `review` compares all else that the text says with the army, and judges the lines that are left.

`games` finds the catalog that a text names, and `source` adds to the list what became of each line. `writing` writes
text. For BattleScribe data, `battlescribe` takes the place of all but the first stage.
"""

from listbuilder.formats.text.reader import read_text
from listbuilder.formats.text.scanning.likeness import is_courtesy
from listbuilder.formats.text.source import courtesy_warning
from listbuilder.formats.text.writing.blank import blank_list
from listbuilder.formats.text.writing.readings import LineReading, readings
from listbuilder.formats.text.writing.writer import write_text

__all__ = ["LineReading", "blank_list", "courtesy_warning", "is_courtesy", "read_text", "readings", "write_text"]
