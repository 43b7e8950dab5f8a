"""DeBERTa-v3 with a LoRA adapter, over packed answers. `grader.resources.nli_graph` is its ONNX twin."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from grader.engine.recognise.neural.packing import POSITION_BUCKETS, TOKEN_KINDS, Packed

LAYERS, HEADS, WIDTH = 12, 12, 768
FIRST_ADAPTED = 4  # the backward pass stops here, which saves a sixth of each step
FIRST_HEADS_ONLY = 10
RANK = 16
LORA_GAIN, KIND_GAIN = 2.0, 4.0
PROJECTIONS = [f"attention.self.{part}_proj" for part in ("query", "key", "value")]
ADAPTED = [*PROJECTIONS, "attention.output.dense", "intermediate.dense", "output.dense"]
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
# Half precision doubles the speed where the processor has it, and is very slow where it is emulated.
HAS_HALF_PRECISION = DEVICE.type == "cuda" or torch.cpu._is_avx512_bf16_supported()
FROZEN_TYPE = torch.bfloat16 if HAS_HALF_PRECISION else torch.float32


class PaddedBatch:
    """A batch's answers lie end to end for the dense layers, and in padded rows for attention."""

    def __init__(self, batch: Sequence[Packed], heads_only: bool) -> None:
        """With `heads_only`, just each hypothesis's [CLS] attends."""
        attending = [packed.heads if heads_only else np.arange(len(packed.ids)) for packed in batch]
        self.keys = _padded_places([len(packed.ids) for packed in batch])
        self.queries = _padded_places([len(rows) for rows in attending])
        shape = (len(batch), 1, self.queries.shape[1], self.keys.shape[1])
        distances = np.full(shape, POSITION_BUCKETS)
        hidden = np.ones(shape, bool)
        for number, (packed, rows) in enumerate(zip(batch, attending, strict=True)):
            distances[number, 0, : len(rows), : len(packed.ids)] = packed.distances[rows]
            hidden[number, 0, : len(rows), : len(packed.ids)] = ~packed.visible[rows]
        self.in_use = slice(int(distances.min()), int(distances.max()) + 1)
        self.distances = _join([distances - self.in_use.start]).expand(-1, HEADS, -1, -1)
        self.hidden = _join([hidden])
        self.real_queries = (self.queries.flatten() >= 0).nonzero().flatten()


