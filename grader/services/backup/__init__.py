"""Backups. One is a ZIP of a manifest and an SQLite copy of the data, whichever database it came from.

`saving` writes one and `restoring` reads one. Both move rows with `tables`, and ZIP files with `archives`.
`preserved_data` keeps a restore from undoing erasures and ended access, and `sequences` from reusing an id.
"""

FORMAT = 1
MANIFEST = "manifest.json"
DATABASE = "data.sqlite3"
