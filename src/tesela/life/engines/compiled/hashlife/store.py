"""Where squares are kept, each of them once.

A square is a leaf, which holds cells, or a node, which holds the numbers of its four quarters and
the memo of its future. Each kind has a `HashTable`: its records in the order they were made, and a
hash index to find one by content. Number 0 is the empty square of every level, and every other
leaf's number has the LEAF bit set, so that no node can be mistaken for one of another level.

The index has 2**b slots, at most half of them in use. A slot holds a record's place in its low b
bits and more of the hash in the others, so that a search seldom reads a wrong record. It starts at
the first slot of a *bucket* of eight, and goes on to the first empty slot, seldom past the bucket.
"""

from typing import Any, NamedTuple

import numpy as np

from tesela.kernels import U
from tesela.kernels.intrinsics import BUCKET_SLOTS, LEAF_WORDS, used_in_bucket
from tesela.kernels.jit import helper, kernel, prefetch
from tesela.life.storage.tiles import Array

LEAF = 1 << 31
FUTURE, WHEN, NODE_FIELDS = 4, 5, 6  # after a node's quarters: its future, and for which leap
USED, INDEXED = 0, 1  # a table's counts of records; with 0 indexed, its slots hold rubbish

_AHEAD = 24  # records between asking for a slot and using it
_MIXERS = tuple(pow(0x9E3779B97F4A7C15, power, 2**64) | 1 << 63 for power in range(1, 6))

signed: Any = np.int64  # numbers are of this one type, so that each helper is compiled once

Four = tuple[int, int, int, int]  # the quarters of a node: nw, ne, sw and se


class HashTable(NamedTuple):
    records: Array
    slots: Array
    counts: Array


@helper
def place_of(leaf: int) -> int:
    return leaf & (LEAF - 1)


@helper
def quarters(nodes: HashTable, node: int) -> Four:
    records, row = nodes.records, U(node)
    nw, ne, sw, se = records[row, 0], records[row, 1], records[row, 2], records[row, 3]
    return signed(nw), signed(ne), signed(sw), signed(se)


@helper
def node_hash(nw: int, ne: int, sw: int, se: int) -> int:
    mixed = (U(nw) | U(ne) << U(32)) * _MIXERS[0] + (U(sw) | U(se) << U(32)) * _MIXERS[1]
    return (mixed ^ mixed >> U(32)) * _MIXERS[2] >> U(32)


@helper
def leaf_hash(leaves: Array, place: int) -> int:
    mixed = U(0)
    for word in range(LEAF_WORDS):
        cells = leaves[U(place), word]
        mixed += (cells ^ cells >> U(29)) * _MIXERS[word]
    return (mixed ^ mixed >> U(32)) * _MIXERS[-1] >> U(32)


@helper
def bucket_of(slots: Array, code: int) -> int:
    """The slot at which the search for a hash code starts."""
    return code & U(len(slots) - BUCKET_SLOTS)


@helper
def expect(table: HashTable, code: int) -> None:
    """Start fetching the slot for a hash code, so that several searches wait for memory at once."""
    prefetch(table.slots, bucket_of(table.slots, code))


@helper
def has_quarters(nodes: HashTable, node: int, four: Four) -> bool:
    nw, ne, sw, se = quarters(nodes, node)
    return not (nw ^ four[0]) | (ne ^ four[1]) | (sw ^ four[2]) | (se ^ four[3])


@helper
def join(nodes: HashTable, four: Four, code: int) -> int:
    """The number of the node with these quarters and this hash code. It is made if it is new."""
    nw, ne, sw, se = four
    if not (nw | ne | sw | se):
        return 0
    records, slots, counts = nodes
    mask = U(len(slots) - 1)
    slot, check = bucket_of(slots, code), code & ~mask
    while slots[slot]:
        node = U(slots[slot]) ^ check
        if node <= mask and has_quarters(nodes, signed(node), four):
            return signed(node)
        slot = (slot + U(1)) & mask
    node = U(counts[USED])
    records[node, 0], records[node, 1], records[node, 2], records[node, 3] = nw, ne, sw, se
    records[node, FUTURE] = records[node, WHEN] = 0
    slots[slot] = check | node
    counts[USED] = counts[INDEXED] = node + U(1)
    return signed(node)


@helper
def keep_leaf(leaves: HashTable, draft: int, code: int) -> int:
    """The number of the leaf drafted in a free record, which is kept if it is new."""
    records, slots, counts = leaves
    if is_empty(records, draft):
        return 0
    mask = U(len(slots) - 1)
    slot, check = bucket_of(slots, code), code & ~mask
    while slots[slot]:
        place = U(slots[slot]) ^ check
        if place <= mask and are_equal(records, place, draft):
            return signed(place) | LEAF
        slot = (slot + U(1)) & mask
    place = U(counts[USED])
    for word in range(LEAF_WORDS):
        records[place, word] = records[U(draft), word]
    slots[slot] = check | place
    counts[USED] = counts[INDEXED] = place + U(1)
    return signed(place) | LEAF


@helper
def are_equal(leaves: Array, first: int, second: int) -> bool:
    differences = U(0)
    for word in range(LEAF_WORDS):
        differences |= leaves[U(first), word] ^ leaves[U(second), word]
    return not differences


@helper
def is_empty(leaves: Array, place: int) -> bool:
    return are_equal(leaves, U(0), place)


@kernel(_nrt=False)
def add_nodes(nodes: HashTable, fours: Array, numbers: Array) -> None:
    for row in range(len(fours)):
        four = fours[row, 0], fours[row, 1], fours[row, 2], fours[row, 3]
        numbers[row] = join(nodes, four, node_hash(*four))


@kernel(_nrt=False)
def add_leaves(leaves: HashTable, words: Array, numbers: Array) -> None:
    for row in range(len(words)):
        draft = leaves.counts[USED]
        for word in range(LEAF_WORDS):
            leaves.records[draft, word] = words[row, word]
        numbers[row] = keep_leaf(leaves, draft, leaf_hash(leaves.records, draft))


@helper
def enter(slots: Array, code: int, place: int) -> None:
    mask = U(len(slots) - 1)
    bucket = bucket_of(slots, code)
    slot = (bucket + used_in_bucket(slots, bucket)) & mask
    while slots[slot]:
        slot = (slot + U(1)) & mask
    slots[slot] = code & ~mask | U(place)


@kernel(_nrt=False)
def index_nodes(nodes: HashTable, stop: int) -> None:
    """Enter the records up to `stop` in an index that lacks them."""
    for node in range(nodes.counts[INDEXED], stop):
        expect(nodes, node_hash(*quarters(nodes, min(node + _AHEAD, stop - 1))))
        enter(nodes.slots, node_hash(*quarters(nodes, node)), node)
    nodes.counts[INDEXED] = stop


@kernel(_nrt=False)
def index_leaves(leaves: HashTable, stop: int) -> None:
    for place in range(leaves.counts[INDEXED], stop):
        expect(leaves, leaf_hash(leaves.records, min(place + _AHEAD, stop - 1)))
        enter(leaves.slots, leaf_hash(leaves.records, place), place)
    leaves.counts[INDEXED] = stop
