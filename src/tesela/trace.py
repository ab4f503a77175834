"""The steps an algorithm took, as plain data.

The short form of each algorithm is a generator of steps. Its result, its animation and its
explanation are all read from them, so what is shown is what really happened.
"""

from collections.abc import Iterator
from typing import NamedTuple


class Step(NamedTuple):
    action: str  # such as "visit", "retreat", "carve" or "merge"
    cell: int
    other: int = -1  # a second cell: where it came from, or where it goes
    value: float = 0  # a number that the action explains, such as a distance or a side


Trace = Iterator[Step]
