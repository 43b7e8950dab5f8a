"""What a teacher chose when importing answers, which holds at the assignment's next upload."""

from copy import deepcopy
from dataclasses import dataclass, field

from grader.errors import InputError
from grader.formats.responses import Options, ParsedResponseFile, parse_response_file
from grader.formats.responses.earlier_marking import Marking
from grader.models import Assignment, Upload
from grader.models.json_types import StoredChoices
from grader.text import fingerprint

# What can be chosen for a student or a question, besides a stored one's id.
NEW = "new"
LEAVE_OUT = "skip"


@dataclass
class Remembered:
    """Kept with each upload, so that undoing one forgets its choices."""

    options: dict[str, str] = field(default_factory=dict)
    headings: str = ""  # A fingerprint of the table that the options were chosen for.
    questions: dict[str, str] = field(default_factory=dict)  # A choice for each of the file's texts.
    lms_ids: dict[str, str] = field(default_factory=dict)  # The same, by the LMS's id of the question.
    points: dict[str, str] = field(default_factory=dict)  # As the file stated them, by the question's id.
    left_out: dict[str, bool] = field(default_factory=dict)  # By signature or fingerprint.
    marking: dict[str, Marking] = field(default_factory=dict)  # Of the auto-marked questions, by their text.

    @classmethod
    def of(cls, assignment: Assignment) -> "Remembered":
        """Collects the choices made at the assignment's uploads. A later one replaces an earlier one."""
        remembered = cls(**deepcopy(assignment.copied_choices))
        imports = assignment.uploads.exclude(imported_at=None).order_by("imported_at")
        for stored in imports.values_list("choices", flat=True):
            later = cls(**stored)
            if later.options:
                remembered.options = later.options
                remembered.headings = later.headings
            remembered.questions |= later.questions
            remembered.lms_ids |= later.lms_ids
            remembered.points |= later.points
            remembered.left_out |= later.left_out
            for text, marking in later.marking.items():
                remembered._add_marking(text, marking)
        return remembered

    @property
    def auto_marking(self) -> dict[str, Marking]:
        """Of the questions that are still not graded here."""
        texts = [text for text in self.marking if self.questions.get(text, LEAVE_OUT) == LEAVE_OUT]
        return {text: self.marking[text] for text in texts}

    def _add_marking(self, text: str, marking: Marking) -> None:
        """In a small file, nobody may have given the right answer."""
        if text in self.marking and not marking["right_answers"]:
            marking["right_answers"] = self.marking[text]["right_answers"]
        self.marking[text] = marking

    def for_a_copy(self) -> StoredChoices:
        """What holds for the same quiz in another class. Nothing about a student or one file's rows does."""
        return {
            "options": Options(attempt=Options.from_fields(self.options).attempt).to_fields(),
            "questions": self.questions,
            "lms_ids": self.lms_ids,
            "points": self.points,
        }

    def save_in(self, upload: Upload) -> None:
        upload.choices = {
            "options": self.options,
            "headings": self.headings,
            "questions": self.questions,
            "lms_ids": self.lms_ids,
            "points": self.points,
            "left_out": self.left_out,
            "marking": self.marking,
        }
        upload.save(update_fields=["choices"])

    def read(self, data: bytes) -> tuple[Options, ParsedResponseFile]:
        """Parses a file with the remembered options. Those about columns need the same headings."""
        options = Options.from_fields(self.options)
        general = Options(attempt=options.attempt, date_order=options.date_order)
        if options != general:
            try:
                parsed = parse_response_file(data, options)
                if fingerprint(parsed.headings) == self.headings:
                    return options, parsed
            except InputError:
                pass  # This file lacks that sheet or row.
        return general, parse_response_file(data, general)
