"""The judge of a date, a year or a period."""

import re
from dataclasses import dataclass, replace

from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges import phrasing
from grader.engine.recognise.judges.dates.parser import Date, dates
from grader.engine.recognise.judges.exact import (
    UnreadableError,
    best,
    contradicted,
    earned,
    is_earned,
    is_sure,
    merit,
    missed,
    quote,
    siblings,
    unsure,
    whole,
)
from grader.engine.recognise.judges.protocol import Finding, Setting
from grader.engine.rubric import Kind, Point
from grader.engine.text.spans import Span

_UNTIL = re.compile(r"\s*(?:[-–—]|to|until|till|through)\s*", re.IGNORECASE)
_NUMBERED_CENTURY = re.compile(r"(?:(?:in )?the )?(?:c\.? ?)?(\d\d?)(?: ?c(?:ent)?)?\.?", re.IGNORECASE)
_ASKS_FOR_PERIOD = r"\b(?:years|dates|period|between|reign|last|start and|begin and)\b"


@dataclass(frozen=True)
class _When:
    """A date, or a period if it has an end."""

    start: Date
    end: Date | None = None

    @property
    def span(self) -> Span:
        return self.start.span[0], (self.end or self.start).span[1]


class DateCheck:
    def __init__(self, point: Point, setting: Setting) -> None:
        self.wording = point.wordings[0]
        if not _whens(self.wording):
            raise UnreadableError(Reason(Code.NOT_A_DATE))
        self.keys = _keys(point.wordings)
        # "Late 1945" rejects some words, and not the year itself.
        right = [_unplaced(key) for key in self.keys]
        self.rejects = [reject for reject in _keys(point.rejects) if _unplaced(reject) not in right]
        self.givens = _whens(setting.question)
        self.sibling_keys: list[_When] = []
        for sibling in siblings(point, setting, Kind.DATE, Kind.NUMBER):
            self.sibling_keys += _keys(sibling.wordings)
        self.has_siblings = bool(siblings(point, setting))
        # A range that the question does not ask for is the leeway that the teacher allows.
        self.wants_period = phrasing.asks(setting.question, _ASKS_FOR_PERIOD) and bool(self.keys[0].end)

    def __call__(self, answer: str) -> Finding:
        whens = _whens(answer)
        if self.sibling_keys and not self.keys[0].end:  # The start and the end have a point each.
            whens = _as_single_dates(whens)
        numbered = _NUMBERED_CENTURY.fullmatch(answer.strip())
        if (numbered or not whens) and self.keys[0].start.years == 100:  # The question has said "century".
            named = _whens(f"{numbered[1] if numbered else answer.rstrip(' .')} century")
            whens = [_When(replace(when.start, span=whole(answer))) for when in named]
        judged = [(when, self._judge(when, answer)) for when in whens]
        right = [(when, finding) for when, finding in judged if is_earned(finding)]
        wrong = [
            when for when, finding in judged if not is_earned(finding) and self._is_offered(when, answer)
        ]
        if right:
            return self._weigh(*right[0], wrong, answer)
        if not whens:
            finding = missed(Reason(Code.NO_DATE))
            return unsure(finding) if self.keys[0].start.day and not phrasing.gives_up(answer) else finding
        finding = best([finding for _, finding in reversed(judged)])
        is_in_pieces = len(whens) > 1 and not all(when.start.year for when in whens)
        return unsure(finding) if is_in_pieces or (len(whens) > 1 and self.keys[0].end) else finding

    def _judge(self, when: _When, answer: str) -> Finding:
        shown = quote(answer, when.span)
        for reject in self.rejects:
            if _unplaced(reject) in (_unplaced(when), _unplaced(_When(when.start))):
                return contradicted(Reason(Code.REJECTED, given=shown), when.span)
        return best([self._compare(when, key, shown) for key in self.keys])

    def _compare(self, when: _When, key: _When, shown: str) -> Finding:
        if key.end and when.end:
            ends = [
                self._compare_dates(when.start, key.start, shown),
                self._compare_dates(when.end, key.end, shown),
            ]
            return replace(min(ends, key=merit), evidence=(when.span,))
        if key.end and self.wants_period:
            return missed(Reason(Code.PART_OF_PERIOD, given=shown, expected=self.wording), when.span)
        if key.end:
            is_within = _place(key.start, 0) <= _place(when.start, 1) <= _place(key.end, 99)
            finding = earned(Reason(Code.WITHIN_DATES, given=shown), when.span)
            if not is_within:
                return missed(Reason(Code.OUTSIDE_DATES, given=shown), when.span)
            return unsure(finding) if key is self.keys[0] else finding
        finding = self._compare_dates(when.start, key.start, shown)
        if when.end and (is_earned(finding) or is_earned(self._compare_dates(when.end, key.start, shown))):
            return unsure(missed(Reason(Code.PERIOD_FOR_DATE, given=shown), when.span))
        return finding

    def _compare_dates(self, given: Date, key: Date, shown: str) -> Finding:
        finding = self._compare_parts(given, key, shown)
        if is_earned(finding) or not (given.is_reversible or key.is_reversible):
            return finding
        other_way = self._compare_parts(given.reversed(), key, shown)
        if not is_earned(other_way):
            return finding
        other_way = replace(other_way, reason=Reason(Code.RIGHT_IF_MONTH_FIRST, given=shown))
        return unsure(other_way) if key.is_reversible else other_way

    def _compare_parts(self, given: Date, key: Date, shown: str) -> Finding:
        finding = earned(Reason(Code.RIGHT_DATE, given=shown), given.span)
        if key.year is not None and given.year is not None:
            finding = self._compare_years(given, key, shown)
            if not is_earned(finding):
                return finding
        if key.month and given.month and key.month != given.month:
            return missed(Reason(Code.WRONG_MONTH, given=shown, month=key.month), given.span)
        if key.day and given.day and key.day != given.day:
            return missed(Reason(Code.WRONG_DAY, given=shown, expected=key.day), given.span)
        if (key.month and not given.month) or (key.day and not given.day):
            return missed(Reason(Code.DATE_INCOMPLETE, given=shown, expected=self.wording), given.span)
        if key.year is not None and given.year is None:
            if key.month and any(when.start.year == key.year for when in self.givens):
                return finding
            finding = missed(Reason(Code.NO_YEAR, given=shown), given.span)
            return unsure(finding) if key.day else finding
        return finding

    def _compare_years(self, given: Date, key: Date, shown: str) -> Finding:
        given_year = given.year or 0
        key_year = key.year or 0
        finding = earned(Reason(Code.RIGHT_DATE, given=shown), given.span)
        if given_year == key_year and given.years == key.years:
            return finding
        if given.years < key.years and key_year <= given_year < key_year + key.years:
            return earned(Reason(Code.WITHIN_RANGE, given=shown, expected=self.wording), given.span)
        if (
            given_year % 100 == key_year % 100
            and (given.has_short_year or key.has_short_year)
            and key_year > 0
        ):
            return finding if given.month else unsure(finding)
        if given_year == -key_year and not given.has_era:
            return unsure(earned(Reason(Code.NO_ERA, given=shown), given.span))
        return missed(Reason(Code.WRONG_YEAR, given=shown, expected=self.wording), given.span)

    def _is_offered(self, when: _When, answer: str) -> bool:
        """As this point's answer, and not as another point's or as a quotation from the question."""
        for other in (*self.sibling_keys, *self.givens):
            if is_earned(self._compare(when, other, "")):
                return False
        return not phrasing.is_denied(answer, when.span)

    def _weigh(self, when: _When, finding: Finding, wrong: list[_When], answer: str) -> Finding:
        shown = quote(answer, when.span)
        if phrasing.is_denied(answer, when.span):
            return contradicted(Reason(Code.DENIED, given=shown), when.span)
        for other in wrong:
            hedge = contradicted(
                Reason(Code.OFFERED_TOGETHER, given=shown, other=quote(answer, other.span)),
                when.span,
                other.span,
            )
            gap = phrasing.between(answer, when.span, other.span).strip()
            if phrasing.are_alternatives(answer, when.span, other.span) or gap == "/":
                return hedge
            if not self.has_siblings and not other.start.has_short_year and abs(other.start.year or 0) > 31:
                return unsure(hedge if gap in ("", ",", "and") else finding)
        earlier = phrasing.before(answer, when.span)
        if re.search(r"\d(?:st|nd|rd|th)? or (?:the )?$", earlier) and not wrong and when.start.day:
            return contradicted(Reason(Code.TWO_DAYS), when.span)
        if is_sure(finding) and re.search(r"\b(?:before|after) $", earlier, re.IGNORECASE):
            return unsure(finding)
        return finding


