"""`learning` on a 4x4 bitboard: the same games and the same weights, to the last bit.

The time goes in waiting for weights to come from memory. So they are kept in the order of
`regrouping`, and each loop first works out where all the weights it will need are, and asks for
them, and only then adds them up. Those places are its *entries*: a row for each afterstate in
hand, with an index for each reading.

The kernel is compiled for each network's readings, which `regrouping.spelled` makes a constant.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from tesela import rng
from tesela.game2048.compiled import bitboard
from tesela.game2048.compiled.bitboard import Words
from tesela.game2048.learning.learning import Trajectory, UpdateRule, adjust
from tesela.game2048.network import Weights
from tesela.kernels import U
from tesela.kernels.intrinsics import find_entries
from tesela.kernels.jit import helper, kernel, prefetch

Entries = NDArray[np.uint32]


@cache
def learner_for(readings: str) -> Callable[..., int]:
    """`learning.learn`, for a network with these readings."""
    count = len(readings.split()) - 1

    @kernel(_nrt=False)
    def learn(
        rows: Words,
        four_chance: float,
        weights: Weights,
        entries: Entries,
        update: UpdateRule,
        trajectory: Trajectory,
        seeds: rng.Stream,
        scores: NDArray[np.int64],
    ) -> int:
        total = 0
        for game in range(len(seeds)):
            trajectory.random[0] = seeds[game]
            moves = _play_game(rows, four_chance, readings, count, weights, entries, trajectory)
            _learn_from_game(readings, count, weights, entries, update, trajectory, moves)
            for move in range(moves):
                scores[game] += int(trajectory.gains[move])
            total += moves
        return total

    return learn


@helper
def _locate(
    readings: str, count: int, weights: Weights, word: int, entries: Entries, row: int
) -> None:
    find_entries(readings, word, entries, row)
    for reading in range(count):
        prefetch(weights, U(entries[U(row), U(reading)]))


@helper
def _totals(count: int, weights: Weights, entries: Entries) -> tuple[np.float32, ...]:
    """`_total` of four rows side by side, so that no sum waits for the one before."""
    first = second = third = fourth = np.float32(0)
    for reading in range(count):
        first += weights[entries[0, reading]]
        second += weights[entries[1, reading]]
        third += weights[entries[2, reading]]
        fourth += weights[entries[3, reading]]
    return first, second, third, fourth


@helper
def _total(count: int, weights: Weights, entries: Entries, row: int) -> np.float32:
    total = np.float32(0)
    for reading in range(count):
        total += weights[entries[U(row), U(reading)]]
    return total


@helper
def _play_game(
    rows: Words,
    four_chance: float,
    readings: str,
    count: int,
    weights: Weights,
    entries: Entries,
    trajectory: Trajectory,
) -> int:
    word = bitboard.spawned(U(0), four_chance, trajectory.random)
    for move in range(len(trajectory.gains)):
        word = bitboard.spawned(word, four_chance, trajectory.random)
        afters, gains = bitboard.slides(rows, word)
        for direction in range(4):
            if afters[direction] != word:
                _locate(readings, count, weights, afters[direction], entries, direction)
        best, best_value, totals = -1, np.float32(-np.inf), _totals(count, weights, entries)
        for direction in range(4):  # the total of a move that changes nothing is an old one
            worth = gains[direction] + totals[direction]
            if (afters[direction] != word) & (worth > best_value):
                best, best_value = direction, worth
        if best < 0:
            return move
        word = trajectory.afterstates[move] = afters[best]
        trajectory.gains[move] = gains[best]
    return len(trajectory.gains)


@helper
def _learn_from_game(
    readings: str,
    count: int,
    weights: Weights,
    entries: Entries,
    update: UpdateRule,
    trajectory: Trajectory,
    moves: int,
) -> None:
    last, afterstates = moves - 1, trajectory.afterstates
    _locate(readings, count, weights, afterstates[last], entries, last & 1)
    cut_short = moves == len(trajectory.gains)
    target = _total(count, weights, entries, last & 1) if cut_short else np.float32(0)
    for move in range(last, -1, -1):
        row = move & 1  # the other row is for the move before, which is fetched meanwhile
        _locate(readings, count, weights, afterstates[max(move - 1, 0)], entries, 1 - row)
        if len(update.coherence):
            for entry in entries[1 - row]:
                prefetch(update.coherence, U(2) * entry)
        error, corrected = target - _total(count, weights, entries, row), np.float32(0)
        for reading in range(count):
            corrected += adjust(weights, update, entries[U(row), U(reading)], error)
        target = trajectory.gains[move] + corrected + update.decay * (target - corrected)
