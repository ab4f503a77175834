"""The frontier method on large tables: finding room for each stage, and running its kernel."""

import numpy as np

from tesela import progress
from tesela.i18n import _
from tesela.maze.counting.budget import Budget
from tesela.maze.counting.compiled.rows import (
    Index,
    Words,
    as_rows,
    bound_on_sum,
    completed_paths,
    digits_for,
    enter_rows,
    words_for,
)
from tesela.maze.counting.compiled.stage import (
    empty_memo,
    empty_queue,
    extend_rows,
    mask_of,
    moves_of,
)
from tesela.maze.counting.frontier import Stage, Table

_BATCH = 2**15  # the most new rows from one call of the kernel
_PLACES_PER_ROW = 4  # in the index


def count_packed(table: Table, stages: list[Stage], width: int, budget: Budget) -> int:
    """The paths that these stages complete, starting from this table."""
    words = words_for(len(next(iter(table))))
    rows, paths, bound = as_rows(table, words), 0, sum(table.values())
    for number, stage in enumerate(stages):
        digits = rows.shape[1] - words
        ways = 1 + sum(move.ways for move in stage.through + stage.onward)
        bound *= ways  # on the sum of the counts; it is only measured when it calls for a digit
        if digits_for(bound) > digits:
            bound = bound_on_sum(rows, words) * ways
        digits = max(digits, digits_for(bound))
        rows = _after_stage(rows, words, digits, stage, (number, len(stages)), width, budget)
        paths += completed_paths(rows, words)
    return paths


def _after_stage(
    before: Words,
    words: int,
    digits: int,
    stage: Stage,
    done: tuple[int, int],
    width: int,
    budget: Budget,
) -> Words:
    moves, total = moves_of(stage), len(before)
    fan = max(len(stage.through) + 1, len(stage.onward))
    tools = moves, mask_of(moves, words), empty_memo(words, fan), empty_queue(words, fan)
    after, index, used = np.zeros((1, words + digits), np.uint64), np.zeros(1, np.uint32), 1
    batch = max(_BATCH // fan, 1)
    for start in range(1, total, batch):
        progress.report(_("counting paths"), *done)
        stop = min(start + batch, total)
        if (needed := used + (stop - start) * fan + 1) > len(after):
            room = max(needed, total * 5 // 4 + min(total * fan, _BATCH), used * 3 // 2)
            del index
            more = room * (after[0].nbytes + 4 * _PLACES_PER_ROW)
            held = _bytes_held(before) + after.nbytes
            budget.check_records(max(total, used), width, held, more)
            after, index = _enlarged(after, words, used, room)
        used = extend_rows(before, start, stop, *tools, after, index, len(after).bit_length(), used)
    return after[:used]


def _bytes_held(rows: Words) -> int:
    """The rows that were used keep their whole array alive."""
    return rows.nbytes if rows.base is None else int(rows.base.nbytes)


def _enlarged(rows: Words, words: int, used: int, room: int) -> tuple[Words, Index]:
    larger = np.zeros((room, rows.shape[1]), np.uint64)
    index = np.zeros(room * _PLACES_PER_ROW, np.uint32)
    for start in range(0, used, 32 * _BATCH):  # in pieces, to let Ctrl-C in
        stop = min(start + 32 * _BATCH, used)
        larger[start:stop] = rows[start:stop]
        enter_rows(larger, words, index, room.bit_length(), max(start, 1), stop)
    return larger, index
