"""The steps of erasing a student, which `privacy.erase` runs.

`staged_files` deletes the uploads that name the student, `rows` deletes what the tables hold, and
`data_folder` clears the files of the data folder. `checksums` finds the student again in a backup.
"""
