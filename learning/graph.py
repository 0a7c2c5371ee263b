"""Writes a network in ONNX's format, for a model whose publisher gives only its weights.

The numbers are the field numbers of onnx.proto. So few are needed that they do not justify a
dependency on the onnx package.
"""

import struct
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

CONTRIBUTED = "com.microsoft"  # ONNX Runtime's own operators
OPERATOR_SETS = {"": 20, CONTRIBUTED: 1}
FORMAT_VERSION = 9
TYPES = {"float32": 1, "int8": 3, "int64": 7}
# Seven bits: with eight, processors without VNNI overflow as they add pairs of products.
LARGEST_WEIGHT = 63


class Graph:
    """Values are named by strings. An array given as an input becomes a constant."""

    def __init__(self, inputs: Mapping[str, str]) -> None:
        self._parts = [_field(11, _value(name, kind)) for name, kind in inputs.items()]

    def add(
        self, operator: str, *inputs: str | ArrayLike, **attributes: float | Sequence[int]
    ) -> str:
        domain, _, operator = operator.rpartition(".")
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"v{len(self._parts)}"
        node = [_field(1, name) for name in names]
        node += [_field(2, output), _field(4, operator), _field(7, domain)]
        node += [_field(5, _attribute(name, value)) for name, value in attributes.items()]
        self._parts.append(_field(1, b"".join(node)))
        return output

    def linear(self, rows: str, weights: NDArray[np.float32], bias: NDArray[np.float32]) -> str:
        """`rows @ weights.T + bias`, in 8-bit integers."""
        scales = np.abs(weights).max(axis=1) / LARGEST_WEIGHT + np.float32(1e-12)
        rounded = np.rint(weights.T / scales).astype(np.int8)
        return self.add(f"{CONTRIBUTED}.DynamicQuantizeMatMul", rows, rounded, scales, "", bias)

    def serialise(self, output: str) -> bytes:
        graph = b"".join([*self._parts, _field(2, "graph"), _field(12, _value(output, "float32"))])
        sets = (_field(8, _field(1, name) + _field(2, v)) for name, v in OPERATOR_SETS.items())
        return b"".join([_field(1, FORMAT_VERSION), *sets, _field(7, graph)])

    def _constant(self, values: ArrayLike) -> str:
        array, name = np.asarray(values), f"v{len(self._parts)}"
        tensor = [_field(1, size) for size in array.shape]
        tensor += [_field(2, TYPES[array.dtype.name]), _field(8, name), _field(9, array.tobytes())]
        self._parts.append(_field(5, b"".join(tensor)))
        return name


def _value(name: str, kind: str) -> bytes:
    return _field(1, name) + _field(2, _field(1, _field(1, TYPES[kind])))


def _attribute(name: str, value: float | Sequence[int]) -> bytes:
    if isinstance(value, int):
        return _field(1, name) + _field(3, value) + _field(20, 2)
    if isinstance(value, float):
        return _field(1, name) + _varint(2 << 3 | 5) + struct.pack("<f", value) + _field(20, 1)
    return _field(1, name) + b"".join(_field(8, each) for each in value) + _field(20, 7)


def _field(number: int, value: int | str | bytes) -> bytes:
    if isinstance(value, int):
        return _varint(number << 3) + _varint(value)
    data = value.encode() if isinstance(value, str) else value
    return _varint(number << 3 | 2) + _varint(len(data)) + data


def _varint(number: int) -> bytes:
    groups = [number >> shift & 127 for shift in range(0, number.bit_length() or 1, 7)]
    return bytes([*(group | 128 for group in groups[:-1]), groups[-1]])
