"""TrOCR as two ONNX graphs, written straight from its weights. Their sizes are read from the weights too.

The encoder turns one grey picture into the keys and values that each layer of the decoder looks at. The
decoder takes one token a step, and gives its own keys and values back for the next step. The token's vector
is an input, which keeps their table out of memory.
After a change to either graph, raise `handwriting_model.GRAPH_VERSION`.
"""

import numpy as np
import onnx
from onnx import TensorProto

from grader.resources.graph_writer import GraphWriter
from grader.resources.tensors import TensorFile

HEAD_WIDTH = 64
SCORE_SCALE = HEAD_WIDTH**-0.5
FIRST_POSITION = 2  # The decoder began as RoBERTa, which keeps two positions for padding.
VOCABULARY_SLICES = 8  # Quantising the whole table at once would take a gigabyte.

ENCODER_LAYER = "encoder.encoder.layer.{}."
DECODER = "decoder.model.decoder."
DECODER_LAYER = DECODER + "layers.{}."
TOKEN_VECTORS = DECODER + "embed_tokens.weight"


def build_encoder(weights: TensorFile, quantise: bool = True) -> onnx.ModelProto:
    return _Encoder(weights, quantise).model()


def build_decoder(weights: TensorFile, quantise: bool = True) -> onnx.ModelProto:
    return _Decoder(weights, quantise).model()


class _Transformer(GraphWriter):
    """Queries and values are [head, token, width], and keys [head, width, token]."""

    epsilon: float

    def __init__(self, weights: TensorFile, quantise: bool) -> None:
        super().__init__("handwriting", quantise)
        self.weights = weights

    def layer_names(self, pattern: str, part: str) -> list[str]:
        names: list[str] = []
        while pattern.format(len(names)) + part in self.weights:
            names.append(pattern.format(len(names)))
        return names

    def decoder_layers(self) -> list[str]:
        return self.layer_names(DECODER_LAYER, "fc1.weight")

    def queries(self, states: str, name: str) -> str:
        return self.by_head(self.linear(states, name, SCORE_SCALE), 1, 0, 2)

    def keys(self, states: str, name: str) -> str:
        return self.by_head(self.linear(states, name), 1, 2, 0)

    def values(self, states: str, name: str) -> str:
        return self.by_head(self.linear(states, name), 1, 0, 2)

    def by_head(self, states: str, *order: int) -> str:
        split = self.op("Reshape", states, self.constant([0, -1, HEAD_WIDTH]))
        return self.op("Transpose", split, perm=order)

    def attend(self, queries: str, keys: str, values: str) -> str:
        attention = self.op("Softmax", self.op("MatMul", queries, keys), axis=-1)
        mixed = self.op("Transpose", self.op("MatMul", attention, values), perm=[1, 0, 2])
        return self.op("Reshape", mixed, self.constant([0, -1]))

    def linear(self, states: str, name: str, scale: float = 1) -> str:
        product = self.product(states, self.weights[name + ".weight"].T * scale, exact=False)
        if name + ".bias" not in self.weights:
            return product
        return self.op("Add", product, self.constant(self.weights[name + ".bias"] * scale))

    def norm(self, states: str, name: str) -> str:
        weight = self.constant(self.weights[name + ".weight"])
        bias = self.constant(self.weights[name + ".bias"])
        return self.op("LayerNormalization", states, weight, bias, epsilon=self.epsilon)


