"""The slide as students get it wrong. Each model slides a whole board left."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from tesela.game2048.handout import slide_line
from tesela.i18n import N_
from tesela.lab.exercises.exercise import Matrix, Mistake

Slide = Callable[[Matrix], Matrix]

TWICE = Mistake(
    "merging-twice",
    N_(
        "merging twice: 2 2 4 4 gives 4 8, not 8 4. After a merge, set the stop to the position "
        "of the merge plus one."
    ),
)
STOP_KEPT = Mistake(
    "stop-not-reset", N_("keeping the stop from one row to the next. Reset it for each row.")
)
TO_THE_LETTER = Mistake(
    "pseudocode-to-the-letter",
    N_(
        "following the pseudocode to the letter. Use the next position only if the target holds "
        "another number: an empty target takes the tile."
    ),
)
WRONG_END = Mistake(
    "merging-from-the-wrong-end",
    N_("merging from the wrong end. The pair nearest the left merges first: 2 2 2 gives 4 2."),
)
NO_MERGE = Mistake("not-merging", N_("sliding without merging. Equal tiles that meet become one."))
GAP_LEFT = Mistake(
    "leaving-a-gap", N_("leaving a gap after a merge. The tiles behind must slide up to it.")
)
GAP_BLOCKS = Mistake(
    "not-merging-across-gaps",
    N_("merging only tiles that start side by side. Gaps do not keep them apart: 2 0 2 gives 4."),
)
STEPS = (NO_MERGE, GAP_LEFT, GAP_BLOCKS)  # a helper may rightly do no more than one of these


def slid(board: Matrix) -> Matrix:
    return _by_rows(slide_line)(board)


def mistaken_slides() -> Iterator[tuple[Mistake, Slide]]:
    yield TWICE, _by_rows(partial(slide_line, stop=False))
    yield TWICE, lambda board: slid(slid(slid(board)))
    yield TWICE, _by_rows(lambda row: _merged_on_a_stack(_packed(row)))
    for skips in (True, False):
        yield STOP_KEPT, partial(_with_one_stop, skips_stopped_tiles=skips)
    yield STOP_KEPT, _merging_from_one_stop
    for stops in (True, False):
        yield TO_THE_LETTER, _by_rows(partial(_to_the_letter, stops=stops))
    yield WRONG_END, _by_rows(lambda row: _packed(slide_line(row[::-1])[::-1]))
    yield NO_MERGE, _by_rows(_packed)
    yield GAP_LEFT, _by_rows(lambda row: _merged_in_place(_packed(row)))
    yield GAP_BLOCKS, _by_rows(lambda row: _packed(_merged_in_place(row)))


def _by_rows(slide: Callable[[list[int]], list[int]]) -> Slide:
    return lambda board: np.array([slide(row) for row in board.tolist()])


def _with_one_stop(board: Matrix, skips_stopped_tiles: bool) -> Matrix:
    rows, stop = board.tolist(), 0
    for row in rows:
        for place in range(1, len(row)):
            if not row[place] or stop >= len(row) or (skips_stopped_tiles and place <= stop):
                continue
            target = _looking_back(row, place, stop)
            if target < place and row[target] not in (0, row[place]):
                target += 1
            if _moved(row, place, target):
                stop = target + 1
    return np.array(rows)


def _merging_from_one_stop(board: Matrix) -> Matrix:
    """Tiles slide all the way, and the stop only keeps them from merging."""
    rows, stop = board.tolist(), 0
    for row in rows:
        for place in filter(row.__getitem__, range(1, len(row))):
            target = _looking_back(row, place, 0)
            if row[target] and (row[target] != row[place] or target < stop):
                target += 1
            if _moved(row, place, target):
                stop = target + 1
    return np.array(rows)


def _to_the_letter(row: list[int], stops: bool) -> list[int]:
    """The handout uses the next position whenever the target differs, even if it is empty."""
    stop = 0
    for place in range(1, len(row)):
        if row[place]:
            target = _looking_back(row, place, min(stop, place - 1))
            if row[target] != row[place]:
                target += 1
            if _moved(row, place, target) and stops:
                stop = target + 1
    return row


def _looking_back(row: list[int], place: int, stop: int) -> int:
    return next((target for target in range(place - 1, stop, -1) if row[target]), stop)


def _moved(row: list[int], place: int, target: int) -> bool:
    """Move a tile, and say whether it merged."""
    if target == place:
        return False
    merges = row[target] != 0
    row[target] += row[place]
    row[place] = 0
    return merges


def _packed(row: list[int]) -> list[int]:
    return sorted(row, key=lambda tile: not tile)


def _merged_in_place(row: list[int]) -> list[int]:
    row = row.copy()
    for place in range(len(row) - 1):
        if row[place] == row[place + 1]:
            row[place : place + 2] = 2 * row[place], 0
    return row


def _merged_on_a_stack(row: list[int]) -> list[int]:
    stack: list[int] = []
    for tile in filter(None, row):
        while stack and stack[-1] == tile:
            tile += stack.pop()
        stack.append(tile)
    return stack + [0] * (len(row) - len(stack))
