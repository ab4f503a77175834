"""Finding many nodes at once, so that their searches wait for memory together.

A search reads a slot of the index, and then the record that it names. In a large table each read
takes as long as hundreds of instructions. So searches are listed as *requests*, and the list is
gone through in passes, each of which starts fetching what the next will read.

A request holds four quarters, their hash code, and the place in an array where its answer goes.
"""

import numpy as np

from tesela.kernels import U
from tesela.kernels.intrinsics import match_in_bucket
from tesela.kernels.jit import helper, prefetch
from tesela.life.engines.compiled.hashlife.store import (
    NODE_FIELDS,
    WHEN,
    Four,
    HashTable,
    bucket_of,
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
def join_all(nodes: HashTable, requests: Array, count: int, answers: Array) -> None:
    """Answer the first `count` requests. A match in the bucket is nearly always the answer."""
    records, slots, _counts = nodes
    for index in range(count):
        request = requests[U(index)]
        code = U(request.code)
        guess = match_in_bucket(slots, bucket_of(slots, code), code, U(len(slots) - 1))
        answers[request.place] = guess
        prefetch(records, guess * U(NODE_FIELDS))
        prefetch(records, guess * U(NODE_FIELDS) + U(WHEN))  # it may end in the next cache line
    for index in range(count):
        request = requests[U(index)]
        if not has_quarters(nodes, signed(answers[request.place]), asked_for(request)):
            answers[request.place] = join(nodes, asked_for(request), U(request.code))
