"""Writes an ONNX graph, one operator at a time."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike, NDArray
from onnx import TensorProto, helper, numpy_helper

Value = str  # the name of an input, a constant or an operator's result


class Graph:
    """A `name` is that of a part's weights, after the prefix that they all share."""

    def __init__(self, weights: Any, prefix: str = "") -> None:
        self._weights = weights
        self._prefix = prefix
        self._model = helper.make_model(
            onnx.GraphProto(name="network"),
            opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)],
            ir_version=9,
        )
        self._graph = self._model.graph

    def __call__(self, operator: str, *operands: Value | ArrayLike, **attributes: Any) -> Value:
        """An operand that is not a value becomes a constant."""
        values = [each if isinstance(each, Value) else self._constant(each) for each in operands]
        result = f"result{len(self._graph.node)}"
        self._graph.node.append(helper.make_node(operator, values, [result], **attributes))
        return result

    def input(self, name: str, kind: int = TensorProto.FLOAT) -> Value:
        self._graph.input.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def output(self, name: str, value: Value) -> None:
        self._graph.node.append(helper.make_node("Identity", [value], [name]))
        self._graph.output.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))

    def tensor(self, name: str) -> NDArray[np.float32]:
        return np.asarray(self._weights.get_tensor(self._prefix + name), np.float32)

    def parameters(self, name: str) -> list[NDArray[np.float32]]:
        return [self.tensor(f"{name}.weight"), self.tensor(f"{name}.bias")]

    def linear(self, rows: Value, name: str) -> Value:
        weights, bias = self.parameters(name)
        return self("Add", self.product(rows, weights), bias)

    def product(self, rows: Value, weights: NDArray[np.float32]) -> Value:
        """`rows` times the transpose of `weights`, in bytes.

        Weights get 7 bits, as 8 overflow in AVX2's multiplication. Each row is scaled by itself, as a few
        of Whisper's are a hundred times the rest.
        """
        whole, steps = _rounded(weights, 63)
        peaks = self("Add", self("ReduceMax", self("Abs", rows), [-1]), np.float32(1e-9))
        scaled = self("Div", rows, peaks)
        return self(
            "Mul", self("DynamicQuantizeMatMul", scaled, whole.T, steps, domain="com.microsoft"), peaks
        )

    def lookup(self, table: NDArray[np.float32], indices: Value) -> Value:
        """Rows of a table that is stored in bytes."""
        whole, steps = _rounded(table, 127)
        rows = self("Cast", self("Gather", whole, indices), to=TensorProto.FLOAT)
        return self("Mul", rows, self("Gather", steps[:, None], indices))

    def save(self, file: Path) -> None:
        """The weights go in a file of their own, so that loading never holds them twice."""
        onnx.save(self._model, file, save_as_external_data=True, location=f"{file.stem}.weights")

    def _constant(self, array: ArrayLike) -> Value:
        name = f"constant{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(np.asarray(array), name))
        return name


def _rounded(rows: NDArray[np.float32], most: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Whole numbers, and the step of each row."""
    steps = np.abs(rows).max(axis=1) / most
    return np.rint(rows / steps[:, None]).astype(np.int8), steps
