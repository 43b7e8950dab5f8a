from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from ninja import Router, Status

from grader.api import schemas
from grader.api.schemas import or_problem
from grader.models import Assignment, Course, Event
from grader.services import assignments, audit, courses
from grader.services.reports import gradebook
from grader.web import access

router = Router(tags=["courses"])


@router.get("/courses", response=or_problem(list[schemas.Course]))
def list_courses(request: HttpRequest) -> Any:
    """Those that the token's owner teaches."""
    return [_course(course) for course in access.courses(request).prefetch_related("assignments")]


@router.post("/courses", response=or_problem(schemas.Course, 201))
def add_course(request: HttpRequest, body: schemas.NewCourse) -> Any:
    if not access.user(request).is_teacher:
        raise PermissionDenied("Only a teacher can do this.")
    course = courses.create_course(body.name, access.user(request))
    return Status(201, _course(course))


@router.post("/courses/{course_id}/assignments", response=or_problem(schemas.Assignment, 201))
def add_assignment(request: HttpRequest, course_id: int, body: schemas.NewAssignment) -> Any:
    assignment = access.course(request, course_id).assignments.create(title=body.title)
    return Status(201, _assignment(assignment))


@router.get("/assignments/{assignment_id}/gradebook", response=or_problem(schemas.Gradebook))
def get_gradebook(request: HttpRequest, assignment_id: int) -> Any:
    assignment = access.assignment(request, assignment_id)
    book = gradebook.build(assignment)
    text = f"Read the gradebook of “{assignment}” through the API."
    audit.record(Event.Kind.EXPORT, access.user(request), text, assignment.course)
    assignments.note_export([assignment])
    return {
        "questions": [item.question.key for item in book.items],
        "points": book.points,
        "is_partial": book.external.needs_answer,
        "rows": [_row(row) for row in book.rows],
    }


def _row(row: gradebook.GradebookRow) -> dict[str, Any]:
    return {
        "student": row.student.key,
        "name": row.student.name,
        "section": row.student.section,
        "cells": [_cell(cell) for cell in row.cells],
        "auto_points": row.auto_points,
        "total": row.total,
        "out_of": row.possible,
        "note": row.note,
    }


def _cell(cell: gradebook.Cell) -> dict[str, Any]:
    return {
        "status": cell.status,
        "score": cell.score,
        "response": cell.response_id,
        "is_remembered": cell.is_remembered,
    }


def _course(course: Course) -> dict[str, Any]:
    listed = [_assignment(assignment) for assignment in course.assignments.all()]
    return {"id": course.pk, "name": course.name, "is_archived": course.is_archived, "assignments": listed}


def _assignment(assignment: Assignment) -> dict[str, Any]:
    return {"id": assignment.pk, "title": assignment.title, "is_released": assignment.is_released}
