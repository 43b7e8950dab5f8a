"""The training answers that are put together from a question's parts."""

import random

from training.composing import QuestionParts, examples_of, read_parts


def point(name):
    return {tag: [f"{tag}{name}"] for tag in "PSYNW"}


def test_a_composed_answers_labels_follow_from_its_words():
    parts = QuestionParts("sample", {"Q": ["Why?"], "X": ["X"], "A": []}, [point(1), point(2), point(3)])
    examples = [example for seed in range(20) for example in examples_of(parts, random.Random(seed))]
    for example in examples:
        for number, label in enumerate(example.labels, 1):
            assert (f"y{number}" in example.answer.lower()) == (label == "E")
            assert (f"w{number}" in example.answer.lower()) == (label == "C")
    verdicts = {example.labels: example.verdict for example in examples}
    assert [verdicts[labels] for labels in ("EEE", "UUU", "EEC", "EEU")] == ["E", "U", "C", "?"]


def test_every_written_point_can_be_earned_and_missed():
    questions = list(read_parts())
    assert questions
    for parts in questions:
        assert examples_of(parts, random.Random(0))
        assert all(point["S"] and point["Y"] and point["N"] for point in parts.points), parts.lines["Q"]
