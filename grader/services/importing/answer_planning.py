"""Working out what a file of answers would change in an assignment. Nothing is stored here."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import product

from grader.engine.fields import plain_number
from grader.errors import InputError
from grader.formats import responses as plain
from grader.formats.amounts import rounded
from grader.formats.responses import Answer, Doubt, Options, Responses, understand
from grader.formats.responses.earlier_marking import with_earlier_marking
from grader.formats.responses.other_questions import other_questions
from grader.formats.responses.values import DoubtError
from grader.models import Assignment, Item, Listing, MakeUp, Response, Student, Submission, User
from grader.services.importing import moving_answers, students
from grader.services.importing.attempt_order import StoredAttempts, set_aside
from grader.services.importing.choices import Remembered
from grader.services.importing.plan import Plan
from grader.services.importing.questions import Asked, QuestionMatcher
from grader.services.importing.students import PlacedRow, Placement
from grader.services.reports.auto_points import commonest
from grader.text import excerpt


@dataclass(frozen=True)
class Choices:
    """What the teacher settled on the check page. The rest is as it was understood."""

    students: Mapping[str, str] = field(default_factory=dict)  # By a query's subject.
    questions: Mapping[str, str] = field(default_factory=dict)  # By the file's text.
    keeps_points: Mapping[str, bool] = field(default_factory=dict)
    takes_older: bool = False  # Even where a student's later attempt is stored, or another was chosen.
    takes_key: bool = True  # The file's answer key, as the scheme of each new question.


@dataclass
class AnswersImport:
    assignment: Assignment
    options: Options
    placement: Placement
    file: Responses  # With one attempt for each student as placed.
    students: dict[str, Student]  # By the key that the file's answers have.
    scored_attempts: Sequence[plain.Submission]  # All of the file's, whoever they are given to.
    set_aside: set[str] = field(default_factory=set)  # Fingerprints of rows that a teacher chose against.
    graded_before: dict[str, Item] = field(default_factory=dict)  # By the file's text.
    doubt: Doubt | None = None
    asked: list[Asked] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)  # Those to store.
    outranked: set[str] = field(default_factory=set)  # Keys of students for whom the file is out of date.
    moves: list[tuple[Submission, PlacedRow]] = field(default_factory=list)  # Stored rows that change hands.
    withdrawn: list[Response] = field(default_factory=list)  # Of an attempt that another now replaces.
    plan: Plan = field(default_factory=Plan)

    @property
    def items(self) -> dict[str, Item]:
        """The file's questions that the assignment has already, by their text."""
        return {one.in_file.text: one.item for one in self.asked if one.item}

    @property
    def auto_points(self) -> Decimal:
        graded = {one.in_file.text for one in self.asked if one.is_graded}
        return commonest(share.possible for share in other_questions(self.file, graded).shares.values())

    @property
    def total(self) -> Decimal | None:
        """What most students' questions add up to. None while a scheme has yet to give one its points."""
        points = {one.in_file.text: one.points for one in self.asked if one.is_graded}
        if not all(points.values()):
            return None
        if self.file.is_homemade:
            return sum(filter(None, points.values()), self.auto_points)
        sums: dict[str, Decimal] = defaultdict(Decimal)
        for answer in self.file.answers:
            sums[answer.student] += points.get(answer.question) or 0
        return commonest(sums.values()) + self.auto_points

    def check_settled(self) -> None:
        if self.doubt:
            raise InputError(self.doubt.message)
        for one in self.asked:
            if not one.choice:
                raise InputError(f"say which question {excerpt(one.in_file.text)} is.")
        if not any(one.is_graded for one in self.asked):
            raise InputError("no question is chosen to be graded.")
        self.placement.check_settled()


def prepare(
    assignment: Assignment,
    data: bytes,
    options: Options,
    file: Responses,
    choices: Choices,
    user: User | None,
) -> AnswersImport:
    """`file` is the `data` as read with those options."""
    remembered = Remembered.of(assignment)
    placement = students.place(
        assignment, file.students, choices.students, file.submissions, remembered.left_out
    )
    owners = {row.listed.key: row.student for row in placement.rows if row.student}
    file = with_earlier_marking(file, remembered.auto_marking)
    job = AnswersImport(assignment, options, placement, file, owners, file.submissions)
    if not choices.takes_older:
        stored = set_aside(assignment)
        for row in placement.rows:
            if row.student and (row.student.pk, row.fingerprint) in stored:
                job.set_aside.add(row.fingerprint)
    try:
        if job.set_aside or _is_regrouped(placement):
            _read_regrouped(job, data)
            job.file = with_earlier_marking(job.file, remembered.auto_marking)
    except DoubtError as error:
        job.doubt = error.doubt
    matcher = QuestionMatcher(assignment, user, remembered)
    job.asked = matcher.match(job.file, job.students, choices.questions, choices.keeps_points)
    job.graded_before = _graded_before(job)
    for one in job.asked:
        one.takes_key = choices.takes_key and one.has_key and (user is None or user.can_author)
    try:
        _compare_with_stored(job, choices.takes_older)
    except DoubtError as error:
        job.doubt = error.doubt
    return job


