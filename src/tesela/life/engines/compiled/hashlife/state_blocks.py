"""The base case for many states: 8x8 cells run two generations through a decision diagram.

A leaf is 4x4 cells with a byte for each, so its rows are four 32-bit numbers, like a node's
quarters. It is stored and found as a node is, in a table of its own.
"""

from typing import NamedTuple

import numpy as np

from tesela.kernels import U
from tesela.kernels.jit import helper, kernel
from tesela.life.engines.compiled.hashlife.joining import asked_for
from tesela.life.engines.compiled.hashlife.store import (
    LEAF,
    Four,
    HashTable,
    join,
    node_hash,
    place_of,
    signed,
)
from tesela.life.engines.compiled.walking import walk_four
from tesela.life.rules.truth_tables import BlockDiagram
from tesela.life.storage.tiles import Array

STATE_LEAF_LEVEL, STATE_BLOCK_LEVEL = 2, 3
_SIDE = 8
_BLOCK = _SIDE * _SIDE


class BlockWalk(NamedTuple):
    branches: Array
    distances: Array  # from the centre to the cell that each layer reads

    @staticmethod
    def of(diagram: BlockDiagram) -> "BlockWalk":
        rows, cols = np.divmod(np.array(diagram.cells, np.int64), 3)
        return BlockWalk(diagram.branches, (rows - 1) * _SIDE + cols - 1)


class BlockScratch(NamedTuple):
    """A block in each of three generations. The two arrays are views of the same bytes."""

    cells: Array
    half_rows: Array

    @staticmethod
    def new() -> "BlockScratch":
        cells = np.zeros(3 * _BLOCK, np.uint8)
        return BlockScratch(cells, cells.view("<u4"))


@helper
def step_inside(rule: BlockWalk, cells: Array, start: int, edge: int) -> None:
    """Fill the next block from the one at `start`, but for a rim that the middle will not need."""
    for row in range(edge, _SIDE - edge, 2):
        for col in range(edge, _SIDE - edge, 2):
            corner = start + row * _SIDE + col
            nw, ne, sw, se = walk_four(rule.branches, rule.distances, cells, corner, _SIDE)
            north, south = corner + _BLOCK, corner + _BLOCK + _SIDE
            cells[U(north)], cells[U(north + 1)] = nw, ne
            cells[U(south)], cells[U(south + 1)] = sw, se


@helper
def middle_of_row(cells: Array, start: int) -> int:
    row = U(0)
    for col in range(4):
        row |= U(cells[U(start + 2 + col)]) << U(8 * col)
    return signed(row)


@helper
def run_state_block(
    leaves: HashTable,
    four: Four,
    generations: int,
    rule: BlockWalk,
    scratch: BlockScratch,
) -> int:
    """The leaf in the middle of four leaves, up to two generations later."""
    cells, half_rows = scratch
    for quarter in range(4):
        leaf, first = U(place_of(four[quarter])), _SIDE * (quarter >> 1) + (quarter & 1)
        for row in range(4):
            half_rows[U(first + 2 * row)] = leaves.records[leaf, row]
    if generations == 2:
        step_inside(rule, cells, 0, 1)
    if generations:
        step_inside(rule, cells, (generations - 1) * _BLOCK, 2)
    top = generations * _BLOCK + 2 * _SIDE
    north = middle_of_row(cells, top), middle_of_row(cells, top + _SIDE)
    south = middle_of_row(cells, top + 2 * _SIDE), middle_of_row(cells, top + 3 * _SIDE)
    rows = north + south
    place = join(leaves, rows, node_hash(*rows))
    return place | LEAF if place else 0


@kernel(_nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True)
def run_state_blocks(
    leaves: HashTable,
    requests: Array,
    count: int,
    answers: Array,
    generations: int,
    rule: BlockWalk,
    scratch: BlockScratch,
) -> None:
    for index in range(count):
        four = asked_for(requests[U(index)])
        answers[U(index)] = run_state_block(leaves, four, generations, rule, scratch)
