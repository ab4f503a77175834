"""Many games side by side, moved all at once. The learning environments are built on it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tesela import rng
from tesela.game2048 import engine, packed
from tesela.game2048.engine import UNMOVED, Layout, Ranks
from tesela.game2048.network import TOP_RANK
from tesela.game2048.packed import Words
from tesela.game2048.rules import Rules
from tesela.kernels import U
from tesela.kernels.jit import helper, kernel

Counts = NDArray[np.int64]
Flags = NDArray[np.bool_]


class Batch(NamedTuple):
    """A row for each game. Game i gets the same tiles as `Game(seed=seeds[i])`."""

    layout: Layout
    rows: Words  # the table of `packed` on the 4x4 board; otherwise empty
    random: rng.Stream
    seeds: rng.Stream
    ranks: Ranks
    afterstates: Ranks  # for each direction
    gains: Counts  # for each direction, or UNMOVED
    scores: Counts
    moves: Counts
    refused: Counts  # moves in a row that changed nothing
    over: Flags


def new_batch(rules: Rules, games: int) -> Batch:
    cells, directions = len(rules.board), len(rules.directions)
    return Batch(
        rules.layout,
        packed.row_table() if rules.is_classic else np.zeros(0, np.uint64),
        random=rng.stream(0),
        seeds=np.zeros(games, np.uint64),
        ranks=np.zeros((games, cells), np.uint8),
        afterstates=np.zeros((games, directions, cells), np.uint8),
        gains=np.zeros((games, directions), np.int64),
        scores=np.zeros(games, np.int64),
        moves=np.zeros(games, np.int64),
        refused=np.zeros(games, np.int64),
        over=np.zeros(games, np.bool_),
    )


@kernel(_nrt=False)
def deal(batch: Batch, chosen: Flags, seeds: rng.Stream) -> None:
    """Start the chosen games again."""
    for game in range(len(chosen)):
        if chosen[game]:
            batch.seeds[game] = seeds[game]
            batch.scores[game] = batch.moves[game] = batch.refused[game] = 0
            engine.start_turn(batch.random, seeds[game], 0)
            engine.deal(batch.layout, batch.ranks[game], batch.random)
            look_ahead(batch, game)


@kernel(_nrt=False)
def move(batch: Batch, directions: Counts, gained: NDArray[np.float64]) -> None:
    """Make a move in each game, where it changes anything, and fill in the points gained."""
    for game in range(len(directions)):
        gain = batch.gains[game, directions[game]]
        if gain == UNMOVED:
            batch.refused[game] += 1
            continue
        gained[game], batch.refused[game] = gain, 0
        batch.scores[game] += gain
        batch.moves[game] += 1
        engine.copy(batch.afterstates[game, directions[game]], batch.ranks[game])
        engine.start_turn(batch.random, batch.seeds[game], batch.moves[game])
        engine.spawn(batch.layout, batch.ranks[game], batch.random)
        look_ahead(batch, game)


@kernel(_nrt=False, forceinline=True)
def look_ahead(batch: Batch, game: int) -> None:
    """Work out a game's afterstates and gains, and whether it is over."""
    ranks, afterstates, gains = batch.ranks[game], batch.afterstates[game], batch.gains[game]
    if len(batch.rows) and _fits_a_word(ranks):
        word = packed.pack(ranks)
        afters, points = packed.slides(batch.rows, word)
        for direction in range(4):
            _unpack(afters[direction], afterstates[direction])
            gains[direction] = UNMOVED if afters[direction] == word else int(points[direction])
    else:
        for direction in range(len(gains)):
            gains[direction] = engine.slide(batch.layout, ranks, direction, afterstates[direction])
    over = True
    for gain in gains:
        over &= gain == UNMOVED
    batch.over[game] = over


@helper
def _fits_a_word(ranks: Ranks) -> bool:
    fits = True
    for cell in range(16):
        fits &= ranks[cell] < TOP_RANK
    return fits


@helper
def _unpack(word: int, ranks: Ranks) -> None:
    for cell in range(16):
        ranks[cell] = word >> U(4 * cell) & U(15)
