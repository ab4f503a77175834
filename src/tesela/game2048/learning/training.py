"""Training a network: threads, progress, the learning curve and checkpoints."""

import math
import time
import zipfile
from array import array
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tesela import files, progress, rng
from tesela.errors import FileError, InputError, one_of
from tesela.game2048 import limits
from tesela.game2048.formats import weights
from tesela.game2048.learning import learning
from tesela.game2048.learning.learning import Trajectory, UpdateRule
from tesela.game2048.network import Network
from tesela.game2048.rules import Rules, as_rules
from tesela.geometry import Board
from tesela.i18n import _
from tesela.kernels import aligned, compiled, cores
from tesela.kernels.choice import Compilation, use_compiled
from tesela.numbers import checked_count, checked_share

RATES = {"tc": 1.0, "td": 0.1}  # each method, with its usual learning rate
RECENT = 1000  # the games that `mean_score` covers
CHECKPOINT_SECONDS = 5.0  # at the least; a large network is saved less often
_PLAIN_SECONDS_PER_GAME = 0.5
_MOST_BITBOARD_SHAPES = 16  # their readings are compiled in, and more would take long to compile

Learner = Callable[[rng.Stream, NDArray[np.int64]], int]


class Training:
    """A network and its training so far. `network` is a size, or a network to copy and improve."""

    def __init__(
        self,
        rules: Rules | Board | None = None,
        network: str | Network = "medium",
        *,
        method: str = "tc",
        rate: float | None = None,
        decay: float = 0.5,
        seed: int | None = None,
    ) -> None:
        self.method = one_of(method, RATES, "method")
        self.rate = RATES[self.method] if rate is None else checked_share(rate, "rate")
        self.decay, self.seed = checked_share(decay, "decay"), rng.seed_or_new(seed)
        self.network = _fresh(rules, network)
        coherent = len(self.network.weights) if self.method == "tc" else 0
        self._coherence = np.zeros((coherent, 2), np.float32)
        self._scores = array("q")
        self.moves = 0
        self.seconds = 0.0  # of work by each thread

    @property
    def games(self) -> int:
        return len(self._scores)

    @property
    def mean_score(self) -> float | None:
        """Of the last thousand games."""
        return float(np.mean(self._scores[-RECENT:])) if self._scores else None

    def curve(self, points: int = 200) -> tuple[list[int], list[float]]:
        """The learning curve: numbers of games, and the mean score since the one before."""
        count = max(1, min(int(points), self.games // 10))
        parts = np.array_split(np.array(self._scores), count)
        games = np.cumsum([len(part) for part in parts]).tolist()
        return (games, [float(part.mean()) for part in parts]) if self.games else ([], [])

    def run(
        self,
        games: int | None = None,
        *,
        minutes: float | None = None,
        jobs: int | None = None,
        checkpoint: files.PathLike | None = None,
    ) -> None:
        """Learn until `games` have been played in all, or each core has worked for `minutes`.

        Threads share the weights without locks, so only one job repeats a seed exactly.
        """
        goal, seconds = _goals(games, minutes)
        threads = cores(jobs)
        plain_seconds = (goal - self.games) * _PLAIN_SECONDS_PER_GAME
        compiles = use_compiled(plain_seconds, Compilation("2048 training", seconds=4))
        learners = [self._learner(compiles) for _job in range(threads if compiles else 1)]
        interval = CHECKPOINT_SECONDS if checkpoint else math.inf
        while self._share_done(goal, seconds) < 1:
            due = time.monotonic() + interval
            with self._weights_in_order(compiles):
                self._learn_until(due, goal, seconds, learners)
            if checkpoint and (began := time.monotonic()) >= due:
                self.save_checkpoint(checkpoint)
                interval = max(CHECKPOINT_SECONDS, 40 * (time.monotonic() - began))

    def _learn_until(self, due: float, goal: int, seconds: float, learners: list[Learner]) -> None:
        """In batches of about a fifth of a second, until the work is done or the time is due."""
        batch = len(learners)
        with ThreadPoolExecutor(len(learners)) as pool:
            while True:
                began = time.monotonic()
                self._learn(min(batch, goal - self.games), learners, pool)
                ended = time.monotonic()
                share = self._share_done(goal, seconds)
                self._report(share)
                if share == 1 or ended >= due:
                    return
                growth = 0.2 / max(ended - began, 0.05)
                batch = max(len(learners), int(batch * growth))

    def _share_done(self, goal: int, seconds: float) -> float:
        if self.games >= goal or self.seconds >= seconds:
            return 1
        return max(self.games / goal, self.seconds / seconds)

    def _report(self, share: float) -> None:
        task = _("training, mean score {score:,.0f}").format(score=self.mean_score)
        progress.report(task, int(1000 * share), 1000)

    def _weights_in_order(self, compiles: bool) -> AbstractContextManager[None]:
        """A block in which the weights are in the order that the learners expect."""
        if not (compiles and _suits_bitboard(self.network)):
            return nullcontext()
        from tesela.game2048.learning.compiled.regrouping import regrouped

        return regrouped(self.network, self._coherence)

    def _learn(self, games: int, learners: list[Learner], pool: ThreadPoolExecutor) -> None:
        numbers = range(self.games, self.games + games)
        seeds = np.array([rng.derive(self.seed, number) for number in numbers], np.uint64)
        scores = np.zeros(games, np.int64)
        jobs = len(learners)
        began = time.process_time()

        def share(job: int) -> int:
            """Games are dealt in turn, so that the curve lists them about as they were played."""
            own = np.zeros_like(scores[job::jobs])
            moves = learners[job](seeds[job::jobs].copy(), own)
            scores[job::jobs] = own
            return moves

        self.moves += sum(pool.map(share, range(jobs))) if jobs > 1 else share(0)
        self.seconds += (time.process_time() - began) / jobs
        self._scores.extend(scores.tolist())

    def _learner(self, compiles: bool) -> Learner:
        """What one thread calls, compiled here so that no thread's time goes on compiling."""
        network, rules = self.network, self.network.rules
        rate = self.rate / len(network.readings.cells)
        update = UpdateRule(np.float32(rate), np.float32(self.decay), self._coherence)
        if compiles and _suits_bitboard(network):
            learn = _bitboard_learner(network, update)
        else:
            afterstates = np.zeros((learning.LONGEST_GAME, len(rules.board)), np.uint8)
            trajectory = _trajectory(rules, afterstates)
            function = compiled(learning.learn) if compiles else learning.learn
            learn = partial(function, rules.layout, network.readings, update, trajectory)
        learn(np.zeros(0, np.uint64), np.zeros(0, np.int64))
        return learn

    def save(self, path: files.PathLike, *, rounding: float | None = None) -> None:
        """Save the network. Weights rounded to a power of two, such as 16, take far less room."""
        network = self.network
        if rounding:
            network = Network(network.rules, network.shapes)
            network.weights[:] = np.rint(self.network.weights / rounding) * rounding
        account = {"games": self.games, "moves": self.moves, "mean_score": self.mean_score}
        weights.save_network(network, path, {**self._settings(), "seed": self.seed, **account})

    def save_checkpoint(self, path: files.PathLike) -> None:
        """Save all that `resume` needs to go on as if nothing had happened."""
        coherent = self.method == "tc"
        used = self.network.weights != 0
        if coherent:
            used |= self._coherence[:, 1] != 0
        extras = {
            "coherence": self._coherence[np.flatnonzero(used) if coherent else []].astype("<f4"),
            "scores": np.array(self._scores, "<i8"),
        }
        counts = {"seed": self.seed, "games": self.games, "moves": self.moves}
        state = {**self._settings(), **counts, "seconds": self.seconds}
        members = {name: numbers.tobytes() for name, numbers in extras.items()}
        weights.write_archive(path, self.network, used, state, members, zipfile.ZIP_STORED)

    def resume(self, path: files.PathLike) -> None:
        """Take up a checkpoint of this same training, seed included."""
        with weights.opened(path) as archive:
            network, used, state = weights.read_archive(archive)
            ours = self.network.rules, self.network.shapes, self._settings()
            if (network.rules, network.shapes, {key: state[key] for key in ours[2]}) != ours:
                message = _(
                    "this checkpoint is of a training with other settings; "
                    "repeat them, or delete it to start again."
                )
                raise FileError(message)
            limits.GAMES.check(checked_count(state["games"], "games", 0))
            scores = weights.member(archive, "scores", "<i8", state["games"])
            seed, moves = rng.seed_or_new(state["seed"]), checked_count(state["moves"], "moves", 0)
            seconds = weights.sound(np.array([state["seconds"]], float)).item()
            if self.method == "tc":
                sums = weights.member(archive, "coherence", "<f4", 2 * int(used.sum()))
                self._coherence[np.flatnonzero(used)] = weights.sound(sums).reshape(-1, 2)
        self.network, self._scores = network, array("q", scores.tolist())
        self.seed, self.moves, self.seconds = seed, moves, seconds

    def _settings(self) -> dict[str, Any]:
        return {"method": self.method, "rate": self.rate, "decay": self.decay}


def train(
    rules: Rules | Board | None = None,
    games: int | None = None,
    *,
    network: str | Network = "medium",
    method: str = "tc",
    rate: float | None = None,
    decay: float = 0.5,
    minutes: float | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    checkpoint: files.PathLike | None = None,
) -> Training:
    """Train a network, going on from `checkpoint` if that file exists, and keeping it fresh."""
    training = Training(rules, network, method=method, rate=rate, decay=decay, seed=seed)
    if checkpoint and Path(checkpoint).exists():
        training.resume(checkpoint)
        message = _("going on from {file}, after {games:,} games with the seed {seed}.")
        progress.note(message.format(file=checkpoint, games=training.games, seed=training.seed))
    training.run(games, minutes=minutes, jobs=jobs, checkpoint=checkpoint)
    return training


def _suits_bitboard(network: Network) -> bool:
    return network.rules.is_classic and len(network.shapes) <= _MOST_BITBOARD_SHAPES


def _bitboard_learner(network: Network, update: UpdateRule) -> Learner:
    from tesela.game2048.compiled import bitboard
    from tesela.game2048.learning.compiled import bitboard_learning, regrouping

    learn = bitboard_learning.learner_for(regrouping.spelled(network.readings))
    # Four rows are used. The rest keep two threads from sharing a cache line.
    entries = aligned(8, len(network.readings.cells) // 2).view(np.uint32)
    trajectory = _trajectory(network.rules, np.zeros(learning.LONGEST_GAME, np.uint64))
    tables = bitboard.row_table(), network.rules.four_chance, network.weights, entries
    return partial(learn, *tables, update, trajectory)


def _trajectory(rules: Rules, afterstates: NDArray[Any]) -> Trajectory:
    gains = np.zeros(len(afterstates), np.float32)
    ranks = np.zeros(len(rules.board), np.uint8)
    random = np.zeros(32, np.uint64)  # long, so that no two threads share a cache line
    return Trajectory(afterstates, gains, ranks, random)


def _fresh(rules: Rules | Board | None, network: str | Network) -> Network:
    if not isinstance(network, Network):
        return Network(rules, network)
    rules = network.rules if rules is None else as_rules(rules)
    network.check_board(rules)
    copy = Network(rules, network.shapes)
    copy.weights[:] = network.weights
    return copy


def _goals(games: int | None, minutes: float | None) -> tuple[int, float]:
    if (games is None and minutes is None) or not (minutes or 0) >= 0:
        raise InputError(_("say how long to train: a number of games, or of minutes."))
    goal = limits.GAMES.most if games is None else checked_count(games, "games", 0)
    limits.GAMES.check(goal)
    seconds = math.inf if minutes is None else 60 * float(minutes)
    return goal, seconds
