"""Reading endgame tables, as plain Python that also compiles. `numbering` explains `skipped`.

A table holds the *risk* of each afterstate, the chance of failing, as a 16-bit *code*: the square
root of the risk, in 65,535ths. That tells small risks apart far better than even steps would.
A *view* lists the board's cells in one of its eight turns and mirrors.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tesela.game2048 import engine
from tesela.game2048.endgames.formations import STAND_INS
from tesela.game2048.endgames.numbering import PAIR_LAYERS, PAIRS
from tesela.game2048.endgames.packing import FAILED, Codes, Groups, packed_code
from tesela.game2048.engine import UNMOVED, LaneLayout, Ranks
from tesela.game2048.evaluation import Values
from tesela.kernels import U, compilable

Skipped = NDArray[np.int32]
Views = NDArray[np.int64]

NO_TABLE = -1
LEAST_CHANCE = 0.2  # below it, a search that may move the block does better


class EndgameTable(NamedTuple):
    block: int
    smallest: int
    goal: int
    skipped: Skipped
    starts: NDArray[np.int64]  # each layer's first group
    groups: Groups  # the whole file, as words
    codes: Codes  # the same, as codes


@compilable
def index_in_layer(skipped: Skipped, word: int) -> int:
    """Negative outside the formation. The position's sum must be that of some layer."""
    index, layer = 0, U(0)
    for done in range(PAIRS):
        place = PAIRS - 1 - done
        pair = word >> U(8 * place) & U(0xFF)
        layer += U(PAIR_LAYERS[pair])
        index += int(skipped[U(place), layer, pair])
    return index


@compilable
def risk_of(code: int) -> float:
    root = code * (1 / FAILED)
    return root * root


@compilable
def code_in(table: EndgameTable, word: int) -> int:
    """The code of an afterstate whose block holds the stand-ins."""
    layer = 0
    for place in range(PAIRS):
        layer += int(PAIR_LAYERS[word >> U(8 * place) & U(0xFF)])
    if layer >= len(table.starts):
        return FAILED
    index = index_in_layer(table.skipped, word)
    if index < 0:
        return FAILED
    return packed_code(table.groups, table.codes, int(table.starts[layer]), index)


@compilable
def _fits(table: EndgameTable, ranks: Ranks, view: Views) -> bool:
    """Whether the block has its smallest tile in place, and none that could merge."""
    smallest = int(ranks[view[table.smallest]])
    if smallest < table.goal:
        return False
    seen = 0  # a bit for each rank
    for cell in range(table.block):
        rank = int(ranks[view[cell]])
        if rank < smallest or seen >> rank & 1:
            return False
        seen |= 1 << rank
    for cell in range(table.block, 16):  # noqa: SIM110 (Numba cannot compile `all`)
        if ranks[view[cell]] >= table.goal:
            return False
    return True


@compilable
def _chance(table: EndgameTable, ranks: Ranks, after: Ranks, view: Views) -> float:
    word = U(0)
    for cell in range(16):
        rank = int(after[view[cell]])
        if cell < table.block:
            if rank != ranks[view[cell]]:
                return 0.0
            rank = STAND_INS[cell]
        word |= U(rank) << U(4 * cell)
    return 1 - risk_of(code_in(table, word))


@compilable
def look_up(
    tables: tuple[EndgameTable, ...],
    views: Views,
    layout: LaneLayout,
    ranks: Ranks,
    after: Ranks,
    values: Values,
) -> int:
    """Fill in each move's chance from the first table that helps, and return its number."""
    for number in range(len(tables)):
        table = tables[number]
        for view in range(len(views)):
            if not _fits(table, ranks, views[view]):
                continue
            best = 0.0
            for direction in range(len(values)):
                values[direction] = -np.inf
                if engine.slide(layout, ranks, direction, after) != UNMOVED:
                    values[direction] = _chance(table, ranks, after, views[view])
                    best = max(best, values[direction])
            if best >= LEAST_CHANCE:
                return number
    return NO_TABLE
