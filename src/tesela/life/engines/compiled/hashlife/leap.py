"""The recursion of `hashlife.PlainHashLife.future`, on a stack that can be left and resumed.

The stack has a frame for each level. A frame holds 13 parts: the nine overlapping squares of its
node, then the four joined from their futures. Each part is replaced by its future in turn. All
that is in use is on the stack, so between two calls the tables may grow or lose garbage.
"""

from functools import cache
from typing import Any

from tesela.kernels import U
from tesela.kernels.intrinsics import LEAF_LEVEL, load_leaves, store_middle
from tesela.kernels.jit import helper, kernel
from tesela.life.engines.compiled.hashlife import blocks
from tesela.life.engines.compiled.hashlife.circuits import Circuits
from tesela.life.engines.compiled.hashlife.state_blocks import STATE_BLOCK_LEVEL, run_state_block
from tesela.life.engines.compiled.hashlife.store import (
    FUTURE,
    USED,
    WHEN,
    HashTable,
    expect,
    join,
    keep_leaf,
    leaf_hash,
    node_hash,
    place_of,
    quarters,
    signed,
)
from tesela.life.storage.tiles import Array

BLOCK_LEVEL = LEAF_LEVEL + 1
NINE, PARTS = 9, 13
NODE, DONE, FRAME = 13, 14, 16  # after a frame's parts: its node, and how many parts are done
SPARE = 32  # more records of either kind than one turn of the loop can use


@helper
def when(level: int, power: int, phase: int) -> int:
    """What marks a memo as good for this leap. A small node goes as far as it can in any leap."""
    return 1 + phase + 2 * min(power, level - 2)


@helper
def open_frame(nodes: HashTable, frame: Array, node: int) -> None:
    nw, ne, sw, se = quarters(nodes, node)
    _, b, e, f = quarters(nodes, nw)  # a b c d
    c, _, g, h = quarters(nodes, ne)  # e f g h
    i, j, _, n = quarters(nodes, sw)  # i j k m
    k, m, o, _ = quarters(nodes, se)  # . n o .
    expect(nodes, node_hash(b, c, f, g))
    expect(nodes, node_hash(e, f, i, j))
    expect(nodes, node_hash(f, g, j, k))
    expect(nodes, node_hash(g, h, k, m))
    expect(nodes, node_hash(j, k, n, o))
    frame[0], frame[1], frame[2] = nw, join(nodes, b, c, f, g), ne
    frame[3] = join(nodes, e, f, i, j)
    frame[4] = join(nodes, f, g, j, k)
    frame[5] = join(nodes, g, h, k, m)
    frame[6], frame[7], frame[8] = sw, join(nodes, j, k, n, o), se
    frame[9] = frame[10] = frame[11] = frame[12] = 0  # or stale numbers would be kept
    frame[NODE], frame[DONE] = node, 0


@helper
def square_at(frame: Array, part: int) -> tuple[int, int, int, int]:
    """The futures, among the nine, that make up one of the four."""
    nw = U(part + (part >> 1))
    return frame[nw], frame[nw + U(1)], frame[nw + U(3)], frame[nw + U(4)]


@helper
def join_four(nodes: HashTable, frame: Array) -> None:
    for part in range(4):
        expect(nodes, node_hash(*square_at(frame, part)))
    for part in range(4):
        frame[NINE + part] = join(nodes, *square_at(frame, part))


@helper
def join_middles(nodes: HashTable, frame: Array) -> None:
    for part in range(4):
        nw, ne, sw, se = square_at(frame, part)
        north = quarters(nodes, nw)[3], quarters(nodes, ne)[2]
        south = quarters(nodes, sw)[1], quarters(nodes, se)[0]
        frame[NINE + part] = join(nodes, north[0], north[1], south[0], south[1])


@kernel(_nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True)
def run_bit_block(
    leaves: HashTable,
    four: tuple[int, int, int, int],
    generations: int,
    circuits: Circuits,
    phase: int,
    wires: Array,
) -> int:
    """The leaf in the middle of four leaves, some generations later."""
    nw, ne, sw, se = place_of(four[0]), place_of(four[1]), place_of(four[2]), place_of(four[3])
    cells = load_leaves(leaves.records, nw, ne, sw, se)
    draft = leaves.counts[USED]
    store_middle(leaves.records, draft, blocks.run(cells, generations, circuits, phase, wires))
    return keep_leaf(leaves, draft, leaf_hash(leaves.records, draft))


@cache
def resume_for(many_states: bool) -> Any:
    """The kernel for one kind of leaf. The compiler drops the other kind's branch."""
    block_level = STATE_BLOCK_LEVEL if many_states else BLOCK_LEVEL

    @kernel(_nrt=False)
    def resume(
        nodes: HashTable,
        leaves: HashTable,
        stack: Array,
        level: int,
        power: int,
        phase: int,
        rule: Any,
        scratch: Array,
        room: tuple[int, int],
        effort: int,
    ) -> int:
        """Work on a leap of 2**power generations from the frame at `level`; give the new level.

        The top frame has one part to do, the root. The work stops when that is done, when a table
        has used its `room`, or the `effort` is spent: one for each turn, one for each gate run.
        """
        records, top = nodes.records, len(stack) - 1
        generations = 1 << min(power, block_level - 2)
        while effort > 0 and nodes.counts[USED] <= room[0] and leaves.counts[USED] <= room[1]:
            effort -= 1
            frame = stack[U(level)]
            done, mark = frame[DONE], when(level - 1, power, phase)
            stop = NINE if done < NINE else PARTS
            while done < stop:
                part = U(frame[U(done)])
                if part and records[part, WHEN] != mark:
                    if level - 1 > block_level:
                        break
                    four = quarters(nodes, signed(part))
                    if many_states:
                        future = run_state_block(leaves, four, generations, rule, scratch)
                    else:
                        future = run_bit_block(leaves, four, generations, rule, phase, scratch)
                        effort -= rule.sizes[phase]
                    records[part, FUTURE] = future
                    records[part, WHEN] = mark
                frame[U(done)] = records[part, FUTURE]
                done += 1
            frame[DONE] = done
            if done < stop:
                level -= 1
                open_frame(nodes, stack[U(level)], frame[U(done)])
            elif level == top:
                break
            elif done == PARTS:
                node = U(frame[NODE])
                records[node, FUTURE] = join(nodes, frame[9], frame[10], frame[11], frame[12])
                records[node, WHEN] = when(level, power, phase)
                level += 1
            elif power >= level - 2:
                join_four(nodes, frame)
            else:  # the nine have gone all the way
                if level - 1 > block_level:
                    join_middles(nodes, frame)
                else:
                    for part in range(4):
                        four = square_at(frame, part)
                        if many_states:
                            middle = run_state_block(leaves, four, signed(0), rule, scratch)
                        else:
                            middle = run_bit_block(leaves, four, signed(0), rule, phase, scratch)
                        frame[NINE + part] = middle
                frame[DONE] = PARTS
        return level

    return resume
