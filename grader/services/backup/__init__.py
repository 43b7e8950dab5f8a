"""Backups. One is a ZIP of a manifest and an SQLite copy of the data, whichever database it came from.

`saving` writes one and `restoring` reads one. Both move rows with `tables`, and ZIP files with `archives`.
`carrying` keeps a restore from undoing erasures and ended access, and `numbers` from using a number twice.
"""

FORMAT = 1
MANIFEST, DATABASE = "manifest.json", "data.sqlite3"
