"""The inner loop for B3/S23, which has a shorter circuit than `machine` would give it.

Count the live cells of a 3x3 square, its centre too. The centre lives if there are 3, or if there
are 4 and it is one of them. That is: half the count, rounded up, is 2; and the count is odd or the
centre is alive.

No sum is worked out twice. The sum of three cells in a row serves three squares, and the sum of two
such rows serves two. With AVX-512 each `fused` output is one instruction.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from tesela.kernels.assembler import Assembler, MachineCode, Scalar, Vector, fused
from tesela.life.engines.circuit import Wire, add_three
from tesela.life.engines.compiled.packed.layout import ROWS_AT_ONCE
from tesela.life.engines.compiled.packed.machine import NeighbourVectors


class RowSum(NamedTuple):
    """How many of three cells side by side are alive."""

    two: Vector
    one: Vector


class PairSum(NamedTuple):
    """The sum of two rows, from 0 to 6: whether it is odd, and its half, rounded up."""

    odd: Vector
    half_two: Vector
    half_one: Vector
    crowded: Vector  # that half is 3


def add_row(around: NeighbourVectors, row: int) -> RowSum:
    return RowSum(*fused(add_three, *(around.cells(dx, row) for dx in (-1, 0, 1))))


def add_pair(upper: RowSum, lower: RowSum) -> PairSum:
    half_two, half_one = fused(add_three, upper.two, lower.two, upper.one | lower.one)
    return PairSum(upper.one ^ lower.one, half_two, half_one, half_two & half_one)


def next_cells(alive: Vector, pair: PairSum, third: RowSum) -> Vector:
    """The half of a square's count is the pair's, plus `third.two`, plus what is rounded up."""
    (half_one,) = fused(_rounded_up, pair.half_one, pair.odd, third.one)
    (is_wrong,) = fused(_makes_odd_or_four, half_one, pair.half_two, third.two)
    # A half of 0 is let through above, but an empty square fails here.
    (may_live,) = fused(_odd_or_alive, pair.odd, third.one, alive)
    (lives,) = fused(_first_only, may_live, is_wrong, pair.crowded)
    return lives


def _rounded_up(half_one: Wire, is_odd: Wire, one: Wire) -> tuple[Wire]:
    """The last digit of a half after adding `one` to the whole, which only tells if it was even."""
    return (half_one ^ (one & ~is_odd),)


def _makes_odd_or_four(half_one: Wire, half_two: Wire, added: Wire) -> tuple[Wire]:
    return ((half_one ^ added) | (half_two & added),)


def _odd_or_alive(is_odd: Wire, one: Wire, alive: Wire) -> tuple[Wire]:
    return ((is_odd ^ one) | alive,)


def _first_only(first: Wire, second: Wire, third: Wire) -> tuple[Wire]:
    return (first & ~(second | third),)


class CarryingAssembler(Assembler):
    @contextmanager
    def loop_carrying(self, stop: Scalar, step: int, carried: list[Vector]) -> Iterator[Scalar]:
        """A loop in which each turn finds in `carried` what the turn before has left there."""
        builder, before = self._builder, self._builder.block
        with self.loop(stop, step) as index:
            with builder.goto_block(index.value.parent):
                builder.position_after(index.value)
                merges = [builder.phi(vector.value.type) for vector in carried]
            for merge, vector in zip(merges, carried, strict=True):
                merge.add_incoming(vector.value, before)
            carried[:] = [Vector(builder, merge) for merge in merges]
            yield index
            for merge, vector in zip(merges, carried, strict=True):
                merge.add_incoming(vector.value, builder.block)


@cache
def conway_code(lanes: int) -> MachineCode:
    """The same function as `machine.step_code` gives. It does not read its outcomes."""
    assembler = CarryingAssembler(lanes)
    *columns, out, rows, _outcomes = assembler.begin(
        "vectors", "vectors", "vectors", "vectors", "number", "vectors"
    )
    top = NeighbourVectors(assembler, columns, 0)
    carried = [*add_row(top, -1), *add_row(top, 0)]
    with assembler.loop_carrying(rows, ROWS_AT_ONCE, carried) as first:
        around = NeighbourVectors(assembler, columns, first)
        above, upper = RowSum(*carried[:2]), RowSum(*carried[2:])
        for row in range(0, ROWS_AT_ONCE, 2):
            lower = add_row(around, row + 1)
            pair = add_pair(upper, lower)
            out[first + row] = next_cells(around.cells(0, row), pair, above)
            below = add_row(around, row + 2)
            out[first + row + 1] = next_cells(around.cells(0, row + 1), pair, below)
            above, upper = lower, below
        carried[:] = *above, *upper
    return assembler.finish()
