"""The adapted DeBERTa as an ONNX graph, written straight from its weights. `training.network` is its twin.

The graph reads one packed answer (see the neural module's `packing`), so nothing is padded and no result
can depend on another answer. Word vectors are an input, which keeps their 200 MB table out of memory.
After a change to the graph, raise `nli_model.GRAPH_VERSION`.
"""

import numpy as np
import onnx
from onnx import TensorProto

from grader.resources.graph_writer import Floats, GraphWriter
from grader.resources.tensors import Tensors

LAYERS = 12
HEADS = 12
WIDTH = 768
FIRST_ADAPTED = 4
FIRST_HEADS_ONLY = 10  # From here only each hypothesis's [CLS] moves on.
EVIDENCE_LAYERS = (10, 11)
EXACT_NEURONS = 32
EPSILON = 1e-7
SCORE_SCALE = (3 * WIDTH / HEADS) ** -0.5


def build(base: Tensors, adapter: Tensors, quantise: bool = True) -> onnx.ModelProto:
    return _Builder(base, adapter, quantise).model()


class _Builder(GraphWriter):
    def __init__(self, base: Tensors, adapter: Tensors, quantise: bool) -> None:
        super().__init__("facets", quantise)
        self.base = base
        self.adapter = adapter
        table = self.weight("rel_embeddings.weight")
        table = (table - table.mean(1, keepdims=True)) / np.sqrt(table.var(1, keepdims=True) + EPSILON)
        self.positions = table * self.weight("LayerNorm.weight") + self.weight("LayerNorm.bias")

    def model(self) -> onnx.ModelProto:
        self.input("words", TensorProto.FLOAT, ["tokens", WIDTH])
        self.input("kinds", TensorProto.INT64, ["tokens"])
        self.input("heads", TensorProto.INT64, ["hypotheses"])
        self.input("distances", TensorProto.INT64, [HEADS, "tokens", "tokens"])  # Counted from `nearest`.
        self.input("nearest", TensorProto.INT64, [1])
        self.input("farthest", TensorProto.INT64, [1])
        self.input("mask", TensorProto.FLOAT, ["tokens", "tokens"])
        states = self.norm("words", "embeddings.LayerNorm")
        attention = []
        for layer in range(LAYERS):
            if layer == FIRST_ADAPTED:
                kinds = self.constant(self.adapter["kinds"].astype(np.float32))
                states = self.op("Add", states, self.op("Gather", kinds, "kinds"))
            states, attended = self.layer(layer, states)
            attention.append(attended)
        pooled = self.gelu(self.linear(self.op("Gather", states, "heads"), "pooler.dense", exact=True))
        weight = self.constant(self.adapter["classifier.weight"].astype(np.float32))
        bias = self.constant(self.adapter["classifier.bias"].astype(np.float32))
        self.output("logits", self.op("Gemm", pooled, weight, bias, transB=1))
        self.output("attention", self.op("Concat", *(attention[layer] for layer in EVIDENCE_LAYERS), axis=0))
        self.output("states", states)
        return self.proto

    def layer(self, layer: int, states: str) -> tuple[str, str]:
        name = f"layer.{layer}."
        heads_only = layer >= FIRST_HEADS_ONLY
        moving = states
        distances = "distances"
        mask = "mask"
        if heads_only:
            moving = self.op("Gather", states, "heads")
            mask = self.op("Gather", mask, "heads")
            distances = self.op("Gather", distances, "heads", axis=1)
        query = self.by_head(self.linear(moving, name + "attention.self.query_proj", SCORE_SCALE), 1, 0, 2)
        key = self.by_head(self.linear(states, name + "attention.self.key_proj"), 1, 2, 0)
        value = self.by_head(self.linear(states, name + "attention.self.value_proj"), 1, 0, 2)
        to_position = self.op("MatMul", query, self.position_table(name, "key"))
        from_position = self.op("MatMul", self.position_table(name, "query"), key)
        scores = self.op("Add", self.op("MatMul", query, key), mask)
        scores = self.op("Add", scores, self.op("GatherElements", to_position, distances, axis=2))
        scores = self.op("Add", scores, self.op("GatherElements", from_position, distances, axis=1))
        attention = self.op("Softmax", scores, axis=-1)
        mixed = self.op("Transpose", self.op("MatMul", attention, value), perm=[1, 0, 2])
        mixed = self.op("Reshape", mixed, self.constant([0, WIDTH]))
        moving = self.op("Add", moving, self.linear(mixed, name + "attention.output.dense"))
        moving = self.norm(moving, name + "attention.output.LayerNorm")
        moving = self.norm(self.op("Add", moving, self.feed_forward(moving, name)), name + "output.LayerNorm")
        if heads_only:
            moving = self.op("ScatterND", states, self.op("Unsqueeze", "heads", self.constant([1])), moving)
        return moving, attention

    def position_table(self, layer_name: str, part: str) -> str:
        """The relative positions under the base model's projection, cut to the distances in use."""
        name = f"{layer_name}attention.self.{part}_proj"
        table = self.positions @ self.weight(name + ".weight").T + self.weight(name + ".bias")
        table = table.reshape(len(table), HEADS, -1)
        table = table.transpose(1, 2, 0) if part == "key" else table.transpose(1, 0, 2) * SCORE_SCALE
        axis = self.constant([2 if part == "key" else 1])
        return self.op("Slice", self.constant(table), "nearest", "farthest", axis)

    def feed_forward(self, states: str, layer_name: str) -> str:
        """A few neurons fire fifty times as hard as the rest, and would drown them in 8 bits."""
        up, up_bias = self.merged(layer_name + "intermediate.dense")
        down, down_bias = self.merged(layer_name + "output.dense")
        by_loudness = np.argsort(-np.abs(down).max(1), kind="stable")
        parts = []
        for neurons, exact in ((by_loudness[:EXACT_NEURONS], True), (by_loudness[EXACT_NEURONS:], False)):
            inner = self.op(
                "Add", self.product(states, up[:, neurons], exact), self.constant(up_bias[neurons])
            )
            parts.append(self.product(self.gelu(inner), down[neurons], exact))
        return self.op("Add", self.op("Add", *parts), self.constant(down_bias))

    def linear(self, states: str, name: str, scale: float = 1, exact: bool = False) -> str:
        weight, bias = self.merged(name)
        return self.op("Add", self.product(states, weight * scale, exact), self.constant(bias * scale))

    def merged(self, name: str) -> tuple[Floats, Floats]:
        """A dense layer's weight, as [input, output] with the adapter added in, and its bias."""
        weight = self.weight(name + ".weight")
        if name + ".up" in self.adapter:
            up = self.adapter[name + ".up"].astype(np.float32)
            down = self.adapter[name + ".down"].astype(np.float32)
            weight += up @ down
        return weight.T, self.weight(name + ".bias")

    def by_head(self, states: str, *order: int) -> str:
        return self.op("Transpose", self.op("Reshape", states, self.constant([0, HEADS, -1])), perm=order)

    def norm(self, states: str, name: str) -> str:
        weight = self.constant(self.weight(name + ".weight"))
        bias = self.constant(self.weight(name + ".bias"))
        return self.op("LayerNormalization", states, weight, bias, epsilon=EPSILON)

    def weight(self, name: str) -> Floats:
        return self.base[name].astype(np.float32)
