"""Wording that depends on several facts. `template_library.py` offers it to the templates."""

from collections.abc import Iterable
from decimal import Decimal

from django.utils.dateformat import format as date_format
from django.utils.timezone import localtime
from django.utils.translation import ngettext

from grader.engine import rubric
from grader.engine.fields import plain_number
from grader.engine.languages import language_name
from grader.formats.gradebooks import Display, GradeColumn
from grader.formats.responses import FileContents
from grader.formats.students import FileStudent
from grader.models import Course, Decision, Question, Response, Student, Upload, User
from grader.services.importing.answer_planning import AnswersImport
from grader.services.reports.insight import Requirement
from grader.services.review.spot_check import SpotChecks
from grader.translation import with_local_decimal_mark


def counted(amount: int | Decimal, words: str) -> str:
    """Takes a noun with a regular plural ("answer"), or both forms ("answer is,answers are")."""
    singular, _, plural = words.partition(",")
    number = plain_number(Decimal(amount))
    if amount == 1:
        return f"{number} {singular}"
    return f"{number} {plural or singular + 's'}"


def name_and_key(student: Student | FileStudent) -> str:
    if student.name and student.name != student.key:
        return f"{student.name} ({student.key})"
    return student.key


def in_points(amount: Decimal) -> str:
    count = 1 if amount == 1 else 2
    number = with_local_decimal_mark(plain_number(amount))
    return ngettext("{number} point", "{number} points", count).format(number=number)


def numbers(requirements: Iterable[Requirement]) -> str:
    named = []
    for requirement in requirements:
        is_choice = len(requirement.ideas) > 1
        named.append(f"enough of {requirement.number}" if is_choice else requirement.number)
    return "; ".join(named)


def teachers(course: Course) -> str:
    names = []
    for teacher in course.members.all():
        has_left = not teacher.is_active or not teacher.is_teacher
        names.append(f"{teacher} (has left)" if has_left else str(teacher))
    return ", ".join(names) or "Nobody yet"


def whose(question: Question, user: User) -> str:
    if not question.owner:
        return "The school's"
    owner = "Yours" if question.owner == user else f"{question.owner}'s"
    sharing = "shared" if question.is_shared else "private"
    return f"{owner}, {sharing}"


def scoring_summary(question: rubric.Question) -> str:
    worth = counted(question.points, "point")
    if question.scoring == "all":
        worth += ", all or nothing"
    elif question.scoring == "any":
        worth += f", for any {question.needed} of the key ideas"
    parts = [worth]
    if question.contradiction_cost:
        parts.append(f"{plain_number(question.contradiction_cost)} off for a contradiction")
    if question.rounding:
        parts.append(f"rounded to the nearest {plain_number(question.rounding)}")
    if question.by_hand:
        parts.append("marked by hand")
    if question.language:
        parts.append(f"in {language_name(question.language)}")
    return " · ".join(parts)


def decision_summary(decision: Decision, response: Response) -> str:
    """A line in the history of `response`, which covers the student's earlier answers too."""
    if decision.is_excused:
        parts = [f"{decision.teacher} excused it"]
    else:
        verb = "set" if decision.is_override else "gave"
        parts = [f"{decision.teacher} {verb} {plain_number(decision.score)}"]
    if decision.is_by_group:
        parts.append("with its group")
    if decision.response_id != response.pk:
        parts.append("for an earlier answer")
    if hasattr(decision, "rescaled_from"):
        parts.append(_rescaling_summary(decision))
    return ", ".join(parts)


def _rescaling_summary(decision: Decision) -> str:
    rescaling = decision.rescaled_from
    verb = "scaled" if rescaling.is_proportional else "kept"
    before = f"{plain_number(rescaling.before.score)} of {plain_number(rescaling.before.rubric.points)}"
    change = f"{rescaling.teacher or 'someone'} made it out of {plain_number(decision.rubric.points)}"
    day = date_format(localtime(rescaling.created_at), "j M Y")
    return f"{verb} from {before} when {change} on {day}"


def assurance(spot_checks: SpotChecks) -> str:
    """How far the marks that the teacher has not seen can be trusted."""
    estimate = spot_checks.estimate
    kind = "unflagged" if spot_checks.has_flagged else "unreviewed"
    if not estimate.checked:
        marks = counted(spot_checks.suggested, f"{kind} mark has,{kind} marks have")
        return f"The {marks} not been checked against yours yet."
    if spot_checks.suggested == 1:
        verb = "differ from" if estimate.about else "equal"
        return f"The one {kind} mark is likely to {verb} yours."
    marks = f"{spot_checks.suggested} {kind} marks"
    if not estimate.about:
        return f"Probably none of the {marks} differs from yours, at most {estimate.at_most}."
    verb = "is" if estimate.about == 1 else "are"
    likely = f"About {estimate.about} of the {marks} {verb} likely to differ from yours"
    return f"{likely}, at most {estimate.at_most}."


def file_summary(file: FileContents, written: int, auto_marked: int) -> str:
    parts = [counted(len(file.students), "student"), counted(written, "written question")]
    if auto_marked:
        parts.append(f"{auto_marked} auto-marked")
    if file.repeat_attempts:
        parts.append(counted(file.repeat_attempts, "repeat attempt"))
    if file.unfinished_attempts:
        parts.append(counted(file.unfinished_attempts, "unfinished attempt"))
    if file.without_submission:
        parts.append(f"{len(file.without_submission)} without a submission")
    return ", ".join(parts)


def points_summary(planned: AnswersImport, file: FileContents) -> str:
    if not planned.total:
        return ""
    summary = f"{counted(planned.total, 'point')} in all"
    if planned.auto_points:
        summary += f", {plain_number(planned.auto_points)} of them auto-marked"
    if file.full_marks and file.full_marks != planned.total:
        summary += f". The file has the quiz out of {plain_number(file.full_marks)}."
    return summary


def column_summary(column: GradeColumn) -> str:
    parts = [column.title]
    if column.display is not Display.POINTS:
        parts.append(f"as a {column.display}")
    elif column.points:
        parts.append(f"out of {plain_number(column.points)}")
    if column.graded:
        parts.append(f"{column.graded} graded")
    return ", ".join(parts)


def undo_question(upload: Upload) -> str:
    if upload.kind == Upload.Kind.ROSTER:
        return "Take out what this class list added, and put back the names and sections that it changed?"
    if upload.kind == Upload.Kind.QUESTIONS:
        return "Take out the questions that this file added, and put back those that it changed?"
    return "Undo this? Marks that you gave return if you upload the same answers again."


def new_links_question(course: Course) -> str:
    return (
        f"Make new links for {course}? The present ones stop working, and its teachers hand out the new ones."
    )


def archive_question(course: Course) -> str:
    return (
        f"Archive {course}? It can still be read and exported, but nothing in it changes, "
        "and students' links stop working."
    )


def erase_question(student: Student) -> str:
    return (
        f"Erase {student} from {student.course}, with every answer and mark, and from the backups in the "
        "data folder? A file that names the student and has not been imported yet is deleted too. "
        "This cannot be undone."
    )
