"""The steps of erasing a student, which `privacy.erase` runs.

`waiting_files` deletes the uploads that name the student, `rows` deletes what the tables hold, and
`leftovers` clears the files of the data folder. `recognising` finds the student again in a backup.
"""
