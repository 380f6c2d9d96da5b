"""Text lists for BattleScribe data.

Such data has names with numbers, commas and brackets in them, and far too many for one vocabulary. So a line is cut by
the names that its unit can hold, and not into tokens. `reader` runs these stages:

1. `outline` says what each line is, with the help of `header` and `forces`. It cuts a unit's lines into `items`,
   and looks for units in `free_text`.
2. `placing` finds the entry that each item `names`, and turns totals into numbers for each copy.
3. `namesakes` chooses among the entries that share a name in one place.
4. `completing` adds the parts that a text leaves out and the data leaves no choice about. `loose_options` finds
   the model that holds an option which is given for the whole unit.

`writer` writes text that reads back as the same army.
"""
