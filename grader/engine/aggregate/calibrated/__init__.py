"""The calibrated mechanism: a learned combination of the four modules and of whole-answer evidence.

`features` describes an answer in numbers, `weights` turns them into chances, `labelling` picks the facet
labels, `highlight` finds their evidence and `doubts` says why a teacher should look. `mechanism` runs them.
"""
