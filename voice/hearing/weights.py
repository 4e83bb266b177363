"""Reads the weights out of a CTranslate2 model file."""

import struct
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Weights = dict[str, NDArray[Any]]

VERSION = 6
TYPES = ("float32", "int8", "int16", "int32", "float16")


def read_weights(path: Path, prefix: str) -> Weights:
    """The arrays whose names have the prefix, named without it."""
    with path.open("rb") as file:

        def number(code: str) -> int:
            return int(struct.unpack(code, file.read(struct.calcsize(code)))[0])

        def text() -> str:
            return file.read(number("H"))[:-1].decode()

        if (version := number("I")) != VERSION:
            raise ValueError(f"its format is version {version}, not {VERSION}")
        _architecture, _revision = text(), number("I")
        weights = {}
        for _ in range(number("I")):
            name, shape = text(), [number("I") for _ in range(number("B"))]
            kind, size = TYPES[number("B")], number("I")
            if name.startswith(prefix):
                weights[name.removeprefix(prefix)] = np.frombuffer(file.read(size), kind).reshape(shape)
            else:
                file.seek(size, 1)
        return weights
