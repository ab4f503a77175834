"""Finding many nodes at once, so that their searches wait for memory together.

A search reads a slot of the index, and then the record that it names. In a large table each read
takes as long as hundreds of instructions. So searches are listed as *requests*, and the list is
gone through in passes, each of which starts fetching what the next will read.

A request holds four quarters, their hash code, and the place in an array where its answer goes.
"""

import numpy as np

from tesela.kernels import U
from tesela.kernels.jit import helper, prefetch
from tesela.life.engines.compiled.hashlife.store import (
    WHEN,
    Four,
    HashTable,
    expect,
    has_quarters,
    join,
    node_hash,
    signed,
)
from tesela.life.storage.tiles import Array

REQUEST = np.dtype([(name, "u4") for name in ("nw", "ne", "sw", "se", "code", "place")])


@helper
def ask(nodes: HashTable, request: np.record, place: int, four: Four) -> None:
    request.nw, request.ne, request.sw, request.se = four
    request.code = node_hash(*four)
    request.place = place
    expect(nodes, U(request.code))


@helper
def asked_for(request: np.record) -> Four:
    return signed(request.nw), signed(request.ne), signed(request.sw), signed(request.se)


@helper
def first_guess(nodes: HashTable, code: int) -> int:
    """The node in the first slot for a hash code if the rest of the code agrees, or else 0."""
    mask = U(len(nodes.slots) - 1)
    node = U(nodes.slots[code & mask]) ^ (code & ~mask)
    return node * U(node <= mask)


@helper
def join_all(nodes: HashTable, requests: Array, count: int, answers: Array) -> None:
    """Answer the first `count` requests. Only the last pass has branches to mispredict."""
    for index in range(count):
        request = requests[U(index)]
        guess = first_guess(nodes, U(request.code))
        answers[request.place] = guess
        record = guess * U(nodes.records.shape[1])
        prefetch(nodes.records, record)
        prefetch(nodes.records, record + U(WHEN))  # it may end in the next cache line
    wrong = 0
    for index in range(count):
        request = requests[U(index)]
        is_right = has_quarters(nodes, U(answers[request.place]), asked_for(request))
        requests[U(wrong)] = request
        wrong += not is_right
    for index in range(wrong):
        request = requests[U(index)]
        answers[request.place] = join(nodes, asked_for(request), U(request.code))
