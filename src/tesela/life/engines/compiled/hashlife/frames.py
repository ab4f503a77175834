"""A frame of HashLife's stack: a *batch* of nodes of one level, whose futures are found together.

Each node of the batch has `width` parts, which go through three stages:

    width 9   the overlapping squares of the node, in reading order, and then their futures
    width 4   the squares joined from those, and then their futures
    width 1   the future of the node

The first `waiting` entries of `unknown` are the places of the parts that have yet to be replaced
by their futures. The frame below takes its batch from them.
"""

import numpy as np

from tesela.kernels import U
from tesela.kernels.jit import helper, prefetch
from tesela.life.engines.compiled.hashlife.joining import ask
from tesela.life.engines.compiled.hashlife.store import (
    FUTURE,
    WHEN,
    Four,
    HashTable,
    quarters,
    signed,
)
from tesela.life.storage.tiles import Array

BATCH = 128
MOST_REQUESTS = 5 * BATCH  # four of a node's nine squares are its own quarters
FRAME = np.dtype(
    [
        ("length", "i8"),  # of the batch
        ("width", "i8"),
        ("waiting", "i8"),
        ("most_waiting", "i8"),  # in this stage, to tell how far it has got
        ("batch", "u4", BATCH),
        ("parts", "u4", 9 * BATCH),
        ("unknown", "u4", 9 * BATCH),
    ]
)
_TAKEN = 2**32 - 1  # in place of a memo's mark, for a node that is in a batch already


@helper
def take_batch(nodes: HashTable, above: np.record, frame: np.record) -> None:
    """Start a frame on the first parts that the one above is waiting for, each of them once."""
    records, size = nodes.records, 0
    for index in range(min(above.waiting, BATCH)):
        node = above.parts[above.unknown[U(index)]]
        frame.batch[U(size)] = node
        size += records[node, WHEN] != _TAKEN
        records[node, WHEN] = _TAKEN
    for index in range(size):
        records[frame.batch[U(index)], WHEN] = 0
    frame.length, frame.width = size, 0
    above.most_waiting = max(above.most_waiting, above.waiting)


@helper
def ask_for_nine(nodes: HashTable, frame: np.record, requests: Array) -> int:
    """This and the next few fill in requests for the parts of a stage, and say how many."""
    for index in range(frame.length):
        for quarter in quarters(nodes, signed(frame.batch[U(index)])):
            prefetch(nodes.records, quarter * nodes.records.shape[1])
    for index in range(frame.length):
        nw, ne, sw, se = quarters(nodes, signed(frame.batch[U(index)]))
        _, b, e, f = quarters(nodes, nw)  # . b c .
        c, _, g, h = quarters(nodes, ne)  # e f g h
        i, j, _, n = quarters(nodes, sw)  # i j k m
        k, m, o, _ = quarters(nodes, se)  # . n o .
        part, first = 9 * index, 5 * index
        frame.parts[U(part)], frame.parts[U(part + 2)] = nw, ne
        frame.parts[U(part + 6)], frame.parts[U(part + 8)] = sw, se
        ask(nodes, requests[U(first)], part + 1, (b, c, f, g))
        ask(nodes, requests[U(first + 1)], part + 3, (e, f, i, j))
        ask(nodes, requests[U(first + 2)], part + 4, (f, g, j, k))
        ask(nodes, requests[U(first + 3)], part + 5, (g, h, k, m))
        ask(nodes, requests[U(first + 4)], part + 7, (j, k, n, o))
    frame.width = 9
    return 5 * frame.length


@helper
def square_at(parts: Array, corner: int, side: int) -> Four:
    """2x2 parts, out of a node's side x side."""
    north, south = U(corner), U(corner + side)
    nw, ne, sw, se = parts[north], parts[north + U(1)], parts[south], parts[south + U(1)]
    return signed(nw), signed(ne), signed(sw), signed(se)


@helper
def ask_for_four(nodes: HashTable, frame: np.record, requests: Array) -> int:
    for index in range(frame.length):
        for quarter in range(4):
            part = 4 * index + quarter
            corner = 9 * index + 3 * (quarter >> 1) + (quarter & 1)
            ask(nodes, requests[U(part)], part, square_at(frame.parts, corner, signed(3)))
    frame.width = 4
    return 4 * frame.length


@helper
def ask_for_one(nodes: HashTable, frame: np.record, requests: Array) -> int:
    for index in range(frame.length):
        ask(nodes, requests[U(index)], index, square_at(frame.parts, 4 * index, signed(2)))
    frame.width = 1
    return frame.length


@helper
def ask_for_blocks(nodes: HashTable, frame: np.record, requests: Array) -> int:
    """The lowest frame runs its nodes by brute force, with no stage before the last."""
    for index in range(frame.length):
        request = requests[U(index)]
        request.nw, request.ne, request.sw, request.se = quarters(
            nodes, signed(frame.batch[U(index)])
        )
    frame.width = 1
    return frame.length


@helper
def narrow_to_middles(nodes: HashTable, requests: Array, count: int) -> None:
    """Ask for the middle of each square instead."""
    for index in range(count):
        request = requests[U(index)]
        north = quarters(nodes, signed(request.nw))[3], quarters(nodes, signed(request.ne))[2]
        south = quarters(nodes, signed(request.sw))[1], quarters(nodes, signed(request.se))[0]
        ask(nodes, request, index, north + south)


@helper
def wait_for_all(frame: np.record) -> None:
    frame.waiting, frame.most_waiting = frame.width * frame.length, 0
    for place in range(frame.waiting):
        frame.unknown[U(place)] = place


@helper
def recall(nodes: HashTable, frame: np.record, mark: int) -> None:
    """Replace each waiting part by its future, if it has a memo with this mark."""
    records, waiting = nodes.records, 0
    records[0, WHEN] = mark  # empty space stays empty
    for index in range(frame.waiting):
        place = frame.unknown[U(index)]
        part = frame.parts[place]
        future, is_known = records[part, FUTURE], records[part, WHEN] == mark
        frame.parts[place] = part ^ (part ^ future) * is_known  # a branch would be mispredicted
        frame.unknown[U(waiting)] = place
        waiting += not is_known
    frame.waiting = waiting


@helper
def remember(nodes: HashTable, frame: np.record, mark: int) -> None:
    for index in range(frame.length):
        node = frame.batch[U(index)]
        nodes.records[node, FUTURE] = frame.parts[U(index)]
        nodes.records[node, WHEN] = mark