class Network:
    def __init__(self, weights: Path) -> None:
        self.base = {
            name.removeprefix("deberta.").removeprefix("encoder."): tensor.float().to(DEVICE)
            for name, tensor in load_file(weights).items()
        }
        self.adapter = {name: nn.Parameter(tensor.to(DEVICE)) for name, tensor in self._new_adapter().items()}
        self.frozen = {
            name: tensor.to(FROZEN_TYPE)
            for name, tensor in self.base.items()
            if name.endswith(("proj.weight", "dense.weight"))
        }
        # Positions keep the base model's projections, so they are computed once and not at every step.
        table = self._norm(self.base["rel_embeddings.weight"], "LayerNorm")
        self.positions = [
            [_by_head(self._frozen(table, f"layer.{layer}.{part}")) for part in PROJECTIONS[:2]]
            for layer in range(LAYERS)
        ]

    def __call__(self, batch: Sequence[Packed]) -> Tensor:
        """Logits for every hypothesis of every answer."""
        lengths = [len(packed.ids) for packed in batch]
        layouts = {heads_only: PaddedBatch(batch, heads_only) for heads_only in (False, True)}
        starts = np.cumsum([0, *lengths[:-1]])
        heads = _join([packed.heads + start for packed, start in zip(batch, starts, strict=True)])
        words = self.base["embeddings.word_embeddings.weight"][_join([packed.ids for packed in batch])]
        states = self._norm(words, "embeddings.LayerNorm")
        for layer in range(LAYERS):
            name = f"layer.{layer}."
            if layer == FIRST_ADAPTED:
                states = states + KIND_GAIN * self.adapter["kinds"][_join([p.kinds for p in batch])]
            # In the top layers only the [CLS] tokens move on; the rest are still there to be attended to.
            top = layer >= FIRST_HEADS_ONLY
            moving = states[heads] if top else states
            queries = self._linear(moving, name + PROJECTIONS[0])
            keys, values = (self._linear(states, name + part) for part in PROJECTIONS[1:])
            mixed = self._attend(layer, layouts[top], queries, keys, values)
            moving = moving + self._linear(mixed, name + "attention.output.dense")
            moving = self._norm(moving, name + "attention.output.LayerNorm")
            inner = functional.gelu(self._linear(moving, name + "intermediate.dense"))
            moving = self._norm(
                moving + self._linear(inner, name + "output.dense"), name + "output.LayerNorm"
            )
            states = states.index_copy(0, heads, moving) if top else moving
        pooled = functional.gelu(self._linear(states[heads], "pooler.dense"))
        logits = functional.linear(pooled, self.adapter["classifier.weight"], self.adapter["classifier.bias"])
        is_reference = _join([np.arange(len(packed.heads)) == 0 for packed in batch])
        return torch.where(is_reference[:, None], logits[:, :3], logits[:, 3:])

    def export(self) -> dict[str, Tensor]:
        """The adapter as the product reads it: half precision, with the gains folded in."""
        gains = {name: LORA_GAIN for name in self.adapter if name.endswith(".up")} | {"kinds": KIND_GAIN}
        return {
            name: (value.detach() * gains.get(name, 1)).half().cpu() for name, value in self.adapter.items()
        }

    def restore(self, exported: dict[str, Tensor]) -> None:
        for name, value in exported.items():
            gain = LORA_GAIN if name.endswith(".up") else KIND_GAIN if name == "kinds" else 1
            self.adapter[name].data = value.float().to(DEVICE) / gain

    def _new_adapter(self) -> dict[str, Tensor]:
        adapter = {
            "kinds": torch.zeros(TOKEN_KINDS, WIDTH),
            # Teachers' verdicts follow another standard than facet labels, so each has its own head.
            "classifier.weight": self.base["classifier.weight"].repeat(2, 1),
            "classifier.bias": self.base["classifier.bias"].repeat(2),
        }
        names = [f"layer.{layer}.{part}" for layer in range(FIRST_ADAPTED, LAYERS) for part in ADAPTED]
        for name in [*names, "pooler.dense"]:
            outputs, inputs = self.base[name + ".weight"].shape
            adapter[name + ".down"] = torch.empty(RANK, inputs).uniform_(-1, 1) / inputs**0.5
            adapter[name + ".up"] = torch.zeros(outputs, RANK)
        return adapter

    def _attend(self, layer: int, layout: PaddedBatch, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        query = _by_head(query[layout.queries])
        key = _by_head(key[layout.keys])
        value = _by_head(value[layout.keys])
        position_query, position_key = (table[:, layout.in_use].mT for table in self.positions[layer])
        scores = query @ key.mT + (query @ position_key).gather(3, layout.distances)
        scores = scores + (key @ position_query).gather(3, layout.distances.mT).mT
        attention = (scores / (3 * WIDTH / HEADS) ** 0.5).masked_fill(layout.hidden, -1e4).softmax(-1)
        return (attention @ value).transpose(1, 2).reshape(-1, WIDTH)[layout.real_queries]

    def _linear(self, states: Tensor, name: str) -> Tensor:
        result = self._frozen(states, name)
        if name + ".up" not in self.adapter:
            return result
        low_rank = states @ self.adapter[name + ".down"].T
        return torch.addmm(result, low_rank, self.adapter[name + ".up"].T, alpha=LORA_GAIN)

    def _frozen(self, states: Tensor, name: str) -> Tensor:
        product = functional.linear(states.to(FROZEN_TYPE), self.frozen[name + ".weight"])
        return product + self.base[name + ".bias"]

    def _norm(self, states: Tensor, name: str) -> Tensor:
        weight, bias = self.base[name + ".weight"], self.base[name + ".bias"]
        return functional.layer_norm(states, (WIDTH,), weight, bias, 1e-7)


def _by_head(states: Tensor) -> Tensor:
    return states.unflatten(-1, (HEADS, -1)).transpose(-3, -2)


def _padded_places(lengths: Sequence[int]) -> Tensor:
    """A row for each answer, with its tokens' places among them all, and then -1."""
    places = np.full((len(lengths), max(lengths)), -1)
    start = 0
    for number, length in enumerate(lengths):
        places[number, :length] = np.arange(start, start + length)
        start += length
    return _join([places])


def _join(arrays: Sequence[np.ndarray]) -> Tensor:
    return torch.from_numpy(np.concatenate(arrays)).to(DEVICE)
