"""Each module has a `rows()` that lists its rows of the table, and is named in run.py."""
