"""The judge of a name or a technical term."""

import re
from dataclasses import dataclass

from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges import phrasing
from grader.engine.recognise.judges.exact import (
    UnreadableError,
    best,
    contradicted,
    is_earned,
    is_sure,
    missed,
    quote,
    siblings,
    unsure,
)
from grader.engine.recognise.judges.protocol import Finding, Setting
from grader.engine.recognise.judges.terms import meanings
from grader.engine.recognise.judges.terms.match import TermMatch
from grader.engine.recognise.judges.terms.matching import Term, matches_of, terms_of
from grader.engine.recognise.judges.terms.similarity import Vocabulary
from grader.engine.recognise.judges.terms.words import AnswerWord, span_of, texts_of, words
from grader.engine.results import Label
from grader.engine.rubric import Kind, Point

LONGEST_ITEM = 3  # Words. More than this is a remark, and not another answer.

_LISTING = re.compile(r"\s*(?:[,;&+\n]|,? ?and)?\s*(?:(?:the|an?)\s+)?", re.IGNORECASE)
_WITHIN_A_PHRASE = (" ", "-", " of ", " of the ")
# They say what sort of thing a term is, and do not make it another: oxygen gas.
_SORTS = {
    "gas",
    "metal",
    "solution",
    "molecule",
    "molecules",
    "process",
    "stage",
    "reaction",
    "city",
    "river",
}
_TITLES = {"sir", "lord", "lady", "dr", "mr", "mrs", "ms", "king", "queen", "president", "general", "emperor"}
_TITLES |= {"premier", "minister", "chancellor", "pope", "tsar", "czar", "prince", "princess", "saint", "st"}
_TITLES |= {"professor", "prof", "doctor", "captain", "admiral", "chairman", "senator", "leader", "empress"}


@dataclass(frozen=True)
class _Reading:
    """An answer, and the runs of its words that neither the scheme nor the question accounts for."""

    text: str
    words: list[AnswerWord]
    strays: list[list[AnswerWord]]
    others_given: int  # How many of the other terms it gives.


