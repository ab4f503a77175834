"""Perfect play on small boards.

A slide keeps the sum of the tiles and a new tile raises it, so positions fall into layers by
their sum, and no game returns to a layer. The layers are listed upwards from the start, and then
valued downwards: an afterstate is worth the mean over new tiles, and a position its best move.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations, product
from types import ModuleType
from typing import NamedTuple

import numpy as np

from tesela import progress
from tesela.errors import LimitError
from tesela.game2048 import limits
from tesela.game2048.engine import Ranks
from tesela.game2048.evaluation import Values
from tesela.game2048.exact import layers
from tesela.game2048.exact.keys import BITS, Lookup, Words
from tesela.game2048.rules import Rules, as_rules
from tesela.geometry import Board
from tesela.i18n import _
from tesela.kernels.choice import Compilation, use_compiled
from tesela.numbers import checked_count

USUAL_MEMORY = 2048  # megabytes
_PLAIN_SECONDS_PER_STATE = 1e-5
_BYTES_PER_STATE = 16  # its key, and its share of the afterstates' keys


class PerfectPlay(NamedTuple):
    """Positions are counted up to symmetry. Each figure has its own best strategy."""

    states: int
    afterstates: int
    mean_score: float
    odds: dict[int, float]  # of making each tile


def solve(rules: Rules | Board | None = None, *, memory: int | None = None) -> PerfectPlay:
    """The best that can be done from the usual opening. `memory` is in megabytes.

    >>> round(solve(Board(2)).mean_score, 6)
    66.964149
    """
    solver = ExactSolver(as_rules(rules), memory)
    openings = list(_openings(solver.rules))
    solver.list_upwards([ranks for ranks, _chance in openings])
    states = sum(map(len, solver.states.values()))
    afterstates = sum(map(len, solver.afterstates.values()))
    total = np.zeros(solver.top + 1)
    for layer in solver.value_downwards(odds=True):
        if layer.tile_sum > 8:  # an opening is two 4s at the most
            continue
        for ranks, chance in openings:
            if _tile_sum(ranks) == layer.tile_sum:
                worth = layer.state_worths[layer.states == solver.key(ranks)]
                total += chance * _widened(worth, len(total))[0]
    odds = {1 << rank: min(float(total[-rank]), 1.0) for rank in range(2, solver.top + 1)}
    return PerfectPlay(states, afterstates, float(total[0]), odds)


class Layer(NamedTuple):
    tile_sum: int
    states: Words
    state_worths: Values
    afterstates: Words
    after_worths: Values


class ExactSolver:
    """The keys of every position that can follow some starts, by tile sum."""

    def __init__(self, rules: Rules, memory: int | None = None) -> None:
        self.rules = rules
        self.memory = USUAL_MEMORY if memory is None else checked_count(memory, "memory")
        check_solvable(rules, self.memory)
        self.layers = _layer_functions(rules)
        free = np.array(rules.free_cells)
        places = np.searchsorted(free, rules.symmetries[:, free])
        self.shifts = np.ascontiguousarray(BITS * places, np.uint64)
        self.top = len(free) + 1  # the rank that no tile passes
        self.states: dict[int, Words] = {}
        self.afterstates: dict[int, Words] = {}

    def key(self, ranks: Ranks) -> np.uint64:
        return (ranks[list(self.rules.free_cells)] << self.shifts).sum(axis=1).min()

    def list_upwards(self, starts: list[Ranks]) -> None:
        waiting: dict[int, list[Words]] = defaultdict(list)
        for ranks in starts:
            waiting[_tile_sum(ranks)].append(np.array([self.key(ranks)]))
        listed = 0
        while waiting:
            tile_sum = min(waiting)
            states = self.layers.distinct(waiting.pop(tile_sum))
            slid, _gains = self.layers.slid(self.rules.layout, self.shifts, states)
            afterstates = self.layers.distinct([slid])
            self.states[tile_sum] = states
            self.afterstates[tile_sum] = afterstates
            for rank, _chance in _new_tiles(self.rules) if len(afterstates) else ():
                spawned = self.layers.spawned(self.shifts, afterstates, rank)
                waiting[tile_sum + 2**rank].append(spawned)
            listed += len(states)
            _check_memory(listed, self.memory)
            progress.report(_("listing positions"), listed)

    def value_downwards(self, odds: bool) -> Iterator[Layer]:
        """Each layer in turn, with or without the odds of tiles. It forgets them as it goes."""
        above: dict[int, Layer] = {}
        total = sum(map(len, self.states.values()))
        done = 0
        for tile_sum in sorted(self.states, reverse=True):
            states, afterstates = self.states.pop(tile_sum), self.afterstates.pop(tile_sum)
            columns = 1 + (self.top - self._surely_made(tile_sum) if odds else 0)
            after_worths = np.zeros((len(afterstates), columns))
            for rank, chance in _new_tiles(self.rules) if len(afterstates) else ():
                later = above[tile_sum + 2**rank]
                spawned = self.layers.spawned(self.shifts, afterstates, rank)
                places = self.layers.places_of(later.states, spawned)
                known = _widened(later.state_worths, columns)
                self.layers.add_mean(places, chance, known, after_worths)
            slid, gains = self.layers.slid(self.rules.layout, self.shifts, states)
            places = self.layers.places_of(afterstates, slid)
            worths = np.zeros((len(states), columns))
            self.layers.take_best(states, places, gains, after_worths, self.top, worths)
            above[tile_sum] = Layer(tile_sum, states, worths, afterstates, after_worths)
            above.pop(tile_sum + 4, None)
            done += len(states)
            progress.report(_("valuing positions"), done, total)
            yield above[tile_sum]

    def _surely_made(self, tile_sum: int) -> int:
        """A rank that some tile has, if they add up to this. Its odds need no column."""
        return min(((tile_sum - 1) // len(self.rules.free_cells)).bit_length(), self.top)


def solved_from(rules: Rules, starts: list[Ranks]) -> Lookup:
    """An evaluator that knows every position that can follow these."""
    solver = ExactSolver(rules)
    solver.list_upwards(starts)
    downwards = solver.value_downwards(odds=False)
    valued = [(layer.afterstates, layer.after_worths[:, 0]) for layer in downwards]
    keys, points = map(np.concatenate, zip(*valued, strict=True))
    del valued  # on 3x3 it takes half a gigabyte
    order = keys.argsort()
    return Lookup(solver.shifts, keys[order], points[order], np.zeros_like(starts[0]))


def solved_from_opening(rules: Rules) -> Lookup:
    return solved_from(rules, [ranks for ranks, _chance in _openings(rules)])


def _layer_functions(rules: Rules) -> ModuleType:
    """`layers`, or its compiled twin."""
    plain_seconds = _likely_states(rules) * _PLAIN_SECONDS_PER_STATE
    if use_compiled(plain_seconds, Compilation("2048 exact", seconds=3)):
        from tesela.game2048.exact.compiled import hashed_layers

        return hashed_layers
    return layers


def _likely_states(rules: Rules) -> int:
    """On the boards solved, about two in five ways to fill the cells can come up in a game."""
    cells = len(rules.free_cells)
    return int(0.4 * (cells + 1) ** cells / len(rules.symmetries))


def check_solvable(rules: Rules, memory: int) -> None:
    limits.SOLVED_CELLS.check(len(rules.free_cells))
    _check_memory(_likely_states(rules), memory)


def _check_memory(states: int, memory: int) -> None:
    if (needed := states * _BYTES_PER_STATE >> 20) > memory:
        message = _(
            "solving this board needs about {needed:,} MB, and {allowed:,} MB are allowed; "
            "choose a smaller board, or allow more memory."
        )
        raise LimitError(message.format(needed=needed, allowed=memory))


def _new_tiles(rules: Rules) -> list[tuple[int, float]]:
    chances = {1: 1 - rules.four_chance, 2: rules.four_chance}
    return [(rank, chance) for rank, chance in chances.items() if chance]


def _openings(rules: Rules) -> Iterator[tuple[Ranks, float]]:
    pairs = list(permutations(rules.free_cells, 2))
    for cells, first, second in product(pairs, _new_tiles(rules), _new_tiles(rules)):
        ranks = np.zeros(len(rules.board), np.uint8)
        ranks[list(cells)] = first[0], second[0]
        yield ranks, first[1] * second[1] / len(pairs)


def _tile_sum(ranks: Ranks) -> int:
    return sum(1 << rank for rank in ranks.tolist() if rank)


def _widened(worths: Values, columns: int) -> Values:
    """With odds of 1 for the tiles that have no column."""
    missing = columns - worths.shape[1]
    return np.pad(worths, ((0, 0), (0, missing)), constant_values=1) if missing else worths
