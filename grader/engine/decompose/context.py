"""What reading any part of a reference needs."""

from dataclasses import dataclass

from grader.engine.text.lexicon import Lexicon
from grader.engine.text.parse import Parse, Parser


@dataclass(frozen=True)
class Context:
    question: Parse
    reference: str
    parser: Parser
    lexicon: Lexicon
    is_english: bool = True  # Else the parser and the lexicon know none of its words.

    def parse(self, text: str) -> Parse:
        return next(self.parser.parse([text]))
