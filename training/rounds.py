"""What each round of training sees, and how fast it learns."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.engine.grading import Engine
from training.augment import invent, lengthen, roughen
from training.composing import examples_of, read_parts
from training.examples import Example, read_beetle, read_scientsbank, read_written
from training.rubrics import as_typed, restate
from training.typed import NEVER_SEEN

# Whole subjects that the first two rounds never see. Every choice is made on them.
HELD_OUT = {"PS", "LF", "VB", "economics", "networks", "tricky-3"}
LEARNING_RATES = {
    1: (5e-4, 3e-4),
    2: (3.5e-4, 3e-5),
    3: (2.2e-4, 0.0),
    4: (4e-4, 0.0),
    5: (1.8e-4, 0.0),
    6: (4e-4, 0.0),
}
BEETLE_ANSWERS = {1: 1500, 2: 700, 3: 600}
INVENTED_ANSWERS = {1: 200, 2: 600, 3: 700, 4: 400}
LAST_ROUND = 6
# Round 4 adds material on what teachers let pass, and repeats some of the rest.
LENIENT = ("recall-", "university-")
REPEATED = {"science": 2900, "beetle": 300, "written": 900, "lenient": 1500}
# Round 5 repeats some of round 4, with more answers that are long and say little.
ROUND_5_ANSWERS, LENGTHENED_ANSWERS = 2400, 600
# Round 6 has answers that give some of a question's points. These many of round 4's hold the rest steady.
REHEARSED_ANSWERS = 3000
COMPOSED_BURIED_SHARE = 0.04  # They are long already.
WITHOUT_QUESTION = 0.12  # An export does not always give its text.


@dataclass(frozen=True)
class Material:
    science: list[Example]
    beetle: list[Example]
    written: list[Example]
    lenient: list[Example]

    @classmethod
    def read(cls, corpus: Path, facets: Path) -> "Material":
        written, lenient = [], []
        for example in read_written():
            if example.subject.startswith(LENIENT):
                lenient.append(example)
            else:
                written.append(example)
        return cls(list(read_scientsbank(corpus, facets)), list(read_beetle(corpus)), written, lenient)

    @property
    def held_out(self) -> list[Example]:
        return [example for example in self.science + self.written if example.subject in HELD_OUT]


def examples_for(number: int, material: Material, engine: Engine) -> list[Example]:
    chance = random.Random(number)
    if number == 6:
        return _composed(chance)
    if number == 5:
        earlier = examples_for(number - 1, material, engine)
        sample = chance.sample(earlier, ROUND_5_ANSWERS)
        others = material.science + material.written + material.lenient
        others = [example for example in others if example.subject not in NEVER_SEEN]
        for at in chance.sample(range(ROUND_5_ANSWERS), LENGTHENED_ANSWERS):
            sample[at] = lengthen(sample[at], others, chance)
        return sample
    examples = []
    for example in _mix(_chosen(number, material, chance), INVENTED_ANSWERS[number], chance):
        if example.subject.startswith(LENIENT):
            example = as_typed(engine, example, chance)
        else:
            example = restate(engine, example, chance)
        examples.append(replace(example, shows_question=chance.random() > WITHOUT_QUESTION))
    return examples


def rehearsed(material: Material, engine: Engine) -> list[Example]:
    return random.Random(0).sample(examples_for(4, material, engine), REHEARSED_ANSWERS)


def _composed(chance: random.Random) -> list[Example]:
    composed = []
    for parts in read_parts():
        composed += examples_of(parts, chance)
    examples = []
    for example in composed:
        example = roughen(example, composed, chance, COMPOSED_BURIED_SHARE)
        examples.append(replace(example, shows_question=chance.random() > WITHOUT_QUESTION))
    return examples


def _chosen(number: int, material: Material, chance: random.Random) -> list[Example]:
    if number == 4:
        lenient = [example for example in material.lenient if example.subject not in NEVER_SEEN]
        chosen = lenient + chance.sample(lenient, REPEATED["lenient"])
        chosen += chance.sample(material.science, REPEATED["science"])
        chosen += chance.sample(material.beetle, REPEATED["beetle"])
        return chosen + chance.sample(material.written, REPEATED["written"])
    chosen = [*_seen(material.science), *chance.sample(material.beetle, BEETLE_ANSWERS[number])]
    if number > 1:
        chosen += _seen(material.written)
    if number > 2:
        chosen += material.held_out * 2  # Twice, to catch up.
    return chosen


def _mix(examples: Sequence[Example], invented: int, chance: random.Random) -> list[Example]:
    questions = {example.question + example.reference: example for example in examples if example.ideas}
    inventions = [made for example in questions.values() for made in invent(example, chance)]
    mixed = [*examples, *chance.sample(inventions, min(invented, len(inventions)))]
    chance.shuffle(mixed)
    return [roughen(example, examples, chance) for example in mixed]


def _seen(examples: Sequence[Example]) -> list[Example]:
    return [example for example in examples if example.subject not in HELD_OUT]
