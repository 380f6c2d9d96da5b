"""Lists as text, as people type and paste them. docs/text-lists.md gives the forms.

Reading follows two rules. Every word and number gets one role, or becomes a problem. Where the catalog and the stated
prices leave readings that give different armies, the line becomes a question. `reader` runs these stages:

1. `lines` cuts the text into lines of `tokens`, with the help of the `vocabulary` and of other builders' `layouts`.
2. `outline` says what each line is. It hands a line to `header`, `tables` or `grammar`, which makes `drafts` of units.
3. `amounts` chooses what each number means, and `pricing` asks `check` for the true prices.
4. `leftovers` judges the remaining lines by their `likeness` to a part of the army.
"""

from listbuilder.formats.text.blank import blank_list
from listbuilder.formats.text.likeness import is_courtesy
from listbuilder.formats.text.reader import read_text
from listbuilder.formats.text.readings import LineReading, readings
from listbuilder.formats.text.writer import write_text

__all__ = ["LineReading", "blank_list", "is_courtesy", "read_text", "readings", "write_text"]
