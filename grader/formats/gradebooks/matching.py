"""Pairing the students of a gradebook with the app's, one to one or not at all, and never by name."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from grader.formats.students import FileStudent

Identifiers = dict[str, str]  # As `Student.identifiers` gives them.


@dataclass(frozen=True)
class Pairing:
    """All by position in the two lists."""

    pairs: dict[int, int]  # From theirs to ours.
    doubtful: set[int]  # Those of theirs that fit several, share a fit, or fit only in part.


def pair_students(theirs: Sequence[FileStudent], ours: Sequence[FileStudent]) -> Pairing:
    candidates_by_row = _find_candidates(theirs, ours)
    rows_per_candidate: Counter[int] = Counter()
    for candidates in candidates_by_row:
        rows_per_candidate.update(candidates)

    pairs = {}
    doubtful = set()
    for row, candidates in enumerate(candidates_by_row):
        if not candidates:
            continue
        candidate = candidates[0]
        is_one_to_one = len(candidates) == 1 and rows_per_candidate[candidate] == 1
        if is_one_to_one and not _contradict(theirs[row].identifiers, ours[candidate].identifiers):
            pairs[row] = candidate
        else:
            doubtful.add(row)
    return Pairing(pairs, doubtful)


def _find_candidates(theirs: Sequence[FileStudent], ours: Sequence[FileStudent]) -> list[list[int]]:
    """For each of theirs, the positions of ours who share an identifier."""
    positions_by_value: dict[str, set[int]] = defaultdict(set)
    for position, student in enumerate(ours):
        for value in student.identifiers.values():
            positions_by_value[value].add(position)

    candidates_by_row = []
    for student in theirs:
        given = student.identifiers
        positions: set[int] = set()
        for value in given.values():
            positions |= positions_by_value[value]
        candidates = [position for position in positions if _share_one(given, ours[position].identifiers)]
        candidates_by_row.append(candidates)
    return candidates_by_row


def _share_one(given: Identifiers, known: Identifiers) -> bool:
    if given.items() & known.items():
        return True
    # One system's username is another's e-mail address or student number.
    shared = _without_canvas_id(given) & _without_canvas_id(known)
    if given.keys() & known.keys():
        # Two series of plain numbers overlap by chance, so compare like with like where that is possible.
        return any(not value.isdecimal() for value in shared)
    return bool(shared)


def _without_canvas_id(identifiers: Identifiers) -> set[str]:
    return {value for kind, value in identifiers.items() if kind != "lms_id"}


def _contradict(given: Identifiers, known: Identifiers) -> bool:
    """A student can have two e-mail addresses, and a spreadsheet drops zeros. Other differences count."""
    kinds = (given.keys() & known.keys()) - {"email"}
    return any(given[kind].lstrip("0") != known[kind].lstrip("0") for kind in kinds)
