"""What reading any part of a reference needs."""

from dataclasses import dataclass

from grader.engine.lexicon import Lexicon
from grader.engine.parse import Parse, Parser


@dataclass(frozen=True)
class Context:
    question: Parse
    reference: str
    parser: Parser
    lexicon: Lexicon

    def parse(self, text: str) -> Parse:
        return next(self.parser.parse([text]))
