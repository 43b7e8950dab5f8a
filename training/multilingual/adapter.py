"""Training the multilingual adapter, in one run of a few passes."""

import random
from pathlib import Path

import torch
from tokenizers import Tokenizer

from grader.resources import nli_model
from grader.resources.nli_model import MULTILINGUAL_MODEL
from training.fit_adapter import BATCH, encode, fit, in_even_batches
from training.multilingual.material import Sources, epoch
from training.network import Network

ENGLISH_SHARES = (0.3, 0.06)  # Of the English material, in each pass. Every pass has all of the rest.
LEARNING_RATES = (5e-4, 0.0)


def train(sources: Sources, output: Path) -> None:
    base = MULTILINGUAL_MODEL.install_base()
    tokenizer = Tokenizer.from_file(str(base / nli_model.TOKENIZER))
    chance = random.Random(0)
    examples = []
    for english_share in ENGLISH_SHARES:
        encoded = [encode(tokenizer, example) for example in epoch(sources, english_share, chance)]
        examples += in_even_batches(encoded, BATCH, chance)
    torch.manual_seed(0)
    fit(Network(base / nli_model.WEIGHTS), examples, LEARNING_RATES, output)
