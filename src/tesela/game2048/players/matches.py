"""Letting a player play: one game to watch, or many on all cores."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tesela import progress, rng
from tesela.game2048 import limits
from tesela.game2048.evaluation import new_workspace
from tesela.game2048.game import Game
from tesela.game2048.players.player import AnyPlayer, Player, as_player
from tesela.game2048.players.strategy import BuiltInStrategy
from tesela.game2048.rules import Rules, as_rules
from tesela.geometry import Board
from tesela.i18n import _
from tesela.kernels import cores
from tesela.numbers import checked_count

Counts = NDArray[np.int64]

_ENDLESS = 2**62


class GameResult(NamedTuple):
    score: int
    moves: int
    largest: int


@dataclass(frozen=True, eq=False)
class Results:
    """An entry for each game. `Game(rules, seed=seeds[i])` gets the tiles that game i got."""

    seeds: rng.Stream
    scores: Counts
    moves: Counts
    largest: Counts

    @property
    def mean_score(self) -> float:
        return float(self.scores.mean())

    @property
    def standard_error(self) -> float | None:
        """Of the mean score; None for a single game."""
        games = len(self.scores)
        return float(self.scores.std(ddof=1) / math.sqrt(games)) if games > 1 else None

    @property
    def mean_moves(self) -> float:
        return float(self.moves.mean())

    @property
    def reached(self) -> dict[int, float]:
        """For each tile, the share of games that made it or a larger one."""
        tiles = [1 << rank for rank in range(1, int(self.largest.max()).bit_length())]
        return {tile: float((self.largest >= tile).mean()) for tile in tiles}


def play_on(game: Game, player: AnyPlayer = "default", steps: int | None = None) -> Iterator[Game]:
    """Let a player go on with a game, which is yielded after each move."""
    chooser = as_player(player, game.rules)
    for _move in range(_most_moves(steps)):
        direction = chooser(game.position, game.seed)
        if direction is None:
            return
        game.move(direction)
        yield game


def play_game(
    player: AnyPlayer = "default",
    rules: Rules | Board | None = None,
    *,
    seed: int | None = None,
    steps: int | None = None,
) -> GameResult:
    """One game, on one core, of `steps` moves at the most."""
    results = _play(player, rules, rng.stream(seed), 1, steps)
    return GameResult(int(results.scores[0]), int(results.moves[0]), int(results.largest[0]))


def play_games(
    player: AnyPlayer = "default",
    games: int = 100,
    rules: Rules | Board | None = None,
    *,
    seed: int | None = None,
    jobs: int | None = None,
    steps: int | None = None,
) -> Results:
    """Many games. A seed gives the same results with any number of jobs.

    >>> play_games(lambda position: position.legal_moves[0], 3, Board(2), seed=1).reached[4]
    1.0
    """
    games = checked_count(games, "games")
    limits.GAMES.check(games)
    return _play(player, rules, game_seeds(seed, games), cores(jobs), steps)


def game_seeds(seed: int | None, games: int) -> rng.Stream:
    stirred = rng.mix(rng.seed_or_new(seed))
    return rng.words(rng.stream(stirred), games)


def _most_moves(steps: int | None) -> int:
    return _ENDLESS if steps is None else min(checked_count(steps, "steps", 0), _ENDLESS)


def _play(
    chosen: AnyPlayer, rules: Rules | Board | None, seeds: rng.Stream, jobs: int, steps: int | None
) -> Results:
    rules = chosen.rules if isinstance(chosen, Player) and rules is None else as_rules(rules)
    player = as_player(chosen, rules)
    player.check_rules(rules)
    most_moves = _most_moves(steps)
    records = np.zeros((len(seeds), 3), np.int64)  # score, moves and largest rank
    strategy = player.strategy
    if isinstance(strategy, BuiltInStrategy) and _compiles(strategy, len(seeds), most_moves):
        _play_in_threads(strategy, seeds, records, most_moves, min(jobs, len(seeds)))
    else:
        _play_one_by_one(player, seeds, records, most_moves)
    scores, moves, top_ranks = records.T
    return Results(seeds, scores, moves, 1 << top_ranks)


def _compiles(strategy: BuiltInStrategy, games: int, most_moves: int) -> bool:
    likely_length = round(strategy.relative_length * _usual_length(strategy.rules))
    return strategy.compiles_for(games * min(most_moves, likely_length))


def _usual_length(rules: Rules) -> int:
    """The moves in a game, very roughly: 16 on 2x3, and 1,024 on 4x4."""
    cells = min(len(rules.free_cells), 60)
    return 1 << (2 * cells // 3)


def _play_one_by_one(player: Player, seeds: rng.Stream, records: Counts, most_moves: int) -> None:
    task = _("playing")
    for number, seed in enumerate(seeds):
        game = Game(player.rules, seed=seed)
        with progress.stage(task, number, len(seeds)):
            for _game in play_on(game, player, most_moves):
                progress.report(task, number, len(seeds))
        records[number] = game.score, len(game.moves), game.position.cell_ranks.max()


def _play_in_threads(
    strategy: BuiltInStrategy, seeds: rng.Stream, records: Counts, most_moves: int, jobs: int
) -> None:
    """Each thread takes the next batch of games until none is left."""
    from tesela.game2048.players.compiled import games

    layout = strategy.rules.layout
    halt = np.zeros(1, np.uint8)
    tallies = np.zeros((jobs, 16), np.int64)  # wide, so that no two share a cache line
    size = len(seeds) // 500 + 1
    batches = iter([slice(start, start + size) for start in range(0, len(seeds), size)])

    def play(job: int, batches: Iterable[slice] = batches) -> None:
        boards = np.zeros((2, len(strategy.rules.board)), np.uint8)
        work = new_workspace(layout, halt)
        setting = strategy.evaluator, layout, work, boards, most_moves, tallies[job]
        for batch in batches:
            games.play(*setting, seeds[batch], records[batch])

    def report() -> None:
        played, moves = tallies.sum(axis=0)[[games.GAMES, games.MOVES]].tolist()
        progress.report(_("playing, {moves:,} moves").format(moves=moves), played, len(seeds))

    play(0, [slice(0)])  # compiles here, where the listener can say so
    games.in_threads(play, jobs, halt, report)
