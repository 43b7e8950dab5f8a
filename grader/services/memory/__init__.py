"""Remembering teachers' marks from one class to the next. It keeps no copy: it reads the decisions in force.

`sources` says which marks count for an item, and `recall` finds those on the same answer. `carrying` puts one
on the item's version of the question, as far as `standing` lets it, and `comments` brings its comment along.
`updates` has a worker look again when any of that changes. Answers that are only similar are the business of
`work.lessons`.
"""
