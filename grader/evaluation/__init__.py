"""Measuring the engine, for `grader evaluate` and for training.

`corpus` reads SemEval-2013, and `tables` sets the results beside the paper's. `agreement`, `plot` and
`stress` look closer at the calibrated mechanism. `cases` and `schemes` grade an `answer_set` whose outcomes
are known. `simulated_teacher` stands in for review. `metrics` and `typos` are tools for them all.
"""
