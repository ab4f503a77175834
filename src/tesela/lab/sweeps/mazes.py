"""Maze generators against solvers: in each trial, every solver gets the same maze."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import ClassVar

from tesela import maze
from tesela.errors import InputError, one_of
from tesela.geometry import Board
from tesela.i18n import _
from tesela.lab import limits
from tesela.lab.sweeps.study import Row, board_name, kept, seed_for
from tesela.maze.generators.making import generators_for
from tesela.maze.limits import GENERATED_CELLS
from tesela.numbers import checked_count, checked_share


@dataclass(frozen=True)
class MazeStudy:
    """No generators, or no solvers, means all. A generator skips the boards it does not suit."""

    boards: Sequence[Board] = (Board(10), Board(20))
    generators: Sequence[str] = ()
    solvers: Sequence[str] = ()
    trials: int = 5
    braid: float = 0  # the share of dead ends that become loops
    steps: int | None = None  # a solver that visits more cells than this has not found the way

    columns: ClassVar[tuple[str, ...]] = (
        *("generator", "solver", "board", "cells", "braid", "trial", "maze_seed"),
        *("dead_ends", "shortest", "found", "steps", "visited"),
    )
    version: ClassVar[int] = 1

    def __post_init__(self) -> None:
        checked_count(len(self.boards), "boards")
        checked_count(self.trials, "trials")
        checked_share(self.braid, "braid")
        GENERATED_CELLS.check(max(map(len, self.boards)))
        limits.ROWS.check(self.trials * len(self.kinds) * len(self.methods))

    @cached_property
    def methods(self) -> list[str]:
        return [one_of(name, maze.SOLVERS, "solver") for name in self.solvers or maze.SOLVERS]

    @cached_property
    def kinds(self) -> list[tuple[Board, str]]:
        """Each board with each generator that works on it."""
        names = [one_of(name, maze.GENERATORS, "generator") for name in self.generators]
        kinds = [
            (board, name)
            for board in self.boards
            for name in names or maze.GENERATORS
            if name in generators_for(board)
        ]
        if idle := set(names) - {name for _board, name in kinds}:
            message = _("{0} needs square cells; add such a board, or leave it out.")
            raise InputError(message.format(min(idle)))
        return kinds

    @property
    def settings(self) -> object:
        return self.kinds, self.methods, int(self.trials), float(self.braid), self.steps

    def __len__(self) -> int:
        return self.trials * len(self.kinds) * len(self.methods)

    @property
    def batch(self) -> int:
        """Whole mazes, so that none is generated twice."""
        return len(self.methods) * max(1, 2000 // max(map(len, self.boards)))

    def rows(self, jobs: Sequence[int], seed: int) -> Iterator[Row]:
        for number, group in groupby(jobs, lambda job: job // len(self.methods)):
            trial, kind = divmod(number, len(self.kinds))
            board, generator = self.kinds[kind]
            maze_seed = seed_for(seed, board_name(board), generator, trial)
            made = maze.generate(kept(board), generator, seed=maze_seed, braid=self.braid)
            which = board_name(board), len(board), self.braid, trial + 1, maze_seed
            facts = maze.census(made).dead_ends, maze.solve(made).steps
            for job in group:
                solver = self.methods[job % len(self.methods)]
                solution = maze.solve(made, method=solver)
                found = solution.found and (self.steps is None or solution.visited <= self.steps)
                effort = int(found), solution.steps if found else None, solution.visited
                yield generator, solver, *which, *facts, *effort
