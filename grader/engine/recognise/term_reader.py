"""Asking the network whether answers give a term, for `judges.other_words`."""

import logging
from collections.abc import Sequence

from grader.engine.recognise.neural.prediction import Claims
from grader.engine.recognise.observation import term_log_odds
from grader.engine.recognise.recogniser import Recogniser
from grader.engine.rubric import Question
from grader.engine.text.parse import Parse
from grader.engine.text.statements import as_sentence

logger = logging.getLogger(__name__)


class TermReader:
    """For the answers to one question. Each is parsed at most once, however many terms it is read for."""

    def __init__(self, recogniser: Recogniser, question: Question, answers: Sequence[Parse]) -> None:
        self._recogniser = recogniser
        self._question = question
        # Where a question has no point in prose, its answers have not been parsed and have no words.
        self._parses = {answer.text: answer for answer in answers if answer.words}

    def read(self, wordings: Sequence[str], answers: Sequence[str]) -> list[float]:
        """The log-odds that each answer gives the term. Empty if the network is missing or fails."""
        neural = self._recogniser.neural
        if not neural:
            return []
        statements = tuple(as_sentence(wording) for wording in wordings)
        claims = Claims(" / ".join(wordings), statements)
        pending = neural.start(self._question.text, [claims], self._parse(answers))
        try:
            predictions = [prediction.result() for (prediction,) in pending]
        except Exception as error:
            logger.error("The neural module failed with %s", type(error).__name__)
            return []
        return [term_log_odds(prediction) for prediction in predictions]

    def _parse(self, answers: Sequence[str]) -> list[Parse]:
        unparsed = [answer for answer in answers if answer not in self._parses]
        if unparsed:
            parses = self._recogniser.parse_answers(self._question, unparsed)
            self._parses.update(zip(unparsed, parses, strict=True))
        return [self._parses[answer] for answer in answers]
