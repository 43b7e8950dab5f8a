from grader.models.answer_drafts import AnswerDraft
from grader.models.assignments import Assignment, Item, MakeUp, OtherPoints, Participation
from grader.models.courses import Course, Identifier, Student
from grader.models.departures import Departure
from grader.models.erasures import Erasure
from grader.models.grades import Decision, Suggestion
from grader.models.people import ApiToken, User
from grader.models.questions import Question, Reference, Rubric
from grader.models.queue import BackgroundTask, Job, State, Worker
from grader.models.records import Event, Throttle
from grader.models.rescalings import Rescaling
from grader.models.responses import NEEDS_REVIEW, UNGRADED, Response, SpotCheck, Status, Viewing, effective
from grader.models.second_reader import SecondReader, SecondReading
from grader.models.uploads import Listing, Submission, Upload

__all__ = [
    "NEEDS_REVIEW",
    "UNGRADED",
    "AnswerDraft",
    "ApiToken",
    "Assignment",
    "BackgroundTask",
    "Course",
    "Decision",
    "Departure",
    "Erasure",
    "Event",
    "Identifier",
    "Item",
    "Job",
    "Listing",
    "MakeUp",
    "OtherPoints",
    "Participation",
    "Question",
    "Reference",
    "Rescaling",
    "Response",
    "Rubric",
    "SecondReader",
    "SecondReading",
    "SpotCheck",
    "State",
    "Status",
    "Student",
    "Submission",
    "Suggestion",
    "Throttle",
    "Upload",
    "User",
    "Viewing",
    "Worker",
    "effective",
]
