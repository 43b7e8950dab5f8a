"""Finding a response file's questions: in the assignment, then in the teacher's bank, then in the rest."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from grader.engine.fields import MOST_POINTS
from grader.formats.amounts import rounded
from grader.formats.responses import FileContents, QuestionFinder, QuestionKind, QuizQuestion
from grader.models import Assignment, Item, Question, Response, Student, User
from grader.services import versions
from grader.services.importing.question_similarity import read_alike, stands_alone
from grader.services.importing.remembered_choices import LEAVE_OUT, NEW, Remembered
from grader.text import squeeze

_FEWEST_ANSWERS_AS_PROOF = 2


@dataclass
class FileQuestion:
    """A question of the file, and what it is taken for."""

    in_file: QuizQuestion
    candidates: list[Question] = field(default_factory=list)
    choice: str = ""  # A question's id, NEW or LEAVE_OUT. Empty while only the teacher can tell.
    question: Question | None = None  # The stored one that is chosen.
    item: Item | None = None  # Where the assignment has that question already.
    is_reworded: bool = False
    keeps_points: bool = False  # Those of the stored question, where the file gives others.
    has_marks: bool = False  # Then a file does not change its points.
    takes_key: bool = False

    @property
    def has_key(self) -> bool:
        """The file has an answer key, which a new question can take as its scheme."""
        return self.choice == NEW and bool(self.in_file.reference)

    @property
    def is_unmatched(self) -> bool:
        return not self.choice and not self.candidates

    @property
    def is_graded(self) -> bool:
        return self.choice == NEW or self.question is not None

    @property
    def file_points(self) -> Decimal | None:
        points = rounded(self.in_file.points or Decimal(0))
        return points if 0 < points <= MOST_POINTS else None

    @property
    def stored_points(self) -> Decimal | None:
        """None while they are left to a scheme that is yet to come."""
        if self.question is None:
            return None
        rubric = self.item.rubric if self.item else self.question.rubric
        return None if rubric.lacks_points else rubric.points

    @property
    def points_differ(self) -> bool:
        return None not in (self.file_points, self.stored_points) and self.file_points != self.stored_points

    @property
    def points(self) -> Decimal | None:
        """What it will be marked out of."""
        if self.keeps_points:
            return self.stored_points
        return self.file_points or self.stored_points


class QuestionMatcher:
    def __init__(self, assignment: Assignment, user: User | None, remembered: Remembered) -> None:
        self._assignment = assignment
        self._remembered = remembered
        items = assignment.items.select_related("question__current", "rubric")
        self._items = {item.question_id: item for item in items}
        visible = Question.objects.visible_to(user).select_related("current", "owner")
        self._questions = {question.pk: question for question in visible}
        self._questions |= {item.question_id: item.question for item in self._items.values()}
        own_id = user.pk if user else None
        self._in_assignment = _finder([item.question for item in self._items.values()])
        self._banks = [
            _finder([question for question in visible if question.owner_id == own_id]),
            _finder([question for question in visible if question.owner_id != own_id]),
        ]

    def match(
        self,
        file: FileContents,
        students: Mapping[str, Student],
        choices: Mapping[str, str],
        keeps_points: Mapping[str, bool],
    ) -> list[FileQuestion]:
        """Those whose answers the file holds. The teacher's choices go by the file's text."""
        file_questions = [
            FileQuestion(question) for question in file.questions if question.kind is not QuestionKind.AUTO
        ]
        for file_question in file_questions:
            self._find_in_assignment(file_question)
        self._find_reworded(file_questions, file, students)
        self._find_in_banks([file_question for file_question in file_questions if file_question.is_unmatched])
        for file_question in file_questions:
            self._choose(file_question, choices.get(file_question.in_file.text) or file_question.choice)
            self._choose_points(file_question, keeps_points.get(file_question.in_file.text))
        return file_questions

    def _find_in_assignment(self, file_question: FileQuestion) -> None:
        text = squeeze(file_question.in_file.text)
        earlier = self._remembered.questions.get(text, "")
        if earlier.isdecimal() and int(earlier) in self._items:
            file_question.candidates = [self._questions[int(earlier)]]
        else:
            headed = [item.question for item in self._items.values() if squeeze(item.heading) == text]
            file_question.candidates = headed or self._in_assignment.candidates(
                file_question.in_file.text, file_question.in_file.id
            )
        if earlier == LEAVE_OUT:
            file_question.choice = LEAVE_OUT
        elif len(file_question.candidates) == 1:
            file_question.choice = str(file_question.candidates[0].pk)

    def _find_reworded(
        self, file_questions: Sequence[FileQuestion], file: FileContents, students: Mapping[str, Student]
    ) -> None:
        """A question that seems new may be one of the assignment's, which the file now words otherwise."""
        unknown = [file_question for file_question in file_questions if file_question.is_unmatched]
        if not unknown:
            return
        matched_ids: set[int] = set()
        for file_question in file_questions:
            matched_ids.update(question.pk for question in file_question.candidates)
        missing, unanswered = self._items_not_in(file, matched_ids)
        left_out = self._left_out_and_gone(file_questions)
        answers = _answers_by_question(file, students) if missing else {}
        stored = {item.pk: _stored_answers(item) for item in missing}

        for file_question in unknown:
            proven = []
            for item in missing:
                has_its_id = self._remembered.lms_ids.get(file_question.in_file.id) == str(item.question_id)
                if has_its_id or _are_the_same_answers(
                    answers.get(file_question.in_file.text, {}), stored[item.pk]
                ):
                    proven.append(item)
            if len(proven) == 1:
                missing.remove(proven[0])
                file_question.candidates = [proven[0].question]
                file_question.choice = str(proven[0].question_id)
                file_question.is_reworded = True
            elif any(read_alike(file_question.in_file.text, text) for text in left_out):
                file_question.choice = LEAVE_OUT

        # Without proof, the teacher is asked.
        for file_question in unknown:
            if file_question.choice:
                continue
            likely = []
            for item in (*missing, *unanswered):
                wordings = (item.heading, item.rubric.text)
                if any(read_alike(file_question.in_file.text, wording) for wording in wordings):
                    likely.append(item)
            is_same_quiz = bool(matched_ids)
            if not likely and is_same_quiz and file_question.in_file.kind is QuestionKind.WRITTEN:
                likely = missing
            file_question.candidates = [item.question for item in likely]
            file_question.is_reworded = bool(file_question.candidates)

    def _items_not_in(self, file: FileContents, matched_ids: set[int]) -> tuple[list[Item], list[Item]]:
        """Those with current answers, and those that are copied or have marks put aside by an undo."""
        texts = {squeeze(text) for text in question_texts(file)}
        missing = []
        unanswered = []
        for item in self._items.values():
            if item.question_id in matched_ids or squeeze(item.heading) in texts:
                continue
            if item.responses.filter(is_current=True).exists():
                missing.append(item)
            elif self._assignment.copied_choices or item.responses.exists():
                unanswered.append(item)
        return missing, unanswered

    def _left_out_and_gone(self, file_questions: Sequence[FileQuestion]) -> list[str]:
        texts = {squeeze(file_question.in_file.text) for file_question in file_questions}
        earlier = self._remembered.questions
        return [text for text in earlier if earlier[text] == LEAVE_OUT and text not in texts]

    def _find_in_banks(self, unknown: Sequence[FileQuestion]) -> None:
        """A text that does not stand alone is taken for a bank's only beside others of the same quiz."""
        certain = []
        for file_question in unknown:
            if (
                not file_question.in_file.has_text
            ):  # "Response 1" of this quiz is not "Response 1" of another.
                continue
            for bank in self._banks:
                file_question.candidates = file_question.candidates or bank.candidates(
                    file_question.in_file.text, file_question.in_file.id
                )
            if len(file_question.candidates) == 1 and _identifies(file_question, file_question.candidates[0]):
                certain.append(file_question.candidates[0])

        for file_question in unknown:
            fitting = file_question.candidates
            if not any(_identifies(file_question, question) for question in fitting):
                fitting = _from_the_same_quiz(file_question.candidates, certain)
            is_written = file_question.in_file.kind is QuestionKind.WRITTEN or bool(
                file_question.in_file.reference
            )
            if len(fitting) == 1 and (is_written or fitting[0].rubric.references.exists()):
                file_question.choice = str(fitting[0].pk)
            elif not is_written:
                file_question.choice = LEAVE_OUT
            elif not fitting and not any(_is_unused(question) for question in file_question.candidates):
                file_question.choice = NEW

    def _choose(self, file_question: FileQuestion, choice: str) -> None:
        file_question.question = self._questions.get(int(choice[:18])) if choice.isdecimal() else None
        file_question.choice = choice if file_question.question or choice in (NEW, LEAVE_OUT) else ""
        file_question.item = self._items.get(file_question.question.pk) if file_question.question else None

    def _choose_points(self, file_question: FileQuestion, keeps_points: bool | None) -> None:
        """The file's points count, unless the teacher has had them before and marks out of others."""
        if not (file_question.question and file_question.file_points):
            return
        file_question.has_marks = bool(
            file_question.item and versions.asks_about_marks(file_question.item, file_question.file_points)
        )
        if keeps_points is None:
            is_known = self._remembered.points.get(str(file_question.question.pk)) == str(
                file_question.file_points
            )
            keeps_points = bool(file_question.item and (is_known or self._assignment.is_released))
        file_question.keeps_points = file_question.has_marks or (keeps_points and file_question.points_differ)


