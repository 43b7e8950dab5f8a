"""The judge of the point "a clear judgement": whether the answer takes a side on the question."""

import re

from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges import phrasing
from grader.engine.recognise.judges.exact import earned, missed, unsure
from grader.engine.recognise.judges.protocol import Finding, Setting
from grader.engine.recognise.judges.terms.words import words
from grader.engine.rubric import Point

EVIDENCE = "Piece of evidence"  # With its number, the point for evidence that the scheme does not list.
SHORTEST_EVIDENCE = 2  # Words that the question does not have.

_CLAUSE_END = re.compile(r"[.,;!?\n]|\b(?:because|since|and|also|but|as)\b|$", re.IGNORECASE)
_SENTENCE = re.compile(r"[^.!?\n]+")
_VERDICT = re.compile(
    r"^\W*(?:yes|no)\b(?=[,.;:!]|\s*$| (?:it|i|because|as|the|they|he|she|we)\b)|^\W*(?:dis)?agree\b"
    r"|\bI (?:\w+ly |do not |don['’]?t |do |would )?(?:dis)?agree\b",
    re.IGNORECASE,
)
_OWN_VIEW = re.compile(
    r"\bI (?:\w+ly |do not |don['’]?t |would )?(?:think|believe|feel|say|argue|conclude)\b"
    r"|\bin my (?:opinion|view)\b|\b(?:overall|on balance|in conclusion|to conclude|ultimately)\b",
    re.IGNORECASE,
)
_FENCE = re.compile(
    r"\b(?:yes and no|not sure|unsure|hard to (?:say|tell)|depends|some (?:people|historians|say|think)"
    r"|both|in some ways|either|maybe|perhaps|neither|can['’]?t decide|don['’]?t know|one hand"
    r"|whether|others)\b",
    re.IGNORECASE,
)
_JUDGING = re.compile(
    r"\b(?:should|ought|succe\w+|fail\w*|(?:un)?justified|(?:in)?effective|(?:un)?fair|better|worse|best"
    r"|worked|right|wrong|good|bad|main|most important)\b",
    re.IGNORECASE,
)


class OpinionCheck:
    def __init__(self, point: Point, setting: Setting) -> None:
        asked = re.findall(r"[^.?!]*\?", setting.question[-500:]) or [setting.question]
        self.asked = {word.text[:5] for word in words(asked[0]) if not word.is_filler}
        self.asked_judgements = {word[:5].lower() for word in _JUDGING.findall(setting.question)}
        numbered = re.fullmatch(rf"{EVIDENCE} ([1-9])", point.wordings[0])
        self.evidence_needed = int(numbered[1]) if numbered else 0

    def __call__(self, answer: str) -> Finding:
        if self.evidence_needed:
            return self._check_evidence(answer)
        if phrasing.gives_up(answer):
            return missed(Reason(Code.NO_VIEW))
        sentences = list(_SENTENCE.finditer(answer))
        fence = _FENCE.search(answer)
        for sentence in sentences:
            if self._is_plain_view(sentence[0], is_first=sentence is sentences[0]):
                finding = earned(Reason(Code.TAKES_A_SIDE), sentence.span())
                return unsure(finding) if fence else finding
        for sentence in sentences:
            if not fence and (_JUDGING.search(sentence[0]) or _OWN_VIEW.search(sentence[0])):
                return unsure(earned(Reason(Code.SEEMS_TO_TAKE_A_SIDE), sentence.span()))
        return unsure(missed(Reason(Code.NO_PLAIN_SIDE)))

    def _check_evidence(self, answer: str) -> Finding:
        """Only a draft: statements can be counted, but the teacher must say whether they are true."""
        if phrasing.gives_up(answer):
            return missed(Reason(Code.NO_EVIDENCE))
        statements = []
        start = 0
        for end in _CLAUSE_END.finditer(answer):
            clause = answer[start : end.start()]
            new_stems = {word.text[:5] for word in words(clause) if not word.is_filler} - self.asked
            if len(new_stems) >= SHORTEST_EVIDENCE and not self._is_plain_view(clause, is_first=not start):
                statements.append((start, end.start()))
            start = end.end()
        if len(statements) < self.evidence_needed:
            return unsure(missed(Reason(Code.NO_FURTHER_EVIDENCE)))
        return unsure(earned(Reason(Code.SEEMS_EVIDENCE), statements[self.evidence_needed - 1]))

    def _is_plain_view(self, sentence: str, is_first: bool) -> bool:
        if _VERDICT.search(sentence):
            return True
        claim = re.split(r"\b(?:because|since|as)\b", sentence, maxsplit=1)[0]
        judgements = {word[:5].lower() for word in _JUDGING.findall(claim)}
        if re.search(r"\b(?:but|and|or)\b", claim) and len(judgements) > 1:
            return False
        echoes = {word.text[:5] for word in words(claim)} & self.asked
        if _OWN_VIEW.search(claim):
            return bool(judgements or len(echoes) > 1)
        starts_with_pronoun = re.match(r"\W*(?:it|they)\b", claim, re.IGNORECASE)
        is_about_question = bool(echoes - judgements or starts_with_pronoun)
        return is_first and is_about_question and bool(judgements and self.asked_judgements)
