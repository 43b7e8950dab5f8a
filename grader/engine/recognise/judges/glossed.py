"""An exact judge for a question in another language, which reads glossed keys and answers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.engine.glossary.glossed import Glossed
from grader.engine.glossary.glossing import Glossary
from grader.engine.glossary.values import THREE_DECIMALS, with_other_mark
from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges import phrasing
from grader.engine.recognise.judges.dates.parser import MONTHS
from grader.engine.recognise.judges.exact import LONGEST_ANSWER, is_earned, is_sure, merit, unsure
from grader.engine.recognise.judges.protocol import Finding, Judge, Setting
from grader.engine.results import Label
from grader.engine.rubric import Kind, Point, Reference
from grader.text import excerpt

_NEGATION = re.compile(r"\b(?:not|never|nor|neither)\b", re.IGNORECASE)
_FRACTION_IN_WORDS = re.compile(r".*half|\d+/\d+")
_JOINED_NUMBERS = re.compile(r"\d (?:euros? )?(?:with|and) \d")
_FOUND_NOTHING = (Code.NO_NUMBER, Code.NO_RESULT, Code.NO_DATE)


@dataclass(frozen=True)
class GlossedJudge:
    judge_in_english: Judge
    glossary: Glossary

    def judge(self, point: Point, setting: Setting, answers: Sequence[str]) -> list[Finding]:
        wordings: list[Glossed] = []
        reference = self._reference(setting.reference, wordings)
        glossed_point = self._point(point, wordings)
        glossed_setting = Setting(" ".join([self.glossary.question, *reference.conditions]), reference)
        glossed = [self._answer(answer) for answer in answers]
        texts = [answer.text for answer in glossed]

        findings = self.judge_in_english.judge(glossed_point, glossed_setting, texts)
        if point.kind is Kind.NUMBER:
            findings = self._allowing_for_the_key(findings, glossed_point, glossed_setting, texts)
        restored = []
        for finding, answer in zip(findings, glossed, strict=True):
            finding = _with_doubts(finding, glossed_point, glossed_setting, answer)
            restored.append(_as_written(finding, answer, wordings))
        return restored

    def _answer(self, answer: str) -> Glossed:
        return self.glossary.answer(answer) if len(answer) <= LONGEST_ANSWER else Glossed(answer, [])

    def _reference(self, reference: Reference, wordings: list[Glossed]) -> Reference:
        points = tuple(self._point(point, wordings) for point in reference.facets)
        return replace(reference, facets=points, ignored=self._wordings(reference.ignored, wordings))

    def _point(self, point: Point, wordings: list[Glossed]) -> Point:
        statement, *alternatives = self._wordings(point.wordings, wordings)
        accepted = []
        for wording in point.accepted:
            accepted.append(replace(wording, text=self._wordings([wording.text], wordings)[0]))
        return replace(
            point,
            statement=statement,
            alternatives=tuple(alternatives),
            rejects=self._wordings(point.rejects, wordings),
            accepted=tuple(accepted),
        )

    def _wordings(self, texts: Sequence[str], wordings: list[Glossed]) -> tuple[str, ...]:
        """Each is also added to `wordings`, so that a reason can quote it as the teacher wrote it."""
        glossed = [self.glossary.wording(text) for text in texts]
        wordings += glossed
        return tuple(wording.text for wording in glossed)

    def _allowing_for_the_key(
        self, findings: list[Finding], point: Point, setting: Setting, answers: list[str]
    ) -> list[Finding]:
        """A teacher in Mexico or Switzerland means a decimal by 3.142, where others mean thousands."""
        other_reading = THREE_DECIMALS.sub(with_other_mark, point.statement)
        if other_reading == point.statement:
            return findings
        others = self.judge_in_english.judge(replace(point, statement=other_reading), setting, answers)
        allowing = []
        for finding, other in zip(findings, others, strict=True):
            if merit(other) > merit(finding) and not is_earned(finding):
                reason = Reason(Code.KEY_HAS_TWO_READINGS, expected=point.statement)
                finding = unsure(replace(finding, reason=reason))
            allowing.append(finding)
        return allowing


def _with_doubts(finding: Finding, point: Point, setting: Setting, answer: Glossed) -> Finding:
    """Where the judge's habits are those of English, or it may have met words that were not glossed."""
    reason = finding.reason
    if not reason or not is_sure(finding) or phrasing.gives_up(answer.text):
        return finding
    if reason.code is Code.DECIMAL_COMMA:
        return unsure(replace(finding, reason=Reason(Code.OTHER_DECIMAL_MARK, given=reason.values["given"])))
    if reason.code is Code.RIGHT_IF_MONTH_FIRST:
        return unsure(replace(finding, label=Label.UNADDRESSED))
    if not is_earned(finding):
        return unsure(finding) if _may_be_in_unread_words(reason, point, answer) else finding
    is_negative_key = any(_NEGATION.search(wording) for wording in point.wordings)
    if point.kind is not Kind.CHOICE and _NEGATION.search(answer.text) and not is_negative_key:
        return unsure(replace(finding, reason=Reason(Code.MAY_BE_DENIED, expected=point.statement)))
    if phrasing.asks(setting.question, r"\bin figures\b") and not re.search(r"\d", answer.written):
        reason = Reason(Code.ASKS_FOR_FIGURES, given=answer.text)
        return unsure(replace(finding, label=Label.UNADDRESSED, reason=reason))
    return finding


def _may_be_in_unread_words(reason: Reason, point: Point, answer: Glossed) -> bool:
    if point.kind is Kind.NUMBER and _may_be_in_pieces(answer):
        return True
    has_words = bool(re.search(r"[^\W\d]{2}" if point.kind is Kind.DATE else r"[^\W\d]{3}", answer.text))
    if reason.code is Code.DATE_INCOMPLETE:
        return has_words and not any(gloss.english in MONTHS for gloss in answer.glosses)
    return has_words and (reason.code in _FOUND_NOTHING or point.kind is Kind.CHEMISTRY)


def _may_be_in_pieces(answer: Glossed) -> bool:
    """As "tre quarti d'ora" and "doce con cinco" are each read as two things."""
    has_fraction = any(_FRACTION_IN_WORDS.match(gloss.english) for gloss in answer.glosses)
    return has_fraction or bool(_JOINED_NUMBERS.search(answer.text))


def _as_written(finding: Finding, answer: Glossed, wordings: list[Glossed]) -> Finding:
    evidence = tuple(answer.written_span(span) for span in finding.evidence)
    if not finding.reason:
        return replace(finding, evidence=evidence)
    values = dict(finding.reason.values)
    for name, value in values.items():
        if isinstance(value, str) and name != "kind":
            is_the_teachers = name in ("expected", "point", "item")
            values[name] = _written_words(value, wordings if is_the_teachers else [answer, *wordings])
    return replace(finding, evidence=evidence, reason=Reason(finding.reason.code, **values))


def _written_words(value: str, sources: list[Glossed]) -> str:
    """`value` may be in quotation marks, cut short, or put together from parts as a range is."""
    words = value.strip("“”…")
    written = next(filter(None, (source.as_written(words) for source in sources)), None)
    if written:
        return value.replace(words, written) if words == value else excerpt(written, 60)
    fullest = max(sources, key=lambda source: len(set(words.split()) & set(source.text.split())))
    return value.replace(words, fullest.restore(words))
