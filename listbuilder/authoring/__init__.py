"""Tools for reading and writing catalogs, one for each `catalog` command.

`show` is overview.py, with prices.py; `new` is new_catalog.py; `lint` is lint/; `test` is testing.py; `diff` is
diffing.py; `schema` is schemas.py; and `add` and `remove` are installing.py. battlescribe/ does the same for such data.
"""