class TermCheck:
    def __init__(self, vocabulary: Vocabulary, point: Point, setting: Setting) -> None:
        self.vocabulary = vocabulary
        self.terms = terms_of(vocabulary, point.wordings + _accepted(point), setting.question)
        if not self.terms:
            raise UnreadableError(Reason(Code.NO_WORDS))
        self.rejects = terms_of(vocabulary, point.rejects, "")
        self.ignored = terms_of(vocabulary, setting.reference.ignored, "")
        others = siblings(point, setting, Kind.TERM, Kind.CHEMISTRY)
        self.sibling_terms = [terms_of(vocabulary, other.wordings, setting.question) for other in others]
        self.shares_with_prose = len(siblings(point, setting)) > len(others)
        self.answers_wanted = _answers_wanted(point, setting, len(others) + 1)
        self.is_open = setting.reference.is_open
        self.asked = vocabulary.stems_in(setting.question)

    def __call__(self, answer: str) -> Finding:
        written = words(answer)
        matches = matches_of(self.terms, written)
        if phrasing.gives_up(answer) and not matches:
            return missed(Reason(Code.NO_ANSWER))

        of_siblings, siblings_given = self._sibling_matches(written)
        matches = [(term, match) for term, match in matches if not _yields_to(match, of_siblings)]
        of_point = [match for _, match in matches]
        rejected = self._rejected(answer, written, of_point)
        if rejected:
            return rejected

        ignored = [match for _, match in matches_of(self.ignored, written)]
        named = of_point
        if not self.vocabulary.has_dictionary:  # A near spelling may be another term, offered as well.
            named = [match for match in of_point if is_sure(match.finding) or match is of_point[0]]
        strays = self._strays(answer, written, of_siblings + named + ignored)
        reading = _Reading(answer, written, strays, siblings_given)
        if not matches:
            return self._absent(reading)
        findings = [self._weigh(term, match, reading) for term, match in matches[:10]]
        hedges = [finding for finding in findings if finding.label is Label.CONTRADICTED]
        if hedges and is_earned(best(findings)) and len({match.last for match in of_point}) > 1:
            return unsure(best(findings))
        return hedges[0] if hedges else best(findings)

    def _sibling_matches(self, written: list[AnswerWord]) -> tuple[list[TermMatch], int]:
        """Where the answer gives the other points' terms, and how many of those points it earns."""
        matches = []
        points_earned = 0
        for terms in self.sibling_terms:
            earning = [match for _, match in matches_of(terms, written) if is_earned(match.finding)]
            matches += earning
            if earning:
                points_earned += 1
        return matches, points_earned

    def _rejected(self, answer: str, written: list[AnswerWord], of_point: list[TermMatch]) -> Finding | None:
        for term, match in matches_of(self.rejects, written):
            is_spelled = set(term.words) <= set(texts_of(written))
            is_part_of_term = any(
                _lies_within(match, other) and is_earned(other.finding) for other in of_point
            )
            is_other_name = not is_spelled and any(other.span == match.span for other in of_point)
            if is_part_of_term or is_other_name or phrasing.is_denied(answer, match.span):
                continue
            if is_earned(match.finding) and is_sure(match.finding):
                return contradicted(Reason(Code.REJECTED, given=quote(answer, match.span)), match.span)
        return None

    def _strays(
        self, answer: str, written: list[AnswerWord], taken: list[TermMatch]
    ) -> list[list[AnswerWord]]:
        used: set[int] = set()
        for match in taken:
            used.update(range(match.first, match.last + 1))
        runs: list[list[AnswerWord]] = []
        for position, word in enumerate(written):
            is_numbering = word.text.isdigit() and answer[word.span[1] : word.span[1] + 1] in (".", ")")
            if position in used or self.vocabulary.is_filler(word) or is_numbering:
                continue
            if runs and phrasing.between(answer, runs[-1][-1].span, word.span) in _WITHIN_A_PHRASE:
                runs[-1].append(word)
            else:
                runs.append([word])
        return runs

    def _is_asked(self, run: list[AnswerWord]) -> bool:
        return all(self.vocabulary.stems(word.text) & self.asked for word in run)

    def _weigh(self, term: Term, match: TermMatch, reading: _Reading) -> Finding:
        if not is_earned(match.finding):
            return match.finding
        follows_non = re.search(r"\bnon[- ]$", reading.text[: match.span[0]][-5:])
        if follows_non or phrasing.is_denied(reading.text, match.span):
            return contradicted(Reason(Code.TERM_DENIED, expected=term.text), match.span)
        return self._modified(term, match, reading) or self._hedged(term, match, reading) or match.finding

    def _modified(self, term: Term, match: TermMatch, reading: _Reading) -> Finding | None:
        """A word that touches the term may make it another: right ventricle, carbon monoxide."""
        for run in reading.strays:
            is_before = run[0].span < match.span
            neighbour = run[-1] if is_before else run[0]
            if phrasing.between(reading.text, neighbour.span, match.span) not in (" ", "-"):
                continue
            is_sort = neighbour.text in (_TITLES if is_before else _SORTS)
            if is_sort or meanings.describes(self.vocabulary, neighbour.text, term):
                continue
            core = reading.words[match.first : match.last + 1]
            phrase = [neighbour, *core] if is_before else [*core, neighbour]
            texts = [word.text for word in phrase]
            if self.vocabulary.shared_senses(texts, term.words) or _shortens(neighbour, term):
                continue
            span = span_of(phrase)
            different = missed(
                Reason(Code.NOT_THE_SAME_TERM, given=quote(reading.text, span), expected=term.text), span
            )
            is_compound = bool(self.vocabulary.senses(texts))
            if self._is_asked([neighbour]):
                continue
            if meanings.is_kind_of(self.vocabulary, texts, term) and not match.is_shortened:
                return unsure(match.finding)
            if is_compound:
                return unsure(match.finding) if term.is_person and not match.is_shortened else different
            if meanings.may_modify(self.vocabulary, neighbour, is_before, ends_run=len(run) == 1):
                is_surname = any(wording.is_person for wording in self.terms) and match.first == match.last
                is_other_person = is_surname and (is_before or neighbour.written[0].isupper())
                if is_other_person or (match.is_shortened and is_before):
                    return unsure(different)
                if not (term.is_person or self.shares_with_prose):
                    return unsure(match.finding)
        return None

    def _hedged(self, term: Term, match: TermMatch, reading: _Reading) -> Finding | None:
        listed = []
        for run in reading.strays:
            span = span_of(run)
            gap = phrasing.between(reading.text, match.span, span)
            if phrasing.is_denied(reading.text, span) or len(run) > LONGEST_ITEM:
                continue
            both = Reason(
                Code.OFFERED_TOGETHER, given=quote(reading.text, match.span), other=quote(reading.text, span)
            )
            hedge = contradicted(both, *sorted((match.span, span)))
            is_second_surname = term.is_person and gap == " " and not self.vocabulary.has_dictionary
            is_rival = not is_second_surname and meanings.is_rival(self.vocabulary, run, term)
            if phrasing.are_alternatives(reading.text, match.span, span) or gap.strip() == "/":
                return hedge if is_rival else unsure(hedge)
            if (
                self._is_asked(run)
                or self.shares_with_prose
                or (gap == " " and run[-1].text in _SORTS | _TITLES)
            ):
                continue
            if meanings.describes(self.vocabulary, run[-1].text, term) and not is_rival:
                continue
            is_next_in_list = len(gap) < 12 and _LISTING.fullmatch(gap)
            # In another language, the words between the two may take the first back.
            is_offered = is_next_in_list or (not self.vocabulary.has_dictionary and "," in gap)
            if self._is_item(run, reading) or (is_rival and is_offered):
                listed.append(hedge if is_rival else match.finding)
        if listed and 1 + reading.others_given + len(listed) > self.answers_wanted:
            return unsure(listed[0])
        return None

    def _is_item(self, run: list[AnswerWord], reading: _Reading) -> bool:
        """Whether it stands by itself in a list."""
        span = span_of(run)
        earlier = phrasing.before(reading.text, span)
        later = phrasing.after(reading.text, span)
        starts = re.search(r"(?:^|[,;\n&]|\band|\d[.)])\s*(?:(?:the|an?) )?$", earlier, re.IGNORECASE)
        return bool(starts and re.match(r" *(?:[,;\n&]|and\b|\.?\s*$|\d[.)])", later))

    def _absent(self, reading: _Reading) -> Finding:
        term = self.terms[0]
        finding = missed(Reason(Code.TERM_NOT_GIVEN, expected=term.text))
        if reading.others_given >= self.answers_wanted:
            return finding
        strays = [run for run in reading.strays if not self._is_asked(run)]
        for run in strays:
            doubt = meanings.doubt(self.vocabulary, run, self.terms, in_prose=self.shares_with_prose)
            if doubt:
                span = span_of(run)
                return unsure(
                    missed(Reason(doubt, given=quote(reading.text, span), expected=term.text), span)
                )
        has_rival = any(meanings.is_rival(self.vocabulary, run, term) for run in strays)
        if len(strays) == 1 and not self.shares_with_prose:
            span = span_of(strays[0])
            finding = missed(
                Reason(Code.WRONG_TERM, given=quote(reading.text, span), expected=term.text), span
            )
        is_description = (
            sum(len(run) for run in strays) > LONGEST_ITEM * self.answers_wanted
            or len(strays) > self.answers_wanted
        )
        if strays and (self.is_open or (is_description and not has_rival and not self.shares_with_prose)):
            return unsure(finding)
        return finding


def _accepted(point: Point) -> tuple[str, ...]:
    return tuple(wording.text for wording in point.accepted)


def _answers_wanted(point: Point, setting: Setting, terms: int) -> int:
    for group in setting.reference.groups:
        if group.id == point.group and (group.needed or group.most):
            outside = [other for other in setting.reference.facets if other.group != group.id]
            return int(group.needed or group.most or 1) + len(outside)
    return terms


def _shortens(word: AnswerWord, term: Term) -> bool:
    """As an initial shortens a first name."""
    return any(full.startswith(word.text) for full in term.words)


def _lies_within(inner: TermMatch, outer: TermMatch) -> bool:
    return outer.first <= inner.first and inner.last <= outer.last and inner.span != outer.span


def _yields_to(match: TermMatch, others: list[TermMatch]) -> bool:
    """Words that give another point's term more fully or more surely are that point's."""
    for other in others:
        if _lies_within(match, other) and is_sure(other.finding):
            return True
        if other.span == match.span and other.exactness > match.exactness:
            return True
    return False
