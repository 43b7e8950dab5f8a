"""The tables. These are the words that are easily confused; docs/architecture.md has the rest.

What an answer is marked against:
    Rubric          one version of a question, with its references. `to_engine` gives the engine's `Question`.
    marking point   one thing that a reference asks for: `Point` in the engine, "key idea" on the pages and
                    `Idea` on a card. Fields named `facets` hold these, as the JSON format does.
    Facet           the paper's pair of terms, by which the engine looks for a marking point in prose.
    points          as a number, a maximum score.

What an answer is given:
    Grade           the engine's result, in memory.
    Suggestion      a Grade, stored.
    Mark            the labels and score that a card shows or a teacher gives, in memory.
    Decision        a teacher's Mark, stored. It counts in place of the Suggestion: see `Response.grade`.
"""

from grader.models.answer_drafts import AnswerDraft
from grader.models.assignments import Assignment, Item, MakeUp, OtherPoints, Participation
from grader.models.audit_log import Event
from grader.models.courses import Course, Identifier, Student
from grader.models.declined_offers import DeclinedOffer
from grader.models.downloads import Download
from grader.models.erasures import Erasure
from grader.models.form_receipts import Receipt
from grader.models.grades import Decision, Suggestion
from grader.models.lms import (
    Delivery,
    Enrolment,
    Launch,
    LmsAccount,
    LmsCourse,
    Placement,
    Platform,
    Removal,
    ToolKey,
    Trouble,
)
from grader.models.paper import Picture, PrintedCopy, Printing, ScanChunk, ScanFile, ScannedBox, ScannedPage
from grader.models.people import ApiToken, User
from grader.models.questions import Question, Reference, Rubric
from grader.models.queue import BackgroundTask, Job, State, Worker
from grader.models.rescalings import Rescaling
from grader.models.responses import NEEDS_REVIEW, UNGRADED, Response, SpotCheck, Status, Viewing, effective
from grader.models.second_reader import SecondReader, SecondReading
from grader.models.single_sign_on import IdentityProvider, KnownAddress, ProviderTie
from grader.models.teacher_departures import Departure
from grader.models.throttles import Throttle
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
    "DeclinedOffer",
    "Delivery",
    "Departure",
    "Download",
    "Enrolment",
    "Erasure",
    "Event",
    "Identifier",
    "IdentityProvider",
    "Item",
    "Job",
    "KnownAddress",
    "Launch",
    "Listing",
    "LmsAccount",
    "LmsCourse",
    "MakeUp",
    "OtherPoints",
    "Participation",
    "Picture",
    "Placement",
    "Platform",
    "PrintedCopy",
    "Printing",
    "ProviderTie",
    "Question",
    "Receipt",
    "Reference",
    "Removal",
    "Rescaling",
    "Response",
    "Rubric",
    "ScanChunk",
    "ScanFile",
    "ScannedBox",
    "ScannedPage",
    "SecondReader",
    "SecondReading",
    "SpotCheck",
    "State",
    "Status",
    "Student",
    "Submission",
    "Suggestion",
    "Throttle",
    "ToolKey",
    "Trouble",
    "Upload",
    "User",
    "Viewing",
    "Worker",
    "effective",
]
