"""Taking a question's amendments out: its quotations, and its extra points.

The modules read an answer against all of a reference at once, so one more wording would shift every answer's
chances a little. They are given the question without its amendments, which `aggregate.amendments` applies.
"""

from dataclasses import replace

from grader.engine.quotations import quoted_in, without_quotations
from grader.engine.rubric import Point, Question, Reference


def unamended(question: Question) -> Question:
    references = []
    for reference in question.references:
        ids = {point.id for point in reference.main_points}
        points = tuple(_unamended_point(point, ids) for point in reference.main_points)
        references.append(replace(reference, facets=points, rejects=without_quotations(reference.rejects)))
    return replace(question, references=tuple(references))


def extra_questions(question: Question) -> dict[Point, Question]:
    """An extra point is looked for as if it were the whole scheme of a question of its own."""
    questions = {}
    for reference in question.references:
        for point in reference.extra_points:
            statement = point.wordings[0]
            alone = replace(point, statement=statement, w1="", w2="", group="", span=None, extra=False)
            scheme = Reference(statement, (_unamended_point(alone, set()),), in_marks=True)
            questions[point] = Question(
                question.id, question.text, (scheme,), points=point.weight, language=question.language
            )
    return questions


def amending_words(question: Question) -> list[str]:
    """Every quotation, and the wordings of the extra points."""
    words = []
    for reference in question.references:
        words += quoted_in(reference.rejects)
        for point in reference.facets:
            words += quoted_in([*point.alternatives, *point.rejects])
        for point in reference.extra_points:
            words.append(point.wordings[0])
    return words


def _unamended_point(point: Point, other_ids: set[str]) -> Point:
    return replace(
        point,
        alternatives=without_quotations(point.alternatives),
        rejects=without_quotations(point.rejects),
        depends_on=tuple(other for other in point.depends_on if other in other_ids),
        implied_by=point.implied_by if point.implied_by in other_ids else "",
    )
