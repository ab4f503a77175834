"""Many games side by side, moved all at once. The learning environments are built on it."""

import sys
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tesela import rng
from tesela.game2048 import engine, packed
from tesela.game2048.engine import UNMOVED, Layout, Ranks
from tesela.game2048.packed import Words
from tesela.game2048.rules import Rules
from tesela.kernels import U
from tesela.kernels.jit import helper, kernel

Counts = NDArray[np.int64]
Flags = NDArray[np.bool_]
_BYTES = 0x0101_0101_0101_0101  # a 1 in each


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
    in_a_word = rules.is_classic and sys.byteorder == "little"
    return Batch(
        rules.layout,
        packed.row_table() if in_a_word else np.zeros(0, np.uint64),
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
        direction = U(directions[game])
        gain = batch.gains[game, direction]
        if gain == UNMOVED:
            batch.refused[game] += 1
            continue
        gained[game], batch.refused[game] = gain, 0
        batch.scores[game] += gain
        batch.moves[game] += 1
        engine.start_turn(batch.random, batch.seeds[game], batch.moves[game])
        if not (len(batch.rows) and _move_in_a_word(batch, game, direction)):
            engine.copy(batch.afterstates[game, direction], batch.ranks[game])
            engine.spawn(batch.layout, batch.ranks[game], batch.random)
            look_ahead(batch, game)


@kernel(_nrt=False)
def look_ahead(batch: Batch, game: int) -> None:
    """Work out a game's afterstates and gains, and whether it is over."""
    ranks, afterstates, gains = batch.ranks[game], batch.afterstates[game], batch.gains[game]
    batch.over[game] = True
    for direction in range(len(gains)):
        gains[direction] = engine.slide(batch.layout, ranks, direction, afterstates[direction])
        batch.over[game] &= gains[direction] == UNMOVED


@helper
def _move_in_a_word(batch: Batch, game: int, direction: int) -> bool:
    """The rest of a move on the 4x4 board, unless a merge could outgrow four bits."""
    halves = batch.afterstates[game].view(np.uint64)
    top, bottom = halves[direction, 0], halves[direction, 1]
    if (top + U(_BYTES) | bottom + U(_BYTES)) & U(0xF0 * _BYTES):  # a rank of 15 or more
        return False
    word = _squeezed(top) | _squeezed(bottom) << U(32)
    word = packed.spawned(word, batch.layout.four_chance, batch.random)
    _unpack(word, batch.ranks[game].view(np.uint64))
    afters, points = packed.slides(batch.rows, word)
    for way in range(4):
        _unpack(afters[way], halves[way])
        batch.gains[game, way] = UNMOVED if afters[way] == word else int(points[way])
    batch.over[game] = (afters[0] == afters[2] == word) & (afters[1] == afters[3] == word)
    return True


@helper
def _squeezed(ranks: int) -> int:
    """Eight ranks of a byte each, as four bits each."""
    ranks = (ranks | ranks >> U(4)) & U(0x00FF_00FF_00FF_00FF)
    ranks = (ranks | ranks >> U(8)) & U(0x0000_FFFF_0000_FFFF)
    return (ranks | ranks >> U(16)) & U(0xFFFF_FFFF)


@helper
def _unpack(word: int, halves: Words) -> None:
    for half in range(2):
        ranks = word >> U(32 * half) & U(0xFFFF_FFFF)
        ranks = (ranks | ranks << U(16)) & U(0x0000_FFFF_0000_FFFF)
        ranks = (ranks | ranks << U(8)) & U(0x00FF_00FF_00FF_00FF)
        halves[half] = (ranks | ranks << U(4)) & U(0x0F * _BYTES)
