"""Stage 4: compares all else that the text says with the army that was read.

`mentions` compares gear and stats, and `totals` compares sums. `leftovers` judges the lines that nothing understood.
"""
