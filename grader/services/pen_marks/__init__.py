"""Marks that a teacher gave in pen and types into a grid. They have no answer, so each is a `MakeUp`.

`questions` adds questions that have only their points, `saving` stores the cells that changed,
and `pasting` works out where a block from a spreadsheet would go, with the students that `row_owners` finds.
"""
