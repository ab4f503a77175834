"""What a kernel is compiled for: the kinds of its arguments, told without Numba.

The kind of a number is its class. An array's is its dtype, dimensions and layout, and a tuple's
is its class and the kinds inside it. Arguments of equal kinds have equal types for Numba.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

Kinds = tuple[Any, ...]

_LAYOUT_FLAGS = 0x503  # NumPy's C_CONTIGUOUS, F_CONTIGUOUS, ALIGNED and WRITEABLE
_LARGEST_SIGNED = 2**63 - 1
_SIMPLE_CLASSES = (int, float, str, type(None), bytearray, np.number, np.bool_, np.ndarray, tuple)


def kinds_of(values: tuple[Any, ...]) -> Kinds:
    """This runs at each call of a kernel, so the commonest classes come first."""
    kinds: list[Any] = []
    for value in values:
        kind = type(value)
        if kind is int:
            kinds.append(int if value <= _LARGEST_SIGNED else np.uint64)
        elif isinstance(value, np.ndarray):
            kinds.append((kind, value.dtype, value.ndim, value.flags.num & _LAYOUT_FLAGS))
        elif isinstance(value, tuple):
            kinds.append((kind, kinds_of(value)))
        else:
            kinds.append(kind)
    return tuple(kinds)


def classes_in(values: tuple[Any, ...]) -> Iterator[type]:
    for value in values:
        yield type(value)
        if isinstance(value, tuple):
            yield from classes_in(value)


def are_told_by_kinds(values: tuple[Any, ...]) -> bool:
    """Not so for a list or a function, whose class does not tell its type."""
    return all(issubclass(each, _SIMPLE_CLASSES) for each in classes_in(values))
