"""The machine code that runs one tile for a few generations, written for each rule.

A tile is 64x64 cells: a word to a row, and column c in bit c. Row 8 * lane + r is in that lane of
vector r, so the rows above and below are whole vectors too. Only the inner 48x48 cells are stored.
The margin is fetched from the eight tiles around, and goes wrong from the outside in, one cell in
each generation, so eight generations need no other exchange.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray

from tesela.kernels.assembler import Assembler, MachineCode, Scalar, Vector, VectorArray, fused
from tesela.life.analysis.lattice import neighbour_offsets
from tesela.life.engines.circuit import Wire, add_three, choose
from tesela.life.engines.compiled.packed.machine import CircuitSpec, NeighbourVectors, next_row
from tesela.life.rules import Rule, as_rule

LANES = VECTORS = MARGIN = 8
WORDS = LANES * VECTORS
SIDE = 64 - 2 * MARGIN
INNER_COLUMNS = (1 << SIDE) - 1 << MARGIN
# A run's report has these bits of any row in each lane: those that differ after it; those that
# were ever live; and of them, the ones on the border.
CHANGED, VISITED, ON_BORDER = range(3)


def circuit_spec(rule: Rule, built_in: bool) -> CircuitSpec:
    """Unless the outcomes are `built_in`, one circuit serves every rule of a neighbourhood."""
    kinds = [tuple((dx, dy) for dy, dx in kind) for kind in neighbour_offsets(rule).tolist()]
    stencil = (kinds[0], kinds[-1]), (kinds[-1], kinds[0])
    outcomes = tuple(rule.lives.T.ravel().tolist()) if built_in else None
    return CircuitSpec(stencil, rule.totalistic, LANES, outcomes)


def masks(sideways: int) -> NDArray[np.uint64]:
    """Four vectors: the inner cells, and of those the ones that a cell outside can have beside it.

    These are `sideways` columns at either side, and the rows at the top and at the bottom.
    """
    middle_columns = (1 << SIDE - 2 * sideways) - 1 << MARGIN + sideways
    result = np.zeros((4, LANES), np.uint64)
    result[0, 1:-1] = result[2, 1] = result[3, -2] = INNER_COLUMNS
    result[1, 1:-1] = INNER_COLUMNS - middle_columns
    return result


class TileVectors(NeighbourVectors):
    """The cells around the rows of a tile, which wraps round into its own margin."""

    def __init__(self, assembler: Assembler, rows: list[Vector], anywhere: Scalar) -> None:
        super().__init__(assembler, [], anywhere)
        self._rows = rows

    def _load(self, column: int, dy: int) -> Vector:
        return _row(self._rows, dy)


def _row(rows: Sequence[Vector], row: int) -> Vector:
    """Past the last vector comes the first, a lane further on."""
    vector, lanes = rows[row % VECTORS], row // VECTORS % LANES
    return vector.lanes_joined(vector, lanes) if lanes else vector


def _conway(rows: list[Vector]) -> list[Vector]:
    """B3/S23 in nine gates and two shifts. Each count takes in the cell itself."""
    sums = [fused(add_three, row.joined(row, 1), row, row.joined(row, 63)) for row in rows]
    row_twos, row_ones = zip(*sums, strict=True)
    result = []
    for row, alive in enumerate(rows):
        three_rows = row - 1, row, row + 1
        carry, one = fused(add_three, *(_row(row_ones, each) for each in three_rows))
        four, two = fused(add_three, *(_row(row_twos, each) for each in three_rows))
        (single,) = fused(_exactly_one, carry, two, four)
        (near,) = fused(_zero_three_or_four, single, one, four)
        result.append(near & (one | alive))
    return result


def _exactly_one(a: Wire, b: Wire, c: Wire) -> tuple[Wire]:
    return ((a ^ b ^ c) & ~(a & b & c),)


def _zero_three_or_four(single: Wire, one: Wire, four: Wire) -> tuple[Wire]:
    return (choose(single, one ^ four, ~(one | four)),)


@lru_cache(maxsize=16)
def tile_code(spec: CircuitSpec) -> MachineCode:
    """A function (before, after, around, film, generations, outcomes, masks, report).

    `around` numbers the nine tiles in reading order, and each tile takes two sets of vectors in
    `before` and `after`. `film` gets every generation, the first included, and `outcomes` has a
    table for each.
    """
    assembler = Assembler(LANES)
    before, after, around, film, generations, outcomes, mask, report = assembler.begin(
        "vectors", "vectors", "indices", "vectors", "number", "vectors", "vectors", "vectors"
    )
    tiles = [before.starting_at(around[place] * (2 * VECTORS)) for place in range(9)]
    nothing = assembler.constant(0)
    for row in range(VECTORS):
        film[row] = _with_margin([tile[row] for tile in tiles], nothing)
    report[VISITED] = report[ON_BORDER] = nothing

    is_conway = spec == circuit_spec(as_rule("life"), built_in=True)
    with assembler.loop(generations) as generation:
        frame = film.starting_at(generation * VECTORS)
        rows = [frame[row] for row in range(VECTORS)]
        _note_visits(rows, mask, report)
        if is_conway:
            rows = _conway(rows)
        else:
            table = outcomes.starting_at(generation * table_size(spec))
            outcome = _built_in_outcomes(assembler) if spec.outcomes else cache(table.__getitem__)
            cells = TileVectors(assembler, rows, generation)
            rows = [next_row(spec, cells, row, outcome) for row in range(VECTORS)]
        for row, vector in enumerate(rows):
            frame[VECTORS + row] = vector

    last = film.starting_at(generations * VECTORS)
    result = after.starting_at(around[4] * (2 * VECTORS))
    inner, changed = mask[0], nothing
    for row in range(VECTORS):
        kept = last[row] & inner
        changed |= kept ^ tiles[4][row]
        result[row] = kept
    report[CHANGED] = changed
    return assembler.finish()


def _note_visits(rows: list[Vector], mask: VectorArray, report: VectorArray) -> None:
    anywhere = reduce(or_, rows)
    report[VISITED] |= anywhere & mask[0]
    report[ON_BORDER] |= anywhere & mask[1] | rows[0] & mask[2] | rows[-1] & mask[3]


def _built_in_outcomes(assembler: Assembler) -> Callable[[int], Vector]:
    return cache(lambda lives: assembler.constant(-lives))


def table_size(spec: CircuitSpec) -> int:
    neighbours = len(spec.stencil[0][0])
    return 2 * (neighbours + 1 if spec.totalistic else 2**neighbours)


def _with_margin(nine: list[Vector], nothing: Vector) -> Vector:
    """One vector of the middle tile. Stored margins are empty, so no part needs a mask."""
    north, middle, south = (
        west.joined(nothing, SIDE) | centre | nothing.joined(east, 64 - SIDE)
        for west, centre, east in (nine[:3], nine[3:6], nine[6:])
    )
    inner_lanes = SIDE // VECTORS
    from_north = north.lanes_joined(nothing, inner_lanes)
    from_south = nothing.lanes_joined(south, LANES - inner_lanes)
    return from_north | middle | from_south
