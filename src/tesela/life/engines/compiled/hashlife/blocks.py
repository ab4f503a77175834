"""The base case: a block of cells is run by brute force, every cell at once."""

from typing import Any

import numpy as np

from tesela.kernels import U, aligned
from tesela.kernels.intrinsics import (
    BLOCK_SIDE,
    LEAF_LEVEL,
    above_and_below,
    beside,
    load_block,
    load_leaves,
    store_block,
    store_middle,
)
from tesela.kernels.jit import helper, kernel
from tesela.life.engines.compiled.hashlife.circuits import (
    CONWAY,
    COUNTS,
    FIRST_GATE,
    FIRST_INPUT,
    MOST_GATES,
    Circuits,
)
from tesela.life.engines.compiled.hashlife.joining import asked_for
from tesela.life.engines.compiled.hashlife.store import (
    USED,
    HashTable,
    expect,
    keep_leaf,
    leaf_hash,
    place_of,
)
from tesela.life.storage.tiles import Array

BLOCK_LEVEL = LEAF_LEVEL + 1

Block = Any


def new_wires() -> Array:
    """Room for a block on every wire of a circuit."""
    wires = aligned(FIRST_GATE + MOST_GATES, BLOCK_SIDE * BLOCK_SIDE // 64)
    wires[1] = ~np.uint64(0)
    return wires


@helper
def choose(selector: Block, low: Block, high: Block) -> Block:
    return low ^ (selector & (low ^ high))


@helper
def add(first: Block, second: Block, third: Block) -> tuple[Block, Block]:
    """The low and high bits of a sum of three bits."""
    differ = first ^ second
    return differ ^ third, choose(differ, first, third)


@helper
def count(cells: Block) -> tuple[Block, Block, Block, Block]:
    """The live cells of each 3x3 square, as bits worth 1, 2, 2 and 4."""
    north, south = above_and_below(cells)
    low, high = add(north, south, cells)
    low_west, low_east = beside(low)
    high_west, high_east = beside(high)
    one, two = add(low_west, low_east, low)
    other_two, four = add(high_west, high_east, high)
    return one, two, other_two, four


@helper
def conway(cells: Block) -> Block:
    """A cell lives if its square holds 3, or holds 4 and the cell is one of them."""
    one, two, other_two, four = count(cells)
    odd_twos = two ^ other_two
    is_three = odd_twos ^ (odd_twos & four)
    is_four = (four ^ (two & other_two)) & (cells ^ (cells & odd_twos))
    return choose(one, is_four, is_three)


@helper
def feed_counts(wires: Array, cells: Block) -> None:
    one, two, other_two, four = count(cells)
    carry = two & other_two
    store_block(wires, FIRST_INPUT, four & carry)
    store_block(wires, FIRST_INPUT + 1, four ^ carry)
    store_block(wires, FIRST_INPUT + 2, two ^ other_two)
    store_block(wires, FIRST_INPUT + 3, one)
    store_block(wires, FIRST_INPUT + 4, cells)


@helper
def feed_row(wires: Array, first: int, cells: Block) -> None:
    west, east = beside(cells)
    store_block(wires, first, west)
    store_block(wires, first + 1, cells)
    store_block(wires, first + 2, east)


@helper
def by_circuit(cells: Block, circuits: Circuits, phase: int, wires: Array) -> Block:
    if circuits.inputs[phase] <= COUNTS:
        feed_counts(wires, cells)
    else:
        north, south = above_and_below(cells)
        feed_row(wires, FIRST_INPUT, north)
        feed_row(wires, FIRST_INPUT + 3, cells)
        feed_row(wires, FIRST_INPUT + 6, south)
    for gate in range(circuits.sizes[phase]):
        selector = load_block(wires, circuits.gates[phase, gate, 0])
        low = load_block(wires, circuits.gates[phase, gate, 1])
        high = load_block(wires, circuits.gates[phase, gate, 2])
        store_block(wires, FIRST_GATE + gate, choose(selector, low, high))
    return load_block(wires, circuits.outputs[phase])


@helper
def run(cells: Block, generations: int, circuits: Circuits, phase: int, wires: Array) -> Block:
    """A block some generations later. Each one spoils another ring of cells at its edge."""
    if circuits.inputs[0] == CONWAY and circuits.inputs[1] == CONWAY:
        for _ in range(generations):
            cells = conway(cells)
    else:
        for generation in range(generations):
            cells = by_circuit(cells, circuits, (phase + generation) & 1, wires)
    return cells


@kernel(_nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True)
def run_bit_blocks(
    leaves: HashTable,
    requests: Array,
    count: int,
    answers: Array,
    generations: int,
    circuits: Circuits,
    phase: int,
    wires: Array,
) -> None:
    """For each request, the leaf in the middle of its four leaves, some generations later."""
    records, drafts = leaves.records, leaves.counts[USED]
    for index in range(count):
        nw, ne, sw, se = asked_for(requests[U(index)])
        cells = load_leaves(records, place_of(nw), place_of(ne), place_of(sw), place_of(se))
        store_middle(records, drafts + index, run(cells, generations, circuits, phase, wires))
    for index in range(count):
        code = requests[U(index)].code = leaf_hash(records, drafts + index)
        expect(leaves, code)
    for index in range(count):
        answers[U(index)] = keep_leaf(leaves, drafts + index, U(requests[U(index)].code))
