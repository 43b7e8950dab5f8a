"""Step 3: from what was recognised in an answer to its labels, score, confidence and flags.

`aggregator` puts a grade together, by the `best_reference`. A model answer's facets are labelled by one of
the paper's `mechanisms` or by the `calibrated` one. A mark scheme's points are labelled in `schemes`, from
the judges' findings and the `prose_findings`. Either may then have `amendments`. `scoring` turns labels into
a verdict and a score, `misconceptions` takes marks off, and `answer_flags`, `language_flags` and
`rubric_flags` give reasons for review. `learning` revises grades from a teacher's marks.
"""
