"""The evaluators that need no search, as plain Python that also compiles."""

from typing import NamedTuple

import numpy as np

from tesela import rng
from tesela.game2048 import engine
from tesela.game2048.engine import UNMOVED, LaneLayout, Ranks
from tesela.game2048.evaluation import Workspace
from tesela.kernels import U, compilable

PLAYERS = ("default", "random", "greedy", "montecarlo", "expectimax", "ntuple", "exact", "tables")
LONGEST_PLAYOUT = 100  # moves; on a large board, random play goes on almost for ever


class Greedy(NamedTuple):
    """The points gained times `greed`, and a random fraction to settle ties. 0 is random play."""

    greed: int
    after: Ranks

    def value_moves(self, layout: LaneLayout, ranks: Ranks, work: Workspace) -> None:
        for direction in range(len(work.values)):
            gained = engine.slide(layout, ranks, direction, self.after)
            luck = rng.uniform(work.random)
            work.values[direction] = -np.inf if gained == UNMOVED else self.greed * gained + luck


class MonteCarlo(NamedTuple):
    """The mean of the points that random play goes on to make."""

    playouts: int
    boards: Ranks  # three rows

    def value_moves(self, layout: LaneLayout, ranks: Ranks, work: Workspace) -> None:
        after, playing, spare = self.boards[0], self.boards[1], self.boards[2]
        for direction in range(len(work.values)):
            work.values[direction] = -np.inf
            gained = engine.slide(layout, ranks, direction, after)
            if gained == UNMOVED:
                continue
            total = 0.0
            for _playout in range(self.playouts):
                if work.halt[0]:
                    return
                engine.copy(after, playing)
                total += _play_out(layout, playing, spare, work.random)
            work.values[direction] = gained + total / self.playouts


@compilable
def seed_from(ranks: Ranks, seed: int, random: rng.Stream) -> None:
    """A player's luck follows from its seed and the position, which never repeats in a game."""
    state = U(seed)
    for rank in ranks:
        state = U(U(state * U(0x100000001B3)) + U(rank) + U(1))
    random[0] = rng.mix(state)


@compilable
def _play_out(layout: LaneLayout, ranks: Ranks, spare: Ranks, random: rng.Stream) -> int:
    """The points of random play from an afterstate."""
    points = 0
    directions = len(layout.lanes)
    all_tried = 2**directions - 1
    for _move in range(LONGEST_PLAYOUT):
        engine.spawn(layout, ranks, random)
        gained = UNMOVED
        tried = 0  # a bit for each direction
        while gained == UNMOVED:
            if tried == all_tried:
                return points
            direction = rng.below(random, directions)
            if not tried >> direction & 1:
                tried |= 1 << direction
                gained = engine.slide(layout, ranks, direction, spare)
        points += gained
        ranks, spare = spare, ranks
    return points
