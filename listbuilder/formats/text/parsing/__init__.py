"""Stage 2: says what each line is, and makes drafts of the units. Numbers are only collected here.

`outline` hands each line to `header`, `export_lines`, `tables`, `forces` or `grammar`. The grammar reads a unit's line
into its `subject`, its options, its `properties` and its `mentions` of what the unit has anyway.
"""