def _graded_before(job: AnswersImport) -> dict[str, Item]:
    """A written question from an earlier upload is not auto-marked just because this one leaves it out."""
    own = {item.question_id: item for item in job.assignment.items.all()}
    found = {}
    for one in job.asked:
        for question in one.candidates:
            if question.pk in own and not one.is_reworded:
                found[one.in_file.text] = own[question.pk]
    return found


def _is_regrouped(placement: Placement) -> bool:
    """Whether a student of the file has rows of several owners, or an owner has rows of several."""
    pairs = {(row.listed.key, row.student.key if row.student else None) for row in placement.rows}
    owners = [owner for _, owner in pairs if owner]
    return len({key for key, _ in pairs}) < len(pairs) or len(set(owners)) < len(owners)


def _read_regrouped(job: AnswersImport, data: bytes) -> None:
    owners: dict[int, str] = {}
    by_key = {}
    rows = job.placement.rows
    with_an_attempt = {
        row.student.key for row in rows if row.student and row.fingerprint not in job.set_aside
    }
    for row in rows:
        if row.student and not (row.fingerprint in job.set_aside and row.student.key in with_an_attempt):
            by_key[row.student.key] = row.student
            owners |= dict.fromkeys(row.submission.rows, row.student.key)
    reading = understand(data, replace(job.options, owners=owners))
    if reading.doubt:
        job.students = {}
        raise DoubtError(reading.doubt.topic, reading.doubt.message, reading.doubt.choices)
    job.file = reading.responses
    job.students = by_key


def _compare_with_stored(job: AnswersImport, takes_older: bool) -> None:
    stored = Response.objects.filter(item__assignment=job.assignment, is_current=True)
    current: dict[tuple[int, int], tuple[str | None, bool]] = {}
    for item_id, student_id, stored_text, decision in stored.values_list(
        "item", "student", "text", "decision"
    ):
        current[item_id, student_id] = (stored_text, decision is not None)
    fingerprints = {row.fingerprint for row in job.placement.rows}
    attempts = StoredAttempts(
        job.assignment, job.options, fingerprints, (one.submitted for one in job.file.answers)
    )
    graded = {one.in_file.text for one in job.asked if one.is_graded}
    items = job.items
    aside = [row for row in job.placement.rows if row.fingerprint in job.set_aside]
    rows_aside = {number for row in aside for number in row.submission.rows}
    added = 0
    changed = []
    older = set()
    resubmitted = _resubmitted_since(job)
    for answer in job.file.answers:
        student = job.students.get(answer.student)
        if student is None or answer.question not in graded:
            continue
        if answer.row in rows_aside:
            job.outranked.add(answer.student)
            continue
        item = items.get(answer.question)
        text, is_marked = current.get((item.pk, student.pk), (None, False)) if item else (None, False)
        is_older = (
            item is not None
            and not takes_older
            and (
                (answer.row, item.pk) in resubmitted
                or attempts.outrank(student.pk, item.pk, answer.submitted)
            )
        )
        if is_older:
            job.outranked.add(answer.student)
            older.add(answer.student)
            continue
        job.answers.append(answer)
        if text is None:
            added += 1
        elif text != answer.text:
            changed.append(_change(student, item, text, answer.text, is_marked))
    job.plan.count("new answer", added)
    job.plan.name("changed answer", changed, overwrites=True)
    job.plan.count("unchanged answer", len(job.answers) - added - len(changed))
    job.plan.name("older attempt| passed over", sorted(str(job.students[key]) for key in older))
    job.plan.name(
        "attempt| passed over, as you chose",
        [f"Row {row.submission.rows[0]}: {row.student}" for row in aside],
    )
    _plan_auto_points(job)
    _plan_make_ups(job)
    _find_superseded(job)
    job.placement.add_to(job.plan, Listing.Source.ANSWERS)
    _plan_questions(job)


