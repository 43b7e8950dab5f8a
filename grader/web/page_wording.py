"""Wording that depends on several facts. `template_library.py` offers it to the templates."""

from collections.abc import Iterable, Sequence

from django.utils.dateformat import format as date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext, ngettext

from grader.engine import rubric
from grader.engine.fields import local_number
from grader.engine.languages import language_name
from grader.formats.gradebooks import Display, GradeColumn
from grader.formats.responses import FileContents
from grader.formats.students import FileStudent
from grader.models import Course, Decision, Question, Response, Student, Upload, User
from grader.services.importing.answer_planning import AnswersImport
from grader.services.reports.gradebook import GradebookRow
from grader.services.reports.insight import Requirement
from grader.services.review.spot_check import SpotChecks
from grader.web.feedback_wording import in_points


def name_and_key(student: Student | FileStudent) -> str:
    if student.name and student.name != student.key:
        return f"{student.name} ({student.key})"
    return student.key


def joined_by_and(names: Sequence[object]) -> str:
    conjunction = gettext("and")
    return f" {conjunction} ".join(map(str, names))


def total_note(row: GradebookRow) -> str:
    return ", ".join(gettext(note) for note in row.notes)


def numbers(requirements: Iterable[Requirement]) -> str:
    named = []
    for requirement in requirements:
        if len(requirement.ideas) > 1:
            named.append(gettext("enough of {ideas}").format(ideas=requirement.number))
        else:
            named.append(requirement.number)
    return "; ".join(named)


def teachers(course: Course) -> str:
    names = []
    for teacher in course.members.all():
        has_left = not teacher.is_active or not teacher.is_teacher
        names.append(gettext("{teacher} (has left)").format(teacher=teacher) if has_left else str(teacher))
    return ", ".join(names) or gettext("Nobody yet")


def whose(question: Question, user: User) -> str:
    if not question.owner:
        return gettext("The school's")
    if question.owner == user:
        return gettext("Yours, shared") if question.is_shared else gettext("Yours, private")
    wording = gettext("{owner}'s, shared") if question.is_shared else gettext("{owner}'s, private")
    return wording.format(owner=question.owner)


def scoring_summary(question: rubric.Question) -> str:
    worth = in_points(question.points)
    if question.scoring == "all":
        worth = gettext("{worth}, all or nothing").format(worth=worth)
    elif question.scoring == "any":
        wording = gettext("{worth}, for any {number} of the key ideas")
        worth = wording.format(worth=worth, number=question.needed)
    parts = [worth]
    if question.contradiction_cost:
        cost = local_number(question.contradiction_cost)
        parts.append(gettext("{cost} off for a contradiction").format(cost=cost))
    if question.rounding:
        parts.append(gettext("rounded to the nearest {step}").format(step=local_number(question.rounding)))
    if question.by_hand:
        parts.append(gettext("marked by hand"))
    if question.language:
        parts.append(gettext("in {language}").format(language=language_name(question.language)))
    return " · ".join(parts)


def decision_summary(decision: Decision, response: Response) -> str:
    """A line in the history of `response`, which covers the student's earlier answers too."""
    if decision.is_excused:
        parts = [gettext("{teacher} excused it").format(teacher=decision.teacher)]
    else:
        wording = (
            gettext("{teacher} set {score}") if decision.is_override else gettext("{teacher} gave {score}")
        )
        parts = [wording.format(teacher=decision.teacher, score=local_number(decision.score))]
    if decision.is_by_group:
        parts.append(gettext("with its group"))
    if decision.response_id != response.pk:
        parts.append(gettext("for an earlier answer"))
    if hasattr(decision, "rescaled_from"):
        parts.append(_rescaling_summary(decision))
    return ", ".join(parts)


def _rescaling_summary(decision: Decision) -> str:
    rescaling = decision.rescaled_from
    if rescaling.is_proportional:
        wording = gettext("scaled from {score} of {before} when {teacher} made it out of {after} on {day}")
    else:
        wording = gettext("kept from {score} of {before} when {teacher} made it out of {after} on {day}")
    return wording.format(
        score=local_number(rescaling.before.score),
        before=local_number(rescaling.before.rubric.points),
        teacher=rescaling.teacher or gettext("someone"),
        after=local_number(decision.rubric.points),
        day=date_format(localtime(rescaling.created_at), gettext("j M Y")),
    )


def assurance(spot_checks: SpotChecks) -> str:
    """How far the marks that the teacher has not seen can be trusted."""
    wording = _of_unflagged(spot_checks) if spot_checks.has_flagged else _of_unreviewed(spot_checks)
    estimate = spot_checks.estimate
    return wording.format(number=spot_checks.suggested, about=estimate.about, at_most=estimate.at_most)


