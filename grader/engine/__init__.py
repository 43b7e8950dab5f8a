"""The grader: decompose a reference into facets, recognise each in an answer, aggregate.

"The paper", here and in `evaluation`, is Levy, Zesch, Dagan and Gurevych (2013), "Recognizing Partial Textual
Entailment". docs/method.md says what is taken from it and what is added.

`grading.Engine` is the way in. `rubric`, `results`, `aggregate.scoring` and `aggregate.mechanisms` load no
language library, so pages may import them. For that, the packages' `__init__` files must load none either.
"""
