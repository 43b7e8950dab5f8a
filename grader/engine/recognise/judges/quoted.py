"""The judge of the words that a scheme quotes. An answer has them or it has not, so it overrules the rest."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from grader.engine.quotations import quoted_in, quoted_words
from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges.protocol import SURE, UNSURE, Finding
from grader.engine.recognise.substitutions import Reworder
from grader.engine.results import FacetResult, Label
from grader.engine.rubric import Kind, Point, Reference
from grader.engine.text.phrases import PhrasePlace, PhraseToken, places_of, tokens_of
from grader.engine.text.spans import Span, overlap, without

_IN_WORDS = (Kind.PROSE, Kind.TERM, Kind.LIST, Kind.ORDERED_LIST)
_LISTS_OTHERS = re.compile(r"[,/]|\band\b")


class QuotedWords:
    def __init__(self, reword: Reworder, respell: Callable[[str], str]) -> None:
        """Answers come with accepted terms put into the scheme's words, so quotations need that too."""
        self._reword = reword
        self._respell = cache(respell)
        self._tokens = cache(self._tokens_uncached)

    def overrule(self, point: Point, reference: Reference, answer: str, found: FacetResult) -> Finding | None:
        """`found` is what the point's own judge says. None if no quoted words bear on it."""
        rejected = self._rejected(point, reference, answer, found)
        if rejected:
            return rejected
        accepted = quoted_in(point.alternatives)
        if point.extra and point.kind is Kind.PROSE:
            accepted.append(point.wordings[0])
        places = self._places(accepted, answer, is_exact=point.kind not in _IN_WORDS)
        for words, place in places:
            if not place.is_denied:
                is_sole_term = point.kind is Kind.TERM and len(reference.main_points) == 1
                is_one_of_many = is_sole_term and bool(_LISTS_OTHERS.search(without(answer, [place.span])))
                return _accepted(words, place, found, is_hedged=place.is_hedged or is_one_of_many)
        if point.kind is not Kind.PROSE or found.label is not Label.EXPRESSED:
            return None
        for words, place in places:
            if place.is_denied_outright and not _is_elsewhere(found, place):  # The network missed the denial.
                return Finding(Label.UNADDRESSED, UNSURE, reason=Reason(Code.DENIED, given=f"“{words}”"))
        return None

    def _rejected(
        self, point: Point, reference: Reference, answer: str, found: FacetResult
    ) -> Finding | None:
        is_exact = point.kind is not Kind.PROSE  # A term may be rejected for one letter.
        places = self._places(quoted_in([*point.rejects, *reference.rejects]), answer, is_exact)
        if not places:
            return None
        # Rejecting "ventricle" must leave "left ventricle" alone, where that is what the scheme asks for.
        right_wordings = []
        for other in reference.facets:
            right_wordings += [quoted_words(wording) or wording for wording in other.wordings]
        right_spans = [place.span for _, place in self._places(right_wordings, answer, is_exact)]
        for words, place in places:
            if place.is_denied or any(_is_inside(place.span, span) for span in right_spans):
                continue
            reason = Reason(Code.WORDING_NOT_ACCEPTED, wording=words)
            if found.label is Label.UNADDRESSED or point.extra:
                return Finding(Label.UNADDRESSED, SURE, reason=reason)
            warnings = []
            if (
                point.kind is not Kind.PROSE
                and found.label is Label.EXPRESSED
                and _is_elsewhere(found, place)
            ):
                warnings.append(Reason(Code.RIGHT_BESIDE_REJECTED_WORDS, wording=words))
            return Finding(Label.CONTRADICTED, SURE, (place.span,), reason, warnings=tuple(warnings))
        return None

    def _places(self, phrases: Iterable[str], answer: str, is_exact: bool) -> list[tuple[str, PhrasePlace]]:
        """Unless `is_exact`, endings and slips of spelling do not count."""
        places = []
        for words in phrases:
            phrase = self._tokens(self._reword(words).text, is_exact)
            for place in places_of(phrase, self._tokens(answer, is_exact), endings_count=is_exact):
                places.append((words, place))
        return places

    def _tokens_uncached(self, text: str, is_exact: bool) -> Sequence[PhraseToken]:
        return tokens_of(text) if is_exact else tokens_of(text, self._respell)


def _accepted(words: str, place: PhrasePlace, found: FacetResult, is_hedged: bool) -> Finding:
    warnings = []
    is_contradicted = found.label is Label.CONTRADICTED and _is_elsewhere(found, place)
    if is_contradicted or (is_hedged and found.label is not Label.EXPRESSED):
        warnings.append(Reason(Code.ACCEPTED_WORDS_IN_DOUBT, wording=words))
    reason = Reason(Code.WORDS_ACCEPTED, wording=words)
    return Finding(Label.EXPRESSED, SURE, (place.span,), reason, warnings=tuple(warnings))


def _is_inside(inner: Span, outer: Span) -> bool:
    return inner != outer and outer[0] <= inner[0] and inner[1] <= outer[1]


def _is_elsewhere(found: FacetResult, place: PhrasePlace) -> bool:
    return bool(found.evidence) and not any(overlap(span, place.span) for span in found.evidence)
