"""Letting a player play: one game to watch, or many on all cores; and reviewing a game."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tesela import progress, rng
from tesela.errors import InputError, quoted
from tesela.game2048 import limits
from tesela.game2048.game import Game
from tesela.game2048.players import Player, as_player, checked_count
from tesela.game2048.position import Position
from tesela.game2048.rules import Rules, as_rules
from tesela.geometry import Board
from tesela.i18n import _
from tesela.kernels import cores

AnyPlayer = Player | str | Callable[[Position], str]
Counts = NDArray[np.int64]

_ENDLESS = 2**62


class Result(NamedTuple):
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
    chooser = as_player(player, game.rules) if isinstance(player, str) else player
    for _move in range(_ENDLESS if steps is None else steps):
        if game.over:
            return
        position = game.position
        direction = (
            chooser(position, game.seed) if isinstance(chooser, Player) else chooser(position)
        )
        if direction is None or not game.move(direction):
            message = _("the player chose {found}, which changes nothing; it may choose {legal}.")
            legal = ", ".join(position.legal_moves)
            raise InputError(message.format(found=quoted(direction), legal=legal))
        yield game


def play_game(
    player: AnyPlayer = "default",
    rules: Rules | Board | None = None,
    *,
    seed: int | None = None,
    steps: int | None = None,
) -> Result:
    """One game, on one core, of `steps` moves at the most."""
    results = _play(player, rules, rng.stream(seed), 1, steps)
    return Result(int(results.scores[0]), int(results.moves[0]), int(results.largest[0]))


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
    limits.GAMES.check(checked_count(games, _("games")))
    return _play(player, rules, game_seeds(seed, games), cores(jobs), steps)


def game_seeds(seed: int | None, games: int) -> rng.Stream:
    return rng.words(rng.stream(rng.mix(rng.seed_or_new(seed))), games)


def _play(
    player: AnyPlayer, rules: Rules | Board | None, seeds: rng.Stream, jobs: int, steps: int | None
) -> Results:
    rules = player.rules if isinstance(player, Player) and rules is None else as_rules(rules)
    most_moves = _ENDLESS if steps is None else min(checked_count(steps, _("moves")), _ENDLESS)
    records = np.zeros((len(seeds), 3), np.int64)
    if isinstance(player, Player | str):
        player = as_player(player, rules)
        player.check_rules(rules)
        _Match(player, seeds, records, most_moves).run(min(jobs, len(seeds)))
    else:
        for number, seed in enumerate(seeds):
            game = Game(rules, seed=seed)
            for _game in play_on(game, player, most_moves):
                progress.report(_("playing"), number, len(seeds))
            records[number] = game.score, len(game.turns) - 1, game.position.ranks.max()
    return Results(seeds, records[:, 0], records[:, 1], 1 << records[:, 2])


class _Match:
    """Threads take batches of games, and play them in slices short enough to be stopped."""

    def __init__(self, player: Player, seeds: rng.Stream, records: Counts, most_moves: int) -> None:
        self.player, self.seeds, self.records, self.most_moves = player, seeds, records, most_moves
        self.batch = len(seeds) // 500 + 1
        self.starts, self.finished = iter(range(0, len(seeds), self.batch)), 0
        self.lock, self.stopped = threading.Lock(), False

    def run(self, jobs: int) -> None:
        self._slicer()(slice(0), 0)  # compiles here, where the listener can say so
        with ThreadPoolExecutor(jobs) as pool:
            try:
                workers = [pool.submit(self._work) for _job in range(jobs)]
                while wait(workers, timeout=0.1).not_done:
                    progress.report(_("playing"), self.finished, len(self.seeds))
            finally:
                self.stopped = True
        for worker in workers:
            worker.result()

    def _slicer(self) -> Callable[[slice, int], int]:
        from tesela.game2048 import arena

        rules, judge = self.player.rules, self.player.judge
        boards = np.zeros((2, len(rules.board)), np.uint8)
        scratch = boards, rng.stream(0), np.zeros(len(rules.directions)), self.most_moves
        return lambda games, allowance: arena.play(
            judge, rules.layout, self.seeds[games], self.records[games], *scratch, allowance
        )

    def _work(self) -> None:
        play, allowance = self._slicer(), 1
        for start in self.starts:
            end = min(start + self.batch, len(self.seeds))
            while start < end:
                if self.stopped:
                    return
                began = time.perf_counter()
                finished = play(slice(start, end), allowance)
                if (start := start + finished) < end:
                    growth = 0.05 / max(time.perf_counter() - began, 0.05 / 4)
                    allowance = max(1, int(allowance * growth))
                with self.lock:
                    self.finished += finished


class Verdict(NamedTuple):
    number: int  # of the move, from 0
    position: Position  # before it
    played: str
    best: str
    loss: float  # how much less the player expects from the move played


def review(game: Game, player: Player | str = "default") -> list[Verdict]:
    """A verdict on each move of a game, those that lost the most first."""
    critic, verdicts = as_player(player, game.rules), []
    for number, (turn, played) in enumerate(zip(game.turns, game.moves, strict=False)):
        progress.report(_("reviewing"), number, len(game.turns) - 1)
        best, values = critic.hint(turn.position)
        loss = (values[best or played] or 0) - (values[played] or 0)
        verdicts.append(
            Verdict(number, turn.position, played, best if best and loss else played, loss)
        )
    return sorted(verdicts, key=lambda verdict: -verdict.loss)