class _Encoder(_Transformer):
    epsilon = 1e-12

    def model(self) -> onnx.ModelProto:
        states = self.patches()
        for name in self.layer_names(ENCODER_LAYER, "output.dense.weight"):
            states = self.layer(states, name)
        states = self.norm(states, "encoder.layernorm")
        for layer, name in enumerate(self.decoder_layers()):
            self.output(f"picture_keys{layer}", self.keys(states, name + "encoder_attn.k_proj"))
            self.output(f"picture_values{layer}", self.values(states, name + "encoder_attn.v_proj"))
        return self.proto

    def patches(self) -> str:
        name = "encoder.embeddings."
        positions = self.weights[name + "position_embeddings"][0]
        # A grey picture is the same in all three colours, so their weights can be added up.
        projection = self.weights[name + "patch_embeddings.projection.weight"].sum(1)
        width, patch, _ = projection.shape
        across = round((len(positions) - 1) ** 0.5)
        self.input("pixels", TensorProto.FLOAT, [across * patch, across * patch])  # Black is -1, white 1.
        patches = self.op("Reshape", "pixels", self.constant([across, patch, across, patch]))
        patches = self.op("Transpose", patches, perm=[0, 2, 1, 3])
        patches = self.op("Reshape", patches, self.constant([across * across, -1]))
        states = self.product(patches, projection.reshape(width, -1).T, exact=True)
        states = self.op(
            "Add", states, self.constant(self.weights[name + "patch_embeddings.projection.bias"])
        )
        states = self.op("Concat", self.constant(self.weights[name + "cls_token"][0]), states, axis=0)
        return self.op("Add", states, self.constant(positions))

    def layer(self, states: str, name: str) -> str:
        normed = self.norm(states, name + "layernorm_before")
        queries = self.queries(normed, name + "attention.attention.query")
        keys = self.keys(normed, name + "attention.attention.key")
        values = self.values(normed, name + "attention.attention.value")
        mixed = self.attend(queries, keys, values)
        states = self.op("Add", states, self.linear(mixed, name + "attention.output.dense"))
        normed = self.norm(states, name + "layernorm_after")
        inner = self.gelu(self.linear(normed, name + "intermediate.dense"))
        return self.op("Add", states, self.linear(inner, name + "output.dense"))


class _Decoder(_Transformer):
    epsilon = 1e-5

    def model(self) -> onnx.ModelProto:
        positions = self.weights[DECODER + "embed_positions.weight"][FIRST_POSITION:]
        width = positions.shape[1]
        self.input("token", TensorProto.FLOAT, [1, width])
        self.input("position", TensorProto.INT64, [1])
        states = self.op("Add", "token", self.op("Gather", self.constant(positions), "position"))
        states = self.norm(states, DECODER + "layernorm_embedding")
        heads = width // HEAD_WIDTH
        for layer, name in enumerate(self.decoder_layers()):
            for source in ("picture", "earlier"):
                self.input(f"{source}_keys{layer}", TensorProto.FLOAT, [heads, HEAD_WIDTH, source])
                self.input(f"{source}_values{layer}", TensorProto.FLOAT, [heads, source, HEAD_WIDTH])
            states = self.look_back(states, layer, name)
            states = self.look_at_picture(states, layer, name)
            inner = self.gelu(self.linear(states, name + "fc1"))
            states = self.op("Add", states, self.linear(inner, name + "fc2"))
            states = self.norm(states, name + "final_layer_norm")
        slices = np.array_split(self.weights[TOKEN_VECTORS], VOCABULARY_SLICES)
        logits = [self.product(states, vectors.T, exact=False) for vectors in slices]
        self.output("logits", self.op("Concat", *logits, axis=1))
        return self.proto

    def look_back(self, states: str, layer: int, name: str) -> str:
        key = self.keys(states, name + "self_attn.k_proj")
        value = self.values(states, name + "self_attn.v_proj")
        keys = self.op("Concat", f"earlier_keys{layer}", key, axis=2)
        values = self.op("Concat", f"earlier_values{layer}", value, axis=1)
        self.output(f"keys{layer}", keys)
        self.output(f"values{layer}", values)
        return self.attention_block(states, keys, values, name + "self_attn")

    def look_at_picture(self, states: str, layer: int, name: str) -> str:
        keys = f"picture_keys{layer}"
        values = f"picture_values{layer}"
        return self.attention_block(states, keys, values, name + "encoder_attn")

    def attention_block(self, states: str, keys: str, values: str, name: str) -> str:
        mixed = self.attend(self.queries(states, name + ".q_proj"), keys, values)
        states = self.op("Add", states, self.linear(mixed, name + ".out_proj"))
        return self.norm(states, name + "_layer_norm")
