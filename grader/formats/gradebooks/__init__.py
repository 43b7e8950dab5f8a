"""Grades on their way to an LMS: a new upload file, or one made from the teacher's own gradebook export."""

from grader.formats.gradebooks.filling import FilledGradebook, Overwrite, fill_gradebook
from grader.formats.gradebooks.new_file import NewGradeFile, write_new_file
from grader.formats.gradebooks.reading import GradebookExport, GradeColumn, read_gradebook
from grader.formats.gradebooks.scales import Display, Scale, read_bands, read_maximum
from grader.formats.gradebooks.systems import SYSTEMS, Lms, StudentGrade, System

__all__ = [
    "SYSTEMS",
    "Display",
    "FilledGradebook",
    "GradeColumn",
    "GradebookExport",
    "Lms",
    "NewGradeFile",
    "Overwrite",
    "Scale",
    "StudentGrade",
    "System",
    "fill_gradebook",
    "read_bands",
    "read_gradebook",
    "read_maximum",
    "write_new_file",
]
