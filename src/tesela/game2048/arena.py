"""Compiled code that asks a judge about one position, or lets it play whole games."""

from typing import Any

import numpy as np
from numba.core.types.containers import BaseNamedTuple
from numba.extending import overload_method
from numpy.typing import NDArray

from tesela import rng

# The kernel cache follows imports, and must see the source of every judge.
from tesela.game2048 import engine, judges, layers, packed_search, search  # noqa: F401
from tesela.game2048.engine import Layout, Ranks
from tesela.game2048.judges import Judge, Values
from tesela.kernels.jit import kernel


@overload_method(BaseNamedTuple, "value_moves", strict=False)
def _value_moves(self: Any, layout: Any, ranks: Any, random: Any, values: Any) -> Any:
    """In compiled code, a named tuple's `value_moves` is the method of its class."""
    return self.instance_class.value_moves


@kernel(_nrt=False)
def best_move(
    judge: Judge, layout: Layout, ranks: Ranks, seed: int, random: rng.Stream, values: Values
) -> int:
    """Fill in `values` and return the best direction, or -1 if the game is over."""
    judges.seed_from(ranks, seed, random)
    judge.value_moves(layout, ranks, random, values)
    best = -1
    for direction in range(len(values)):
        if values[direction] > (-np.inf if best < 0 else values[best]):
            best = direction
    return best


@kernel(_nrt=False)
def play(
    judge: Judge,
    layout: Layout,
    seeds: rng.Stream,
    records: NDArray[np.int64],
    boards: Ranks,
    random: rng.Stream,
    values: Values,
    most_moves: int,
    allowance: int,
) -> int:
    """Play a game per seed, but no more than `allowance` moves in all; return the games finished.

    A record is a score, a number of moves and a largest rank. An unfinished game is left in
    its record and in `boards[0]`, and goes on when it comes first in the next call.
    """
    ranks, after = boards[0], boards[1]
    for game in range(len(seeds)):
        seed, record = seeds[game], records[game]
        if record[1] == 0:
            engine.start_turn(random, seed, 0)
            engine.deal(layout, ranks, random)
        while record[1] < most_moves:
            if allowance == 0:
                return game
            allowance -= 1
            direction = best_move(judge, layout, ranks, seed, random, values)
            if direction < 0:
                break
            record[0] += engine.slide(layout, ranks, direction, after)
            record[1] += 1
            engine.copy(after, ranks)
            engine.start_turn(random, seed, record[1])
            engine.spawn(layout, ranks, random)
        for rank in ranks:
            record[2] = max(record[2], rank)
    return len(seeds)
