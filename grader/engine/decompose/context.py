"""What reading any part of a reference needs."""

from dataclasses import dataclass

from grader.engine.languages import ENGLISH
from grader.engine.text.lexicon import Lexicon
from grader.engine.text.parse import Parse, Parser


@dataclass(frozen=True)
class Context:
    question: Parse
    reference: str
    parser: Parser
    lexicon: Lexicon
    language: str = ENGLISH

    @property
    def is_english(self) -> bool:
        """Else the parser and the lexicon know none of its words."""
        return self.language == ENGLISH

    def parse(self, text: str) -> Parse:
        return next(self.parser.parse([text]))
