"""The calibrated mechanism: a learned combination of the four modules and of whole-answer evidence.

`features` and `point_features` describe an answer in numbers, `weights` turns them into chances, and
`length_correction` adjusts those. `labelling` picks the labels, `score_chances` says how likely their
score is, `highlight` finds their evidence and `doubts` says why a teacher should look. `mechanism` runs these
steps for a model answer.
"""
