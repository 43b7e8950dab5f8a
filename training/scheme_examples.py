"""Reading `schemes/`: mark schemes with answers, all model-written and model-labelled.

Q: the question        M: its marks        K: its kind        S: a line of the scheme
A: the mark | a letter for each marking point, or - | the answer
"""

from decimal import Decimal
from pathlib import Path

from grader.engine.rubric import Question, Reference
from grader.evaluation.schemes import MarkedAnswer

FOLDER = Path(__file__).with_name("schemes")


def read_examples(file: Path) -> list[MarkedAnswer]:
    examples = []
    for number, block in enumerate(file.read_text(encoding="utf-8").strip().split("\n\n"), 1):
        fields: dict[str, list[str]] = {}
        for line in block.strip().split("\n"):
            fields.setdefault(line[0], []).append(line[3:])
        scheme = Reference("\n".join(fields["S"]))
        question = Question(f"{file.stem}-{number}", fields["Q"][0], (scheme,), Decimal(fields["M"][0]))
        for line in fields["A"]:
            mark, letters, answer = line.split(" | ", 2)
            examples.append(MarkedAnswer(question, fields["K"][0], answer, Decimal(mark), letters.strip("-")))
    return examples
