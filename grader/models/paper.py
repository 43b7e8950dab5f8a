"""Tests on paper: what was printed, and what came back. Only `ScanChunk` and `Picture` hold bytes."""

from __future__ import annotations

from functools import cached_property

from django.db import models
from django.utils import timezone

from grader.models.assignments import Assignment
from grader.models.courses import Student
from grader.models.json_types import Json, StoredLayout
from grader.models.people import User
from grader.models.questions import Question
from grader.paper.layout import Layout


class Printing(models.Model):
    """The assignment as it was once laid out. Later edits cannot move the boxes of its pages."""

    assignment = models.ForeignKey(Assignment, on_delete=models.CASCADE, related_name="printings")
    stored_layout: Json[StoredLayout] = models.JSONField()  # Each box's key is the id of a question.
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Printing {self.pk}"

    @cached_property
    def layout(self) -> Layout:
        return Layout.model_validate(self.stored_layout)

    def question_ids_on(self, page_number: int) -> frozenset[int]:
        return frozenset(int(box.key) for box in self.layout.page(page_number).boxes)


class PrintedCopy(models.Model):
    """What the token in a page's QR code stands for."""

    printing = models.ForeignKey(Printing, on_delete=models.CASCADE, related_name="copies")
    token = models.CharField(max_length=64, unique=True)
    # None for a spare, which is also what a copy becomes when its student is gone.
    student = models.ForeignKey(Student, null=True, on_delete=models.SET_NULL, related_name="printed_copies")

    def __str__(self) -> str:
        return f"Printed copy {self.pk}"


class ScanFile(models.Model):
    """An uploaded file. It may say where it was photographed, so it goes once read and is in no backup."""

    assignment = models.ForeignKey(Assignment, on_delete=models.CASCADE, related_name="scan_files")
    user = models.ForeignKey(User, on_delete=models.PROTECT, related_name="+")
    name = models.CharField(max_length=255)
    page_count = models.PositiveIntegerField()
    pages_read = models.PositiveIntegerField(default=0)
    is_complete = models.BooleanField(default=False)  # All its chunks are stored.
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Scan file {self.pk}"


class ScanChunk(models.Model):
    """A file is kept in pieces, so that no process holds all of it, and no write locks SQLite for long."""

    file = models.ForeignKey(ScanFile, on_delete=models.CASCADE, related_name="chunks")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"Scan chunk {self.pk}"


class ScannedPageQuerySet(models.QuerySet["ScannedPage"]):
    def unchecked(self) -> ScannedPageQuerySet:
        """Those that the check page has, or is about to have."""
        return self.exclude(stage=ScannedPage.Stage.ADDED)


class ScannedPage(models.Model):
    class Stage(models.TextChoices):
        UNREADABLE = "unreadable"
        FOREIGN = "foreign"  # Its code is not of this assignment, so no picture is kept.
        TO_CUT = "to_cut"  # It was unreadable, and a teacher has said whose and which it is.
        WAITING = "waiting"  # On the check page. Without a student, it is of a spare copy.
        ADDED = "added"  # Its boxes are responses, though a later page may have replaced them.

    assignment = models.ForeignKey(Assignment, on_delete=models.CASCADE, related_name="scanned_pages")
    stage = models.CharField(max_length=10, choices=Stage)
    student = models.ForeignKey(Student, null=True, on_delete=models.CASCADE, related_name="scanned_pages")
    printing = models.ForeignKey(Printing, null=True, on_delete=models.CASCADE, related_name="+")
    copy = models.ForeignKey(PrintedCopy, null=True, on_delete=models.SET_NULL, related_name="pages")
    number = models.PositiveIntegerField(null=True)  # In the printing, from 1.
    cause = models.CharField(max_length=30, blank=True)  # Why it is unreadable.
    # For finding the sheet in the pile. A file's name can be a student's, so it goes when the page is added.
    file_name = models.CharField(max_length=255, blank=True)
    number_in_file = models.PositiveIntegerField()
    digest = models.CharField(max_length=64)  # Of its first picture, to pass over a file that is sent twice.
    created_at = models.DateTimeField(default=timezone.now)

    objects = ScannedPageQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Scanned page {self.pk}"

    @property
    def question_ids(self) -> frozenset[int]:
        if not self.printing or not self.number:
            return frozenset()
        return self.printing.question_ids_on(self.number)


class ScannedBox(models.Model):
    page = models.ForeignKey(ScannedPage, on_delete=models.CASCADE, related_name="boxes")
    # Not its item, which is deleted if the question is dropped before it has answers.
    question = models.ForeignKey(Question, on_delete=models.CASCADE, related_name="+")
    is_blank = models.BooleanField()
    runs_outside = models.BooleanField()

    def __str__(self) -> str:
        return f"Scanned box {self.pk}"


class Picture(models.Model):
    class Part(models.TextChoices):
        PAGE = "page"
        NAME = "name"
        BOX = "box"

    page = models.ForeignKey(ScannedPage, on_delete=models.CASCADE, related_name="pictures")
    part = models.CharField(max_length=4, choices=Part)
    box = models.OneToOneField(ScannedBox, null=True, on_delete=models.CASCADE, related_name="+")
    jpeg = models.BinaryField()

    def __str__(self) -> str:
        return f"Picture {self.pk}"
