"""Running a pattern."""

import os
from collections.abc import Iterator
from dataclasses import replace
from typing import overload

import numpy as np
from numpy.typing import ArrayLike

from tesela import progress
from tesela.geometry import Board
from tesela.life import limits
from tesela.life.engines.choice import choose_engine, start_engine
from tesela.life.formats import PatternLike, as_pattern, load
from tesela.life.pattern import Pattern
from tesela.life.rules import RuleLike, as_rule
from tesela.life.rules.symmetry import note_seams
from tesela.life.storage.grid import States
from tesela.numbers import checked_count

_LONG_RUN = 2**14  # generations; only a longer run looks for a cycle to skip
_REVIEW = 128  # generations between looks at whether the engine still suits
_STRIDE = 1680  # generations between looks for a cycle: a multiple of the commonest periods


class Simulation:
    """A pattern in an engine that stays warm, for those who advance it many times.

    `expect` is how many generations will be asked for in all, to choose the engine by.
    """

    def __init__(
        self,
        pattern: PatternLike,
        expect: int | None = None,
        *,
        engine: str | None = None,
        jobs: int | None = None,
        memory: int | None = None,
    ) -> None:
        pattern = as_pattern(pattern)
        if pattern.board is not None:
            note_seams(pattern.rule, pattern.board)
        self._jobs, self._memory = jobs, memory
        self._expect = 0 if expect is None else _checked(expect)
        self._may_switch = engine is None and (pattern.board is None or expect is None)
        self._begin(pattern, engine or choose_engine(pattern, self._expect))
        self._review_at = 0 if expect is None else _REVIEW

    def _begin(self, pattern: Pattern, engine: str) -> None:
        steps = max(self._expect, 0)
        self._running = start_engine(engine, pattern, steps, self._jobs, self._memory)
        self._start = pattern
        self._steps = 0
        self.engine = engine

    @property
    def generation(self) -> int:
        return self._start.generation + self._steps

    @property
    def population(self) -> int | None:
        if self._start.rule.liveness:
            return self.pattern().population
        return None if self._background else self._running.population

    @property
    def _background(self) -> int:
        start = self._start
        if start.board is not None:
            return 0
        return start.rule.background_after(start.background, self._steps)

    def pattern(self) -> Pattern:
        region = self._running.grid()
        return replace(
            self._start, region=region, generation=self.generation, background=self._background
        )

    def advance(self, steps: int = 1) -> None:
        left = _checked(steps)
        if left > _LONG_RUN:
            self._review(left)
            if self.engine != "hashlife":
                left = self._skip_cycles(left)
        self._advance(left)

    def _advance(self, steps: int) -> None:
        done = 0
        while done < steps:
            if self._steps >= self._review_at:
                self._review(steps - done)
            stretch = steps - done
            if self._may_switch:
                stretch = min(stretch, self._review_at - self._steps)
            with progress.within(done, steps):
                self._running.advance(stretch)
            done += stretch
            self._steps += stretch
            self._expect -= stretch

    def _review(self, steps: int) -> None:
        """A pattern can outgrow its engine. HashLife, which has a memo to lose, is kept."""
        if self._may_switch and self.engine != "hashlife":
            pattern = self.pattern()
            expected = max(steps, self._expect, _REVIEW)
            best = choose_engine(pattern, expected, warm=self.engine != "plain")
            if best != self.engine:
                self._begin(pattern, best)
        on_board = self._start.board is not None
        if self.engine == "hashlife" or (on_board and self.engine == "packed"):
            self._may_switch = False
        self._review_at = self._steps + _REVIEW

    def _skip_cycles(self, steps: int) -> int:
        """Brent's method, in strides. Gives the steps that are left once whole cycles are cut."""
        left = steps
        saved = self.pattern()
        since_saved, next_save = 0, _STRIDE
        while left > _STRIDE:
            with progress.within(steps - left, steps):
                self._advance(_STRIDE)
            left -= _STRIDE
            since_saved += _STRIDE
            current = self.pattern()
            if current == saved:
                remainder = left % since_saved
                self._steps += left - remainder
                return remainder
            if since_saved == next_save:
                saved = current
                since_saved, next_save = 0, 2 * next_save
        return left


@overload
def run(  # type: ignore[overload-overlap]  # a name is array-like too
    pattern: PatternLike,
    steps: int = 1,
    *,
    rule: RuleLike | None = None,
    board: Board | None = None,
    engine: str | None = None,
    jobs: int | None = None,
    memory: int | None = None,
) -> Pattern: ...


@overload
def run(
    pattern: ArrayLike,
    steps: int = 1,
    *,
    rule: RuleLike | None = None,
    board: Board | None = None,
    engine: str | None = None,
    jobs: int | None = None,
    memory: int | None = None,
) -> States: ...


def run(
    pattern: PatternLike | ArrayLike,
    steps: int = 1,
    *,
    rule: RuleLike | None = None,
    board: Board | None = None,
    engine: str | None = None,
    jobs: int | None = None,
    memory: int | None = None,
) -> Pattern | States:
    """The pattern, `steps` generations later. An array gives an array, and is its own board.

    `engine` is "plain", "packed" or "hashlife"; `memory` is HashLife's, in megabytes.

    >>> run([[0, 0, 0], [1, 1, 1], [0, 0, 0]]).tolist()
    [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
    """
    if isinstance(pattern, str | os.PathLike):
        pattern = load(pattern, rule=rule, board=board)
    elif isinstance(pattern, Pattern):
        if rule is not None:
            pattern = pattern.with_rule(rule if board is None else as_rule(rule, board.cells))
        if board is not None:
            pattern = pattern.placed(board)
    else:
        start = _on_board(pattern, rule, board)
        return run(start, steps, engine=engine, jobs=jobs, memory=memory).array()
    if _checked(steps) == 0:
        return pattern
    simulation = Simulation(pattern, steps, engine=engine, jobs=jobs, memory=memory)
    simulation.advance(steps)
    return simulation.pattern()


def _on_board(array: ArrayLike, rule: RuleLike | None, board: Board | None) -> Pattern:
    if board is None:
        rule = Pattern.of(array, rule).rule  # this refuses what has no shape
        board = Board(*np.shape(array), cells=rule.cells)
    return Pattern.of(array, rule, board)


def populations(
    pattern: PatternLike,
    steps: int,
    every: int = 1,
    *,
    engine: str | None = None,
    jobs: int | None = None,
    memory: int | None = None,
) -> list[tuple[int, int | None]]:
    """(generation, population), at the start, after every so many steps, and at the end."""
    limits.CURVE_POINTS.check(count_samples(steps, every))
    simulation = Simulation(pattern, steps, engine=engine, jobs=jobs, memory=memory)
    return [(at.generation, at.population) for at in samples(simulation, steps, every)]


def count_samples(steps: int, every: int) -> int:
    steps, every = _checked(steps), checked_count(every, "every")
    stretches = (steps + every - 1) // every
    return stretches + 1


def samples(simulation: Simulation, steps: int | None, every: int) -> Iterator[Simulation]:
    """The simulation at its start, and after each stretch. With `steps` None, it never ends."""
    steps = None if steps is None else _checked(steps)
    every = checked_count(every, "every")
    done = 0
    yield simulation
    while steps is None or done < steps:
        stretch = every if steps is None else min(every, steps - done)
        with progress.within(done, steps):
            simulation.advance(stretch)
        done += stretch
        yield simulation


def _checked(steps: int) -> int:
    return checked_count(steps, "steps", 0)
