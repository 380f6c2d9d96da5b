"""Stage 3: settles whether each number is a count, a size or a price.

`roles` lists the readings of a line's numbers, and `choosing` picks one by `pricing` them. `settling` does so for the
whole list.
"""