def _unplaced(when: _When) -> list[Date]:
    return [replace(date, span=(0, 0)) for date in (when.start, when.end) if date]


def _as_single_dates(whens: list[_When]) -> list[_When]:
    single = []
    for when in whens:
        single.append(_When(when.start))
        if when.end:
            single.append(_When(when.end))
    return single


def _keys(wordings: tuple[str, ...]) -> list[_When]:
    keys = []
    for wording in wordings:
        for form in phrasing.forms(wording):
            keys += _whens(form)
    return keys


def _whens(text: str) -> list[_When]:
    whens: list[_When] = []
    for date in dates(text):
        last = whens[-1] if whens else None
        gap = phrasing.between(text, last.span, date.span) if last else ""
        is_between = last and gap == " and " and phrasing.before(text, last.span).lower().endswith("between ")
        if last and not last.end and (is_between or (len(gap) < 12 and _UNTIL.fullmatch(gap))):
            whens[-1] = _period(last.start, date)
        else:
            whens.append(_When(date))
    return whens


def _period(start: Date, end: Date) -> _When:
    """Each end lends the other what it leaves out: 1914-18, 431-404 BC."""
    if start.year and end.year and end.year < 0 and not start.has_era:
        start = replace(start, year=-start.year, has_short_year=False)
    elif start.year and end.year and end.has_short_year and start.year > 100:
        end = replace(end, year=start.year // 100 * 100 + end.year, has_short_year=False)
    elif start.year is None:
        start = replace(start, year=end.year)
    return _When(start, end)


def _place(date: Date, unstated: int) -> tuple[int, int, int]:
    return date.year or 0, date.month or unstated, date.day or unstated
