"""Garbage collection: keep what some roots can reach, and slide it to the front of its table.

Each index is about to be rebuilt, so it serves as scratch space. Its first half tells the new
place of each record, or 0 for garbage; the nodes' second half lists those waiting for a visit.
"""

from tesela.kernels.jit import helper, kernel
from tesela.life.engines.compiled.hashlife.store import (
    FUTURE,
    LEAF,
    USED,
    WHEN,
    HashTable,
    place_of,
    signed,
)
from tesela.life.storage.tiles import Array


@helper
def reach(nodes: HashTable, leaves: HashTable, square: int, waiting: int) -> int:
    """Mark a square. Return the end of the waiting list, to which a new node is added."""
    if square & LEAF:
        leaves.slots[place_of(square)] = 1
    elif square and not nodes.slots[square]:
        nodes.slots[square], nodes.slots[waiting] = 1, square
        return waiting + 1
    return waiting


@helper
def slide(table: HashTable) -> None:
    kept = 1
    for place in range(1, table.counts[USED]):
        if table.slots[place]:
            for field in range(table.records.shape[1]):
                table.records[kept, field] = table.records[place, field]
            table.slots[place] = kept
            kept += 1
    table.counts[USED] = kept


@helper
def renamed(nodes: HashTable, leaves: HashTable, square: int) -> int:
    if not square & LEAF:
        return signed(nodes.slots[square])
    place = signed(leaves.slots[place_of(square)])
    return place | LEAF if place else 0


@kernel(_nrt=False)
def collect_garbage(nodes: HashTable, leaves: HashTable, roots: Array, with_futures: bool) -> None:
    """Drop all that the roots do not hold, and renumber it. The slots must start as zeros."""
    records = nodes.records
    visited = waiting = len(nodes.slots) // 2
    for root in roots:
        waiting = reach(nodes, leaves, root, waiting)
    while visited < waiting:
        for field in range(FUTURE + with_futures):
            waiting = reach(nodes, leaves, signed(records[nodes.slots[visited], field]), waiting)
        visited += 1
    slide(nodes)
    slide(leaves)
    for node in range(1, nodes.counts[USED]):
        had_future = records[node, FUTURE] != 0
        for field in range(FUTURE + 1):
            records[node, field] = renamed(nodes, leaves, signed(records[node, field]))
        if had_future and not records[node, FUTURE]:
            records[node, WHEN] = 0
    for index in range(len(roots)):
        roots[index] = renamed(nodes, leaves, roots[index])
