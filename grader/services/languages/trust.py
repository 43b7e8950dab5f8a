"""Whether a course's teachers have borne the grader out in a language. It is worked out, and never stored."""

from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce

from grader.engine.languages import BETTER_KNOWN, ENGLISH, MIXED
from grader.engine.reasons import Code
from grader.language_trust import Comparison, Trust, trust_after
from grader.models import Assignment, Course, Decision, Item, User
from grader.services.languages.regrading import grade_again, graded_with, open_answers, warned_of
from grader.services.memory.sources import teachers_of

MOST_MARKS = 2000  # The latest, so that grading takes no longer with each year of classes.


def is_untried(language: str) -> bool:
    return language not in ("", ENGLISH, MIXED, *BETTER_KNOWN)


def of_teachers(teachers: QuerySet[User], language: str) -> Trust:
    """By their marks in any course."""
    return trust_after(_comparisons(teachers, language)) if is_untried(language) else Trust()


def of_item(item: Item, language: str) -> Trust:
    return of_teachers(teachers_of(item), language)


def of_assignment(assignment: Assignment) -> dict[str, Trust]:
    """By language, for the untried ones in which the model has read some of its answers."""
    by_language = {}
    for item in assignment.items.filter(is_dropped=False).select_related("rubric", "assignment"):
        language = item.rubric.language
        if is_untried(language) and language not in by_language:
            was_read = graded_with(read_in=language, chances__isnull=False)
            if item.responses.filter(was_read).exists():
                by_language[language] = of_item(item, language)
    return by_language


def follow_marks_on(item: Item) -> None:
    """After a mark is given or taken back there, which counts in every course of its teacher."""
    if is_untried(item.rubric.language):
        markers = Decision.objects.filter(response__item=item).values("teacher")
        courses = Course.objects.filter(members__in=markers)
        follow(Item.objects.filter(assignment__course__in=courses))


def follow(items: QuerySet[Item]) -> None:
    """Has their undecided answers graded again, where trust is no longer what it was at their grading."""
    on_trust = graded_with(is_language_trusted=True)
    flagged = warned_of(Code.UNTRIED_LANGUAGE)
    answers = open_answers().filter(item__in=items)
    at_stake = Item.objects.filter(pk__in=answers.filter(on_trust | flagged).values("item"))
    known: dict[tuple[int, str], Trust] = {}
    for item in at_stake.select_related("rubric", "assignment").order_by("pk"):
        key = (item.assignment.course_id, item.rubric.language)
        if key not in known:
            known[key] = of_item(item, item.rubric.language)
        grade_again(answers.filter(flagged if known[key].is_earned else on_trust, item=item))


def _comparisons(teachers: QuerySet[User], language: str) -> list[Comparison]:
    """One for each distinct answer and each key press, the oldest first."""
    marks = Decision.objects.filter(
        Q(suggestion__tests_language=True, suggestion__read_in=language)
        | Q(suggestion__base__tests_language=True, suggestion__base__read_in=language),
        teacher__in=teachers,
        undone_at=None,
        rescaled_from=None,  # A change of points is no opinion.
        rubric__points=F("suggestion__reference__rubric__points"),
        response__decision__is_excused=False,
        response__is_current=True,
        response__is_alone=False,
        is_excused=False,
    )
    # A learned or remembered suggestion owes something to the teacher, so it is the grader's own that counts.
    own_score = Coalesce("suggestion__base__score", "suggestion__score")
    rows = marks.order_by("-pk").values_list(
        "response__item__question", "response__duplicate_key", "act", "score", own_score
    )
    seen = set()
    by_act: dict[object, Comparison] = {}
    for question_id, duplicate_key, act, score, suggested in rows[:MOST_MARKS]:
        if (question_id, duplicate_key) in seen:  # The latest mark for an answer is the teacher's last word.
            continue
        seen.add((question_id, duplicate_key))
        # Confirming a screenful at once is one look, and agrees only if all of it does.
        if act not in by_act or score != suggested:
            by_act[act] = Comparison(question_id, score == suggested)
    return list(reversed(by_act.values()))
