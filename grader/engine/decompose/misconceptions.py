"""A misconception is looked for as if it were the reference of a question of its own."""

from grader.engine.rubric import Question, Reference


def misconception_questions(question: Question) -> list[Question]:
    return [
        Question(
            question.id, question.text, (Reference(misconception.statement),), language=question.language
        )
        for misconception in question.misconceptions
    ]
