"""Bringing files in: all of a file, or nothing of it.

A file waits in `staging`. `answers`, `rosters` or `banks` prepares a `plan` of what it would change, which
the teacher sees. Carrying it out writes a `journal` and the `student_details`, which `undoing` reverses.
A file of answers is matched by `answer_planning`, and compared with what is stored by `answer_changes`.
"""
