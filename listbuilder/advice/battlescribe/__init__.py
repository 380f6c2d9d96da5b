"""`fix` and `complete` for BattleScribe data, where no unit can be priced or judged apart from its list.

So the search cannot list every fix, or prove one the best. A search takes one problem at a time (mending.py), tries the
editor's own edits that may clear it (moves.py, led by clues.py), and at the end compares the two lists (changes.py).
"""
