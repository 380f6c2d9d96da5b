"""Stage 1: cuts a text into `lines` of `tokens`.

The `vocabulary` finds the catalog's names and the words of words.toml. `layouts` recognises other builders' text by the
shapes in layouts.toml. `likeness` says how much the words that are left look like a part of the army, and
`courtesies` whether they are only a greeting.
"""
