"""The decoder's heavy arithmetic, on ONNX Runtime: NumPy has no 8-bit product, and would take every core."""

from collections.abc import Callable, Sequence

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

Floats = NDArray[np.float32]
Kernel = Callable[..., Floats]

BLOCK = 128  # inputs that are rounded to 8 bits on one scale


def product(weights: NDArray[np.int8], scales: Floats) -> Kernel:
    """Multiplies rows by the transpose of `weights / scales`."""
    outputs, inputs = weights.shape
    shape = {"K": inputs, "N": outputs, "bits": 8, "block_size": BLOCK, "accuracy_level": 4}
    node = helper.make_node("MatMulNBits", ["rows", "weights", "steps"], ["out"], domain="com.microsoft")
    node.attribute.extend(helper.make_attribute(*each) for each in shape.items())
    unsigned = (weights.view(np.uint8) ^ 128).reshape(outputs, -1, BLOCK)
    steps = np.repeat(1 / scales, inputs // BLOCK)
    constants = [numpy_helper.from_array(unsigned, "weights"), numpy_helper.from_array(steps, "steps")]
    return _compile([node], ["rows"], constants)


def attention() -> Kernel:
    """Takes queries, keys and values, each by head, and a bias for their scores."""
    nodes = [
        helper.make_node("Transpose", ["keys"], ["columns"], perm=[0, 2, 1]),
        helper.make_node("MatMul", ["queries", "columns"], ["scores"]),
        helper.make_node("Add", ["scores", "bias"], ["biased"]),
        helper.make_node("Softmax", ["biased"], ["shares"]),
        helper.make_node("MatMul", ["shares", "values"], ["out"]),
    ]
    return _compile(nodes, ["queries", "keys", "values", "bias"])


def elementwise(operator: str) -> Kernel:
    """One of ONNX's operators that keep the shape, such as Gelu."""
    return _compile([helper.make_node(operator, ["rows"], ["out"])], ["rows"])


def _compile(nodes: list[NodeProto], inputs: list[str], constants: Sequence[TensorProto] = ()) -> Kernel:
    *given, out = (helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in [*inputs, "out"])
    model = helper.make_model(
        helper.make_graph(nodes, "kernel", given, [out], constants),
        opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)],
        ir_version=9,
    )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False  # else each of many kernels hoards its own
    session = onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
    session._model_bytes = None  # a second copy of the weights, kept only to change provider
    return lambda *arrays: session.run(None, dict(zip(inputs, arrays, strict=True)))[0]