def question_texts(file: FileContents) -> set[str]:
    """Of every attempt, since a question from a pool may be only in attempts that are passed over."""
    texts: set[str] = set()
    for submission in file.submissions:
        texts.update(answer.question for answer in submission.answers)
    return texts


def _finder(questions: Sequence[Question]) -> QuestionFinder[Question]:
    return QuestionFinder((question.key, question.rubric.text, question) for question in questions)


def _identifies(file_question: FileQuestion, question: Question) -> bool:
    """By a text that stands alone, or by an id that someone gave it."""
    has_own_id = not read_alike(question.key, question.rubric.text)
    is_by_id = question.lookup in (squeeze(file_question.in_file.text), squeeze(file_question.in_file.id))
    return (is_by_id and has_own_id) or stands_alone(question.rubric.text)


def _from_the_same_quiz(candidates: Sequence[Question], others: Sequence[Question]) -> list[Question]:
    """Those that were asked beside one of the others, or that wait with them to be asked."""
    quizzes = Assignment.objects.filter(items__question__in=others)
    already_asked = [
        question for question in candidates if question.items.filter(assignment__in=quizzes).exists()
    ]
    if already_asked or not any(_is_unused(question) for question in others):
        return already_asked
    return [question for question in candidates if _is_unused(question)]


def _is_unused(question: Question) -> bool:
    """It may have been written for this very quiz."""
    return question.rubric.references.exists() and not question.items.exists()


def _answers_by_question(file: FileContents, students: Mapping[str, Student]) -> dict[str, dict[int, str]]:
    answers: dict[str, dict[int, str]] = defaultdict(dict)
    for answer in file.answers:
        student = students.get(answer.student)
        if student and student.pk and answer.text:
            answers[answer.question][student.pk] = answer.text
    return answers


def _stored_answers(item: Item) -> dict[int, str]:
    return dict(
        Response.objects.filter(item=item, is_current=True).exclude(text="").values_list("student", "text")
    )


def _are_the_same_answers(given: Mapping[int, str], stored: Mapping[int, str]) -> bool:
    """Most students word for word, and with enough variety that it is not "yes" twice over."""
    compared = [student for student in given if student in stored]
    same = [given[student] for student in compared if given[student] == stored[student]]
    is_varied = len(set(same)) > _FEWEST_ANSWERS_AS_PROOF or any(len(text.split()) > 3 for text in same)
    return is_varied and len(same) >= _FEWEST_ANSWERS_AS_PROOF and 3 * len(same) >= 2 * len(compared)
