"""The grader: decompose a reference into facets, recognise each in an answer, aggregate.

`grading.Engine` is the way in. `rubric`, `results`, `aggregate.scoring` and `aggregate.mechanisms` load no
language library, so pages may import them. For that, the packages' `__init__` files must load none either.
"""
