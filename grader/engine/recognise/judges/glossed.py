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
from grader.engine.recognise.judges.exact import LONGEST_ANSWER, is_earned, is_sure, merit, missed, unsure
from grader.engine.recognise.judges.options import read_truth
from grader.engine.recognise.judges.protocol import Finding, Judge, Setting
from grader.engine.recognise.judges.terms.glossed_vocabulary import GlossedVocabulary
from grader.engine.recognise.judges.unread_words import NEGATION, Denial, UnreadWords
from grader.engine.results import Label
from grader.engine.rubric import Kind, Point, Reference
from grader.text import excerpt

_FRACTION_IN_WORDS = re.compile(r".*half|\d+/\d+")
_JOINED_NUMBERS = re.compile(r"\d (?:euros? )?(?:with|and) \d")
_ROMAN_MONTH = re.compile(r"\d[-./ ]+[IVX]\b", re.IGNORECASE)
_FOUND_NOTHING = (Code.NO_NUMBER, Code.NO_RESULT, Code.NO_DATE)


@dataclass(frozen=True)
class GlossedJudge:
    judge_in_english: Judge
    glossary: Glossary
    vocabulary: GlossedVocabulary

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
        unread = UnreadWords(self.vocabulary, glossed_setting.question, glossed_point.wordings)
        restored = []
        for finding, answer in zip(findings, glossed, strict=True):
            finding = _with_doubts(finding, glossed_point, glossed_setting, answer, unread)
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


def _with_doubts(
    finding: Finding, point: Point, setting: Setting, answer: Glossed, unread: UnreadWords
) -> Finding:
    """Where the judge's habits are those of English, or it may have met words that were not glossed."""
    reason = finding.reason
    if not is_earned(finding) and point.kind is not Kind.OPINION and unread.give_up(answer.text):
        return finding if is_sure(finding) else missed(Reason(Code.NO_ANSWER))
    if not reason or not is_sure(finding):
        return finding
    if reason.code is Code.DECIMAL_COMMA:
        return unsure(replace(finding, reason=Reason(Code.OTHER_DECIMAL_MARK, given=reason.values["given"])))
    if reason.code is Code.RIGHT_IF_MONTH_FIRST:
        return unsure(replace(finding, label=Label.UNADDRESSED))
    if not is_earned(finding):
        may_be_more = point.kind is Kind.NUMBER and unread.may_multiply(answer, finding.evidence)
        return unsure(finding) if may_be_more or _may_be_in_unread_words(reason, point, answer) else finding
    if denial := _denial(finding, point, answer, unread):
        label = Label.UNADDRESSED if denial is Denial.LIKELY else finding.label
        reason = Reason(Code.MAY_BE_DENIED, expected=point.statement)
        return unsure(replace(finding, label=label, reason=reason))
    if phrasing.asks(setting.question, r"\bin figures\b") and not re.search(r"\d", answer.written):
        reason = Reason(Code.ASKS_FOR_FIGURES, given=answer.text)
        return unsure(replace(finding, label=Label.UNADDRESSED, reason=reason))
    return finding


def _denial(finding: Finding, point: Point, answer: Glossed, unread: UnreadWords) -> Denial:
    if point.kind is Kind.CHOICE and read_truth(point.wordings[0]) is not None:
        return Denial.NONE  # Its judge reads "not true", and the rest of the answer gives a reason.
    qualification = unread.qualification(answer.text, finding.evidence)
    if any(NEGATION.search(wording) for wording in point.wordings):
        return qualification
    return max(qualification, unread.denial(answer.text, finding.evidence))


def _may_be_in_unread_words(reason: Reason, point: Point, answer: Glossed) -> bool:
    if point.kind is Kind.NUMBER and _may_be_in_pieces(answer):
        return True
    has_words = bool(re.search(r"[^\W\d]{2}" if point.kind is Kind.DATE else r"[^\W\d]{3}", answer.text))
    if reason.code is Code.DATE_INCOMPLETE:
        has_month = has_words or bool(_ROMAN_MONTH.search(answer.text))
        return has_month and not any(gloss.english in MONTHS for gloss in answer.glosses)
    if point.kind is Kind.CHEMISTRY:  # A substance may be given by its name.
        return bool(re.search(r"(?!the\b)\b[^\W\d][a-zà-ÿ]{2}", answer.text))
    return has_words and reason.code in _FOUND_NOTHING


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
