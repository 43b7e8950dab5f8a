"""Writing an ONNX graph node by node. A value is its name in the graph."""

from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike, NDArray
from onnx import TensorProto, helper, numpy_helper

RUNTIME = "com.microsoft"

Floats = NDArray[np.float32]


class GraphWriter:
    def __init__(self, name: str, quantise: bool) -> None:
        self.quantise = quantise
        self.proto = onnx.ModelProto(ir_version=9)
        self.proto.opset_import.extend([helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME, 1)])
        self.graph = self.proto.graph
        self.graph.name = name

    def product(self, states: str, weight: Floats, exact: bool) -> str:
        if exact or not self.quantise:
            return self.op("MatMul", states, self.constant(weight))
        # Without VNNI, x86 adds neighbouring products in 16 bits, so a pair of weights must fit in 8.
        step = np.maximum(np.abs(weight), np.repeat(np.abs(weight[::2] + weight[1::2]), 2, 0)).max(0) / 127
        integers = self.constant(np.rint(weight / step).astype(np.int8))
        # Each token gets its own scale: with one for all, [CLS] and [SEP] leave no precision for the words.
        size = self.op("ReduceMax", self.op("Abs", states), axes=[1])
        unit = self.op("Div", states, size)
        product = self.op("DynamicQuantizeMatMul", unit, integers, self.constant(step), domain=RUNTIME)
        return self.op("Mul", product, size)

    def gelu(self, states: str) -> str:
        return self.op("Gelu", states, domain=RUNTIME)

    def constant(self, values: ArrayLike) -> str:
        name = f"constant{len(self.graph.initializer)}"
        self.graph.initializer.append(numpy_helper.from_array(np.ascontiguousarray(values), name))
        return name

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        name = f"{kind}{len(self.graph.node)}"
        self.graph.node.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def input(self, name: str, kind: int, shape: list[str | int]) -> None:
        self.graph.input.append(helper.make_tensor_value_info(name, kind, shape))

    def output(self, name: str, value: str) -> None:
        self.graph.node.append(helper.make_node("Identity", [value], [name]))
        self.graph.output.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))
