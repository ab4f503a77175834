"""`frontier.after_stage` on the rows of `rows`.

A stage reads only a few slots of a record, those of its node and that node's neighbours: the
record's *pattern*. Records with the same pattern take the same moves, and each move flips the same
bits in all of them. So `link` and `settle` run once for a pattern, and a *memo* keeps what they
flipped. Most records then cost a look at the memo and an exclusive or.

New records wait in a queue while their places in the index are fetched from memory.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tesela.kernels import U
from tesela.kernels.jit import helper, kernel, prefetch
from tesela.maze.counting.compiled.rows import (
    Index,
    Words,
    add_count,
    add_product,
    as_digits,
    following,
    place_among,
    stirred,
    tag_of,
)
from tesela.maze.counting.frontier import (
    ANCHORED,
    COMPLETE,
    FREE,
    FULL,
    OPEN,
    STAY,
    Stage,
    link,
    settle,
)

Bytes = NDArray[np.uint8]
Mask = tuple[np.uint64, ...]  # a tuple, so that the compiler knows how many words a record has

_MEMO_CHANGES = 2**13
_QUEUED = 256
_NO_PATTERN = 2**64 - 1
_SOURCE, _MOVE, _HASH, _RECORD = range(4)  # the columns of the queue


class Moves(NamedTuple):
    """A stage in arrays. The moves are in order: those through the node, staying, those onward."""

    slot: int
    stay: int
    pairs: Bytes
    ways: Words
    single: NDArray[np.bool_]  # whether a move can be made in just one way
    touched: Bytes  # the slots of the pattern
    cornered: Bytes
    finished: Bytes


class Memo(NamedTuple):
    """A pattern's hash picks its entry, and it replaces any other pattern there."""

    patterns: Words  # for each entry: a pattern, and how many changes it has
    changes: Words  # for each entry and change: the bits to flip, and the move's number
    record: Words  # room to try a move


def moves_of(stage: Stage) -> Moves:
    moves = [*stage.through, STAY, *stage.onward]
    ways = [move.ways for move in moves]
    return Moves(
        slot=stage.slot,
        stay=len(stage.through),
        pairs=np.array([move[:2] for move in moves], np.uint8),
        ways=as_digits(ways),
        single=np.array([number == 1 for number in ways]),
        touched=np.array([stage.slot, *(move.other for move in stage.onward)], np.uint8),
        cornered=np.array(stage.cornered, np.uint8),
        finished=np.array(stage.finished, np.uint8),
    )


def mask_of(moves: Moves, words: int) -> Mask:
    mask = np.zeros(8 * words, np.uint8)
    mask[moves.touched] = 0xFF
    return tuple(mask.view(np.uint64))


def empty_memo(words: int, fan: int) -> Memo:
    """`fan` is the most moves that one record can take."""
    entries = _MEMO_CHANGES // fan + 1
    patterns = np.full((entries, words + 1), _NO_PATTERN, np.uint64)
    changes = np.empty((entries, fan, words + 1), np.uint64)
    return Memo(patterns, changes, np.empty(words, np.uint64))


def empty_queue(words: int, fan: int) -> Words:
    return np.empty((_QUEUED + fan, _RECORD + words), np.uint64)


@kernel(_nrt=False)
def extend_rows(
    before: Words,
    start: int,
    stop: int,
    moves: Moves,
    mask: Mask,
    memo: Memo,
    queue: Words,
    after: Words,
    index: Index,
    row_bits: int,
    used: int,
) -> int:
    """Add what these rows lead to, and return how many rows of `after` are then used."""
    words, waiting = len(mask), 0
    for source in range(start, stop):
        entry = _entry_for(before, U(source), moves, mask, memo, after)
        for change in range(np.int64(memo.patterns[entry, words])):
            mixed = U(0)
            for word in range(words):
                changed = before[U(source), word] ^ memo.changes[entry, U(change), word]
                queue[U(waiting), _RECORD + word] = changed
                mixed = stirred(mixed, changed)
            prefetch(index, place_among(mixed, len(index)))
            queue[U(waiting), _SOURCE] = source
            queue[U(waiting), _MOVE] = memo.changes[entry, U(change), words]
            queue[U(waiting), _HASH] = mixed
            waiting += 1
        if waiting >= _QUEUED or source == stop - 1:
            used = _add_queued(before, moves, words, queue, waiting, after, index, row_bits, used)
            waiting = 0
    return used


@helper
def _entry_for(
    before: Words, source: int, moves: Moves, mask: Mask, memo: Memo, after: Words
) -> int:
    """The entry of the memo that holds this row's changes."""
    mixed = difference = U(0)
    for word in range(len(mask)):
        mixed = stirred(mixed, before[source, word] & mask[word])
    entry = place_among(mixed, len(memo.patterns))
    for word in range(len(mask)):
        difference |= memo.patterns[entry, word] ^ before[source, word] & mask[word]
    if difference:
        _try_moves(before[source], moves, mask, memo, entry, after[0])
    return entry


@helper
def _try_moves(
    row: Words, moves: Moves, mask: Mask, memo: Memo, entry: int, completed: Words
) -> None:
    """Fill in an entry of the memo, and count the paths that this row completes."""
    words, changes = len(mask), 0
    states, record = row.view(np.uint8), memo.record.view(np.uint8)
    state = states[U(moves.slot)]
    first = 0 if state == FREE else moves.stay + (state != FULL)
    stop = moves.stay + 1 if state <= FULL else len(moves.pairs)
    for move in range(first, stop):
        for word in range(words):
            memo.record[word] = row[word]
        outcome = link(record, moves.pairs[U(move), 0], moves.pairs[U(move), 1])
        if outcome == COMPLETE:
            add_product(completed[words:], row[words:], moves.ways[U(move)])
        elif outcome == OPEN and settle(record, moves.cornered, moves.finished):
            for word in range(words):
                memo.changes[entry, changes, word] = memo.record[word] ^ row[word]
            memo.changes[entry, changes, words] = move
            changes += 1
    anchors = 0
    for slot in moves.touched:
        anchors += states[slot] == ANCHORED
    for word in range(words):
        # Whether two anchors may be joined depends on the whole record, so that is not kept.
        memo.patterns[entry, word] = row[word] & mask[word] if anchors < 2 else U(_NO_PATTERN)
    memo.patterns[entry, words] = changes


@helper
def _add_queued(
    before: Words,
    moves: Moves,
    words: int,
    queue: Words,
    waiting: int,
    after: Words,
    index: Index,
    row_bits: int,
    used: int,
) -> int:
    """Whether a record is new is a toss-up, so nothing branches on it.

    Each is written to the first unused row, whose count is 0, and stays there only if it is new.
    """
    for item in range(waiting):
        for word in range(words):
            after[U(used), word] = queue[item, _RECORD + word]
        place = place_among(queue[item, _HASH], len(index))
        tag = tag_of(queue[item, _HASH], row_bits)
        while True:
            row = U(index[place]) ^ tag if index[place] else U(used)
            if not row >> U(row_bits):  # the tags are equal, or the place is empty
                difference = U(0)
                for word in range(words):
                    difference |= after[row, word] ^ queue[item, _RECORD + word]
                if not difference:
                    break
            place = following(index, place)
        index[place] = tag | row
        used += row == U(used)
        source, move = queue[item, _SOURCE], queue[item, _MOVE]
        if moves.single[move]:
            add_count(after, row, before, source, words)
        else:
            add_product(after[row][words:], before[source][words:], moves.ways[move])
    return used
