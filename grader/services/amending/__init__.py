"""Changing a scheme from a student's answer.

`amendments` says what a teacher's choice does to the question, and `pending` takes it through `edits` like
any other change. `offers` suggests words to choose for, from the `shared_phrases` of a class.
"""
