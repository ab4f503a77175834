"""The two inner loops, written as machine code for each rule: one steps cells, one fades them."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import NamedTuple

from tesela.kernels.assembler import Assembler, MachineCode, Scalar, Vector, VectorArray, fused
from tesela.life.engines.circuit import add, add_three, by_total, choose, fade, look_up
from tesela.life.engines.compiled.packed.layout import ROWS_AT_ONCE
from tesela.life.engines.frame import Stencil
from tesela.life.rules.neighbourhoods import Offset

_ODD_COLUMNS = 0xAAAA_AAAA_AAAA_AAAA


class CircuitSpec(NamedTuple):
    """All that the code for a step depends on."""

    stencil: Stencil
    totalistic: bool
    lanes: int
    # Whether a cell lives, at 2 * score + alive. None leaves that to be read as the code runs.
    outcomes: tuple[bool, ...] | None


class NeighbourVectors:
    """The cells around some rows of a column. Each vector is loaded, or shifted, only once."""

    def __init__(self, assembler: Assembler, columns: list[VectorArray], row: Scalar | int) -> None:
        self._columns = [column.starting_at(row) for column in columns]  # west, centre, east
        self._words = cache(self._load)
        self.cells = cache(self._shift)
        self._odd = assembler.constant(_ODD_COLUMNS)

    def alternating(self, even: Offset, odd: Offset, row: int) -> Vector:
        """The cells at one offset from a row's even columns, and at another from its odd ones."""
        for_odd, for_even = (self.cells(dx, row + dy) for dx, dy in (odd, even))
        return choose(self._odd, for_odd, for_even)

    def _load(self, column: int, dy: int) -> Vector:
        return self._columns[column][dy]

    def _shift(self, dx: int, dy: int) -> Vector:
        """Each bit is the cell dx to its right: the words of two columns, shifted as one."""
        if dx == 0:
            return self._words(1, dy)
        west = int(dx > 0)
        return self._words(west, dy).joined(self._words(west + 1, dy), dx % 64)


def next_row(
    spec: CircuitSpec, around: NeighbourVectors, row: int, outcome: Callable[[int], Vector]
) -> Vector:
    """The circuit for one of the rows."""
    even, odd = spec.stencil[row % 2]
    entries: list[int | None]
    if spec.totalistic:
        # Counting the centre too, in reading order, lets three rows share the sum of each.
        pairs = zip(_with_centre(even), _with_centre(odd), strict=True)
        cells = [around.alternating(*pair, row) for pair in pairs]
        digits = add(cells, partial(fused, add_three))
        entries = by_total(range(2 * len(even) + 2))
    else:
        pairs = zip(even, odd, strict=True)
        digits = [around.alternating(*pair, row) for pair in pairs][::-1]
        entries = list(range(2 ** (len(digits) + 1)))
    if spec.outcomes:
        entries = [None if entry is None else spec.outcomes[entry] for entry in entries]
    return look_up([*digits, around.cells(0, row)], entries, outcome)


def _with_centre(offsets: tuple[Offset, ...]) -> list[Offset]:
    return sorted([(0, 0), *offsets], key=lambda offset: offset[::-1])


@lru_cache(maxsize=64)
def step_code(spec: CircuitSpec) -> MachineCode:
    """A function (west, centre, east, out, rows, outcomes) that steps a column of vectors."""
    assembler = Assembler(spec.lanes)
    *columns, out, rows, outcomes = assembler.begin(
        "vectors", "vectors", "vectors", "vectors", "number", "vectors"
    )

    @cache
    def outcome(entry: int) -> Vector:
        return assembler.constant(-entry) if spec.outcomes else outcomes[entry]

    # Other circuits are large, so that they gain little from more rows and are slow to compile.
    together = ROWS_AT_ONCE if spec.totalistic and spec.outcomes else 2
    with assembler.loop(rows, together) as first:
        around = NeighbourVectors(assembler, columns, first)
        for row in range(together):
            out[first + row] = next_row(spec, around, row, outcome)
    return assembler.finish()


@lru_cache(maxsize=64)
def fade_code(states: int, lanes: int) -> MachineCode:
    """A function (before, after, planes, vectors in a plane, count) that applies `fade`."""
    assembler = Assembler(lanes)
    before, after, first, apart, count = assembler.begin(
        "vectors", "vectors", "vectors", "number", "number"
    )
    depth = (states - 1).bit_length()
    planes = [first.starting_at(apart * bit) for bit in range(depth)]
    with assembler.loop(count) as index:
        digits = [plane[index] for plane in planes]
        after[index], digits = fade(before[index], after[index], digits, states)
        for plane, digit in zip(planes, digits, strict=True):
            plane[index] = digit
    return assembler.finish()