def _resubmitted_since(job: AnswersImport) -> set[tuple[int, int]]:
    """The rows and items, imported before, that a student has since answered through a link or the API."""
    sent = Response.objects.filter(item__assignment=job.assignment, is_current=True, upload=None)
    items = defaultdict(set)
    for student, item in sent.exclude(replaces=None).values_list("student", "item"):
        items[student].add(item)
    stored = Submission.objects.filter(upload__assignment=job.assignment)
    imported = set(stored.values_list("student", "fingerprint")) if items else set()
    found: set[tuple[int, int]] = set()
    for row in job.placement.rows:
        if row.student and (row.student.pk, row.fingerprint) in imported:
            found.update(product(row.submission.rows, items[row.student.pk]))
    return found


def _change(student: Student, item: Item | None, old: str, new: str, is_marked: bool) -> str:
    line = f"{student}, {str(item).lower()}: {excerpt(old, 60)} becomes {excerpt(new, 60)}"
    return f"{line}. It was marked, so it comes back to you." if is_marked else line


def _plan_auto_points(job: AnswersImport) -> None:
    """A resubmission can change them and leave every written answer as it was."""
    stored = dict(
        job.assignment.participations.exclude(auto_points=None).values_list("student", "auto_points")
    )
    graded = {one.in_file.text for one in job.asked if one.is_graded} | job.graded_before.keys()
    changes = []
    for key, share in other_questions(job.file, graded).shares.items() if stored else ():
        student = job.students.get(key)
        before = stored.get(student.pk) if student and key not in job.outranked else None
        if before is not None and share.possible and rounded(share.earned) != before:
            changes.append(f"{student}: {plain_number(before)} becomes {plain_number(rounded(share.earned))}")
    job.plan.name("change| of auto-marked points", changes, overwrites=True)


def _plan_make_ups(job: AnswersImport) -> None:
    make_ups = set(MakeUp.objects.filter(item__assignment=job.assignment).values_list("item", "student"))
    answered = Response.objects.filter(item__assignment=job.assignment, is_current=True)
    make_ups -= set(answered.values_list("item", "student")) if make_ups else set()
    items = job.items
    late = []
    for answer in job.answers:
        student = job.students[answer.student]
        if (item := items.get(answer.question)) and (item.pk, student.pk) in make_ups:
            late.append(f"{student}, {str(item).lower()}: your mark or excuse holds until you mark it")
    job.plan.name("late answer", late)


def _find_superseded(job: AnswersImport) -> None:
    """Stored rows that now belong to someone else, or whose student has another attempt in their place."""
    rows = {row.fingerprint: row for row in job.placement.rows}
    taken_rows = {answer.row for answer in job.file.answers}
    items = job.items
    answered = defaultdict(set)
    for answer in job.answers:
        if answer.question in items:
            answered[job.students[answer.student].pk].add(items[answer.question].pk)
    latest = {}
    for submission in Submission.objects.filter(upload__assignment=job.assignment).select_related("student"):
        latest[submission.fingerprint] = submission
    moved = []
    for fingerprint in latest.keys() & rows.keys():
        submission = latest[fingerprint]
        row = rows[fingerprint]
        if row.student is None or row.student.pk != submission.student_id:
            if row.student or any(
                response.is_current for response in moving_answers.answers_from(submission)
            ):
                job.moves.append((submission, row))
                to = f"goes to {row.student}" if row.student else "is left out"
                moved.append((row.submission.rows[0], f"{submission.student} loses it, and it {to}"))
        elif taken_rows.isdisjoint(row.submission.rows):
            # From a pool, the attempt that counts may have drawn other questions.
            drawn = answered.get(submission.student_id)
            if drawn and submission.texts.keys() - drawn:
                others = moving_answers.answers_from(submission)
                job.withdrawn += [one for one in others if one.is_current and one.item_id not in drawn]
    job.plan.name("moved row", [f"Row {number}: {what}" for number, what in sorted(moved)], overwrites=True)
    withdrawn = sorted(f"{response.student}, {str(response.item).lower()}" for response in job.withdrawn)
    job.plan.name("answer| of another attempt taken out", withdrawn, overwrites=True)


def _plan_questions(job: AnswersImport) -> None:
    new = []
    renamed = []
    repointed = []
    for one in job.asked:
        if one.is_graded and not one.question:
            new.append(excerpt(one.in_file.text))
        if one.item and one.is_reworded:
            renamed.append(
                f"{excerpt(one.item.heading or one.item.rubric.text)} is now {excerpt(one.in_file.text)}"
            )
        if one.item and one.points and one.points_differ and not one.keeps_points:
            before = plain_number(one.item.rubric.points)
            repointed.append(f"{one.item}: out of {plain_number(one.points)}, in place of {before}")
    job.plan.name("new question", new)
    job.plan.name("reworded question", renamed)
    job.plan.name("question| with other points", repointed, overwrites=True)
