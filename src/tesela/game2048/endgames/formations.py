"""What an endgame table is about, and its chances worked out in the plainest way.

A *formation* is a *block* of large tiles, which must not move, and a tile to make beside it. The
block fills the top row of the 4x4 board, and may go on into the second. Its own values do not
matter, so one table serves every stage of a game. Cells are numbered row by row, from 0.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from tesela.game2048 import engine
from tesela.game2048.rules import Rules, classic

FOUR_CHANCE = 0.1  # stored tables hold chances for this one alone
ROOM = 3  # empty cells that a new tile needs around it, or the game may end as it merges
STAND_INS = (14, 15, 14, 15, 15, 14)  # the block's ranks; none can merge

CellRanks = tuple[int, ...]


class Formation(NamedTuple):
    """Play fails if it moves the block, passes a cell's cap, or passes the largest sum.

    The picture has rows between slashes. `#` is in the block, and so is `@`, its smallest tile.
    Any other cell shows its cap, the highest rank that it may hold.
    """

    picture: str
    targets: tuple[int, ...]  # the cells in which the new tile counts
    goal: int  # its rank
    slack: int  # how far the sum of the tiles outside the block may pass that tile
    sequel: "Formation | None" = None  # play goes on in it, with the new tile in its block

    @property
    def name(self) -> str:
        return f"block{self.block}-goal{1 << self.goal}"

    @property
    def marks(self) -> str:
        return self.picture.replace("/", "")

    @property
    def block(self) -> int:
        """How many cells it has."""
        return self.marks.count("#") + 1

    @property
    def smallest(self) -> int:
        return self.marks.index("@")

    @property
    def largest_sum(self) -> int:
        return (1 << self.goal) + self.slack

    @property
    def sequels(self) -> int:
        return 1 + self.sequel.sequels if self.sequel else 0

    def ranks_allowed(self, cell: int) -> range:
        if cell < self.block:
            return range(STAND_INS[cell], STAND_INS[cell] + 1)
        return range(int(self.marks[cell], 16) + 1)


def suits(rules: Rules) -> bool:
    return rules.is_classic and rules.four_chance == FOUR_CHANCE


def tile_sum(ranks: CellRanks) -> int:
    """Of the tiles outside the block."""
    return sum(1 << rank for rank in ranks if rank and rank not in STAND_INS)


def plain_chances(formation: Formation) -> Callable[[CellRanks], float]:
    """A function from an afterstate to its chance with the best play. It suits tiny formations."""
    layout = classic().layout
    allowed = [formation.ranks_allowed(cell) for cell in range(16)]
    sequel = formation.sequel and plain_chances(formation.sequel)

    def fits(ranks: CellRanks) -> bool:
        within_caps = all(rank in allowed[cell] for cell, rank in enumerate(ranks))
        return within_caps and tile_sum(ranks) <= formation.largest_sum

    @cache
    def before_new_tile(ranks: CellRanks) -> float:
        if not fits(ranks):
            return 0.0
        empty = [cell for cell in range(16) if not ranks[cell]]
        if any(ranks[cell] == formation.goal for cell in formation.targets):
            if sequel:
                return sequel(STAND_INS[: formation.block + 1] + ranks[formation.block + 1 :])
            if len(empty) >= ROOM:
                return 1.0
        return sum(
            chance * before_move((*ranks[:cell], rank, *ranks[cell + 1 :])) / len(empty)
            for cell in empty
            for rank, chance in ((1, 1 - FOUR_CHANCE), (2, FOUR_CHANCE))
        )

    @cache
    def before_move(ranks: CellRanks) -> float:
        best = 0.0
        before, after = np.array(ranks, np.uint8), np.zeros(16, np.uint8)
        for direction in range(4 if fits(ranks) else 0):
            if engine.slide(layout, before, direction, after) != engine.UNMOVED:
                best = max(best, before_new_tile(tuple(after.tolist())))
        return best

    return before_new_tile


_SIX_AND_512 = Formation("####/#@98/7777/4444", (6, 9), goal=9, slack=48)
_SIX_AND_256 = Formation("####/#@87/7777/4444", (6, 9), goal=8, slack=48)
_FIVE_AND_256 = Formation("####/@877/7777/4444", (5,), goal=8, slack=56, sequel=_SIX_AND_256)
_FOUR_AND_256 = Formation("@###/8766/5555/4433", (4,), goal=8, slack=48, sequel=_FIVE_AND_256)

# In the order in which they are built, and in which a player tries them.
FORMATIONS = (_SIX_AND_512, _SIX_AND_256, _FIVE_AND_256, _FOUR_AND_256)
