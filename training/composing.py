"""Answers that give some of a question's points and leave out the rest, put together from `composed/`.

Without them, the network credits a point to any good answer on its topic. The files are model-written and
model-labelled:

Q: the question        P: a point, as a model answer has it        S: that point, as a mark scheme has it
Y: words that earn it        N: words on its subject that do not        W: words that get it wrong
X: words on the topic that earn nothing        A: a letter for each point | a whole answer
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.engine.text.statements import as_sentence
from training.examples import LETTERS, UNKNOWN, Example, Idea

FOLDER = Path(__file__).with_name("composed")
COMPOSED_ANSWERS = 11  # To each question.
AS_A_SCHEME = 0.35
# Of the points that an answer does not give. It says nothing of the others.
NEAR_MISS_SHARE = 0.2
WRONG_SHARE = 0.15
FILLED_SHARE = 0.3  # Of the answers.
JOINTS = (". ", ". ", ". ", ", ", ", ", " and ", ", and ", "; ", ". Also ")

Lines = dict[str, list[str]]  # By their tag.


@dataclass(frozen=True)
class QuestionParts:
    subject: str
    lines: Lines  # Q, X and A.
    points: list[Lines]  # The other tags.


def read_parts() -> Iterator[QuestionParts]:
    for path in sorted(FOLDER.glob("*.txt")):
        for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
            parts = QuestionParts(path.stem, {tag: [] for tag in "QXA"}, [])
            for line in block.strip().splitlines():
                tag, text = line[0], line[2:].strip()
                if tag == "P":
                    parts.points.append({tag: [] for tag in "PSYNW"})
                lines = parts.lines if tag in parts.lines else parts.points[-1]
                lines[tag].append(text)
            yield parts


def examples_of(parts: QuestionParts, chance: random.Random) -> list[Example]:
    answers = []
    for line in parts.lines["A"]:
        labels, answer = line.split(" | ", 1)
        if len(labels) != len(parts.points) or not set(labels) <= set(LETTERS):
            raise ValueError(f"{parts.subject}: {answer!r} needs one of {LETTERS} for each point")
        answers.append((labels, answer))
    for _ in range(COMPOSED_ANSWERS):
        answers.append(_compose(parts, chance))

    examples = []
    question = parts.lines["Q"][0]
    for labels, answer in answers:
        tag = "S" if chance.random() < AS_A_SCHEME else "P"
        ideas = tuple(Idea("", "", as_sentence(point[tag][0])) for point in parts.points)
        reference = " ".join(idea.statement for idea in ideas)
        verdict = _verdict(labels)
        examples.append(
            Example(parts.subject, question, reference, ideas, answer, labels, verdict, "composed")
        )
    return examples


def _compose(parts: QuestionParts, chance: random.Random) -> tuple[str, str]:
    """The labels, and the answer."""
    given = chance.sample(parts.points, chance.randint(0, len(parts.points)))
    labels = ""
    phrases = []
    for point in parts.points:
        roll = chance.random()
        if point in given:
            labels += "E"
            phrases.append(chance.choice(point["Y"]))
        elif roll < WRONG_SHARE and point["W"]:
            labels += "C"
            phrases.append(chance.choice(point["W"]))
        else:
            labels += "U"
            if roll > 1 - NEAR_MISS_SHARE:
                phrases.append(chance.choice(point["N"]))
    if chance.random() < 0.3:
        chance.shuffle(phrases)
    if not phrases or chance.random() < FILLED_SHARE:
        phrases.insert(chance.randint(0, len(phrases)), chance.choice(parts.lines["X"]))
    return labels, _joined(phrases, chance)


def _joined(phrases: Sequence[str], chance: random.Random) -> str:
    answer = phrases[0]
    for phrase in phrases[1:]:
        joint = chance.choice(JOINTS)
        if joint != ". " and phrase.split()[0].istitle():
            phrase = phrase[0].lower() + phrase[1:]
        answer = answer.rstrip(".") + joint + phrase
    return answer


def _verdict(labels: str) -> str:
    """Whether some of the points are enough is up to the teacher."""
    if "C" in labels:
        return "C"
    return labels[0] if len(set(labels)) == 1 else UNKNOWN
