"""The judges of marking points, each behind `protocol.Judge`.

`kinds` tells a point's kind from its wording, with `question_cues` and `options`, and `registry` has the
judge of each kind. A judge is a file, or a folder where it needs more. `exact` and `phrasing` have what they
share. `prose_rules` may overrule the modules on a point in prose, and `other_words` the judge of terms.
`glossed` puts a judge to work in another language.
"""
