"""One pass of gradient descent over some examples."""

import os
import random
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path

import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from grader.engine.recognise.neural.packing import Packed, pack, split, what_is_asked
from training.examples import LETTERS, UNKNOWN, Example
from training.network import DEVICE, Network

BATCH = 16
WARM_UP_STEPS = 12
REPORT_EVERY = 20
BATCHES_SORTED = 12
# Single-threaded shares of a batch keep their speed on a busy machine, where OpenMP loses most of it.
WORKERS = min(os.cpu_count() or 1, 4) if DEVICE.type == "cpu" else 1
SMOOTHING = 0.02

Labelled = tuple[Packed, Tensor]  # With each hypothesis's chances. Those are all zero where it has no label.


def encode(tokenizer: Tokenizer, example: Example) -> Labelled:
    texts = [example.answer, example.reference, *(idea.statement for idea in example.ideas)]
    answer, reference, *statements = (split(tokenizer, text, example.question) for text in texts)
    asked = what_is_asked(tokenizer, example.question if example.shows_question else "")
    letters = example.verdict + example.labels
    targets = torch.zeros(len(letters), len(LETTERS))
    for row, letter in enumerate(letters):
        if letter != UNKNOWN:
            targets[row] = SMOOTHING / len(LETTERS)
            targets[row, LETTERS.index(letter)] += 1 - SMOOTHING
    return pack(asked, answer, reference, statements), targets


def as_now_believed(network: Network, examples: Sequence[Labelled]) -> list[Labelled]:
    """Labelled by the network itself. Training on these holds it steady, where their own labels would make
    it ever surer of answers that it has seen."""

    def relabel(example: Labelled) -> Labelled:
        packed, _ = example
        torch.set_num_threads(1)
        with torch.no_grad():
            return packed, network([packed]).softmax(-1).cpu()

    with ThreadPoolExecutor(WORKERS) as pool:
        return list(pool.map(relabel, examples))


def in_even_batches(examples: Sequence[Labelled], batch_size: int, chance: random.Random) -> list[Labelled]:
    """Reordered so that a batch's answers are of like length, which leaves little padding."""
    batches = []
    for start in range(0, len(examples), BATCHES_SORTED * batch_size):
        stretch = sorted(
            examples[start : start + BATCHES_SORTED * batch_size], key=lambda one: len(one[0].ids)
        )
        batches += [
            stretch[at : at + batch_size] for at in range(0, len(stretch) - batch_size + 1, batch_size)
        ]
    chance.shuffle(batches)
    return list(chain.from_iterable(batches))


def fit(
    network: Network,
    examples: Sequence[Labelled],
    rates: tuple[float, float],
    output: Path,
    batch_size: int = BATCH,
) -> None:
    """The learning rate falls in a line from the first of `rates` to the second."""
    torch.set_num_threads(1)
    parameters = list(network.adapter.values())
    optimiser = torch.optim.AdamW(parameters, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    steps, started, losses = len(examples) // batch_size, time.monotonic(), []
    with ThreadPoolExecutor(WORKERS) as pool:
        for step in range(1, steps + 1):
            batch = examples[(step - 1) * batch_size : step * batch_size]
            shares = list(pool.map(partial(_gradients, network, batch_size), _share_out(batch)))
            for parameter, *gradients in zip(parameters, *(share for _, share in shares), strict=True):
                parameter.grad = sum(gradients[1:], gradients[0])
            torch.nn.utils.clip_grad_norm_(parameters, 1.0)
            rate = rates[0] + (rates[1] - rates[0]) * step / steps
            optimiser.param_groups[0]["lr"] = rate * min(1, step / WARM_UP_STEPS)
            optimiser.step()
            losses.append(sum(loss for loss, _ in shares))
            if step % REPORT_EVERY == 0 or step == steps:
                save_file(network.export(), output)
                mean, seconds = sum(losses) / len(losses), time.monotonic() - started
                print(
                    f"{output.stem}: step {step}/{steps}, loss {mean:.3f}, {seconds:.0f} s", file=sys.stderr
                )
                losses.clear()


def _share_out(batch: Sequence[Labelled]) -> list[list[Labelled]]:
    shares: list[list[Labelled]] = [[] for _ in range(WORKERS)]
    for example in sorted(batch, key=lambda example: -len(example[0].ids)):
        min(shares, key=lambda share: sum(len(packed.ids) for packed, _ in share)).append(example)
    return shares


def _gradients(
    network: Network, batch_size: int, share: Sequence[Labelled]
) -> tuple[float, tuple[Tensor, ...]]:
    torch.set_num_threads(1)
    targets = torch.cat([targets for _, targets in share]).to(DEVICE)
    # The verdict weighs as much as a typical answer's facets together.
    weights = torch.tensor(
        [w for _, targets in share for w in [1.0] + [0.6] * (len(targets) - 1)], device=DEVICE
    )
    logits = network([packed for packed, _ in share])
    losses = functional.cross_entropy(logits, targets, reduction="none")
    loss = (losses * weights).sum() / (2 * batch_size)
    return loss.item(), torch.autograd.grad(loss, list(network.adapter.values()))
