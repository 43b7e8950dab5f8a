"""Reproduce the neural module's adapter and the calibrated mechanism's weights.

    python -m training CORPUS [--work FOLDER]

Rounds 1 and 2 leave some subjects out, and the combination is learned from the model's first sight of them.
Round 3 adds them, round 4 what teachers let pass, round 5 long answers, and round 6 answers that give only
some of the points. A finished round is kept in the work folder, so a stopped run resumes.
"""

import argparse
import random
import shutil
from pathlib import Path

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer

from grader.engine.grading import Engine
from grader.resources import nli_model
from grader.resources.nli_model import ENGLISH_MODEL
from training import adjust, combine, probe
from training.fit_adapter import BATCH, as_now_believed, encode, fit, in_even_batches
from training.network import Network
from training.rounds import LAST_ROUND, LEARNING_RATES, Material, examples_for, rehearsed
from training.typed import NEVER_SEEN


def train_round(number: int, material: Material, work: Path) -> Path:
    finished, unfinished = work / f"round{number}.safetensors", work / f"round{number}.partial"
    if finished.exists():
        return finished
    base = ENGLISH_MODEL.install_base()
    torch.manual_seed(0)
    network = Network(base / nli_model.WEIGHTS)
    if number > 1:
        network.restore(load_file(train_round(number - 1, material, work)))
    tokenizer = Tokenizer.from_file(str(base / nli_model.TOKENIZER))
    engine = Engine()
    examples = [encode(tokenizer, example) for example in examples_for(number, material, engine)]
    if number == 6:
        earlier = [encode(tokenizer, example) for example in rehearsed(material, engine)]
        examples += as_now_believed(network, earlier)
        chance = random.Random(0)
        chance.shuffle(examples)
        examples = in_even_batches(examples, BATCH, chance)
    fit(network, examples, LEARNING_RATES[number], unfinished)
    return unfinished.rename(finished)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path, help="the folder that holds semeval2013/ and facets/")
    parser.add_argument("--work", type=Path, default=Path("build/training"))
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    material = Material.read(options.corpus / "semeval2013", options.corpus / "facets")
    graph = options.work / nli_model.GRAPH
    ENGLISH_MODEL.write_graph(train_round(2, material, options.work), graph)
    before = Engine(graph=graph)
    cases = combine.observe(before, material.held_out)
    print(combine.ablation(cases))
    shutil.copyfile(train_round(LAST_ROUND, material, options.work), ENGLISH_MODEL.adapter)
    ENGLISH_MODEL.write_graph(ENGLISH_MODEL.adapter, options.work / "final.onnx")
    after = Engine(graph=options.work / "final.onnx")
    weights = adjust.softened(combine.fit(cases), adjust.sharpening(before, after))
    never_seen = [example for example in material.lenient if example.subject in NEVER_SEEN]
    weights = adjust.levelled(weights, "bias", combine.observe(after, material.science[::4] + never_seen))
    # Forgiving a long reference's missing facets favours every answer. Held-out real ones show by how much.
    weights = adjust.levelled(weights, "reference.long_as_typed", [case for case in cases if case.real])
    weights.save()
    probe.record(ENGLISH_MODEL, material.lenient)


if __name__ == "__main__":
    main()
