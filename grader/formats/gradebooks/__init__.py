"""Grades on their way to an LMS: a new upload file, or one made from the teacher's own gradebook export."""

from grader.formats.gradebooks.filling import Filled, Overwrite, fill_gradebook
from grader.formats.gradebooks.reading import GradebookExport, GradeColumn, read_gradebook
from grader.formats.gradebooks.scales import Display, Scale, read_bands, read_maximum
from grader.formats.gradebooks.systems import SYSTEMS, Lms, Mark, System
from grader.formats.gradebooks.uploads import Upload, write_upload

__all__ = [
    "SYSTEMS",
    "Display",
    "Filled",
    "GradeColumn",
    "GradebookExport",
    "Lms",
    "Mark",
    "Overwrite",
    "Scale",
    "System",
    "Upload",
    "fill_gradebook",
    "read_bands",
    "read_gradebook",
    "read_maximum",
    "write_upload",
]