def _of_unflagged(spot_checks: SpotChecks) -> str:
    estimate = spot_checks.estimate
    if not estimate.checked:
        return ngettext(
            "The {number} unflagged mark has not been checked against yours yet.",
            "The {number} unflagged marks have not been checked against yours yet.",
            spot_checks.suggested,
        )
    if spot_checks.suggested == 1 and estimate.about:
        return gettext("The one unflagged mark is likely to differ from yours.")
    if spot_checks.suggested == 1:
        return gettext("The one unflagged mark is likely to equal yours.")
    if not estimate.about:
        return gettext("Probably none of the {number} unflagged marks differs from yours, at most {at_most}.")
    return ngettext(
        "About {about} of the {number} unflagged marks is likely to differ from yours, at most {at_most}.",
        "About {about} of the {number} unflagged marks are likely to differ from yours, at most {at_most}.",
        estimate.about,
    )


def _of_unreviewed(spot_checks: SpotChecks) -> str:
    estimate = spot_checks.estimate
    if not estimate.checked:
        return ngettext(
            "The {number} unreviewed mark has not been checked against yours yet.",
            "The {number} unreviewed marks have not been checked against yours yet.",
            spot_checks.suggested,
        )
    if spot_checks.suggested == 1 and estimate.about:
        return gettext("The one unreviewed mark is likely to differ from yours.")
    if spot_checks.suggested == 1:
        return gettext("The one unreviewed mark is likely to equal yours.")
    if not estimate.about:
        return gettext(
            "Probably none of the {number} unreviewed marks differs from yours, at most {at_most}."
        )
    return ngettext(
        "About {about} of the {number} unreviewed marks is likely to differ from yours, at most {at_most}.",
        "About {about} of the {number} unreviewed marks are likely to differ from yours, at most {at_most}.",
        estimate.about,
    )


def file_summary(file: FileContents, written: int, auto_marked: int) -> str:
    students = len(file.students)
    parts = [
        ngettext("{number} student", "{number} students", students).format(number=students),
        ngettext("{number} written question", "{number} written questions", written).format(number=written),
    ]
    if auto_marked:
        wording = ngettext("{number} auto-marked", "{number} auto-marked", auto_marked)
        parts.append(wording.format(number=auto_marked))
    if repeats := file.repeat_attempts:
        wording = ngettext("{number} repeat attempt", "{number} repeat attempts", repeats)
        parts.append(wording.format(number=repeats))
    if unfinished := file.unfinished_attempts:
        wording = ngettext("{number} unfinished attempt", "{number} unfinished attempts", unfinished)
        parts.append(wording.format(number=unfinished))
    if file.without_submission:
        parts.append(gettext("{number} without a submission").format(number=len(file.without_submission)))
    return ", ".join(parts)


def points_summary(planned: AnswersImport, file: FileContents) -> str:
    if not planned.total:
        return ""
    if planned.auto_points:
        wording = gettext("{worth} in all, {auto_marked} of them auto-marked")
        summary = wording.format(
            worth=in_points(planned.total), auto_marked=local_number(planned.auto_points)
        )
    else:
        summary = gettext("{worth} in all").format(worth=in_points(planned.total))
    if file.full_marks and file.full_marks != planned.total:
        in_file = gettext("The file has the quiz out of {maximum}.").format(
            maximum=local_number(file.full_marks)
        )
        return f"{summary}. {in_file}"
    return summary


def column_summary(column: GradeColumn) -> str:
    parts = [column.title]
    if column.display is Display.PERCENTAGE:
        parts.append(gettext("as a percentage"))
    elif column.display is Display.LETTER:
        parts.append(gettext("as a letter"))
    elif column.points:
        parts.append(gettext("out of {maximum}").format(maximum=local_number(column.points)))
    if column.graded:
        parts.append(gettext("{number} graded").format(number=column.graded))
    return ", ".join(parts)


def undo_question(upload: Upload) -> str:
    if upload.kind == Upload.Kind.ROSTER:
        return gettext(
            "Take out what this class list added, and put back the names and sections that it changed?"
        )
    if upload.kind == Upload.Kind.QUESTIONS:
        return gettext("Take out the questions that this file added, and put back those that it changed?")
    return gettext("Undo this? Marks that you gave return if you upload the same answers again.")


def new_links_question(course: Course) -> str:
    return gettext(
        "Make new links for {course}? The present ones stop working, and its teachers hand out the new ones."
    ).format(course=course)


def archive_question(course: Course) -> str:
    return gettext(
        "Archive {course}? It can still be read and exported, but nothing in it changes, "
        "and students' links stop working."
    ).format(course=course)


def erase_question(student: Student) -> str:
    return gettext(
        "Erase {student} from {course}, with every answer and mark, and from the backups in the "
        "data folder? A file that names the student and has not been imported yet is deleted too. "
        "This cannot be undone."
    ).format(student=student, course=student.course)
