"""From a board and a few choices to a maze."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tesela import progress, rng
from tesela.errors import InputError, one_of, quoted
from tesela.geometry import Board
from tesela.i18n import _
from tesela.kernels.choice import Compilation, use_compiled
from tesela.maze import limits
from tesela.maze.generators import growth
from tesela.maze.generators.methods import (
    METHODS,
    MazeGenerator,
    finish,
    new_state,
    replay,
)
from tesela.maze.generators.state import GeneratorState
from tesela.maze.model import Maze, per_cell
from tesela.maze.solvers.solving import distances
from tesela.maze.steps import Sides
from tesela.numbers import checked_share

GENERATORS = tuple(METHODS)
ENDS = ("corners", "longest")
_SECONDS_PER_STEP = 2.5e-6  # in plain Python


def generators_for(board: Board) -> tuple[str, ...]:
    """The methods that have a meaning on this board."""
    squares = board.cells == "square"
    return tuple(name for name, method in METHODS.items() if squares or method.any_board)


def generate(
    board: Board,
    method: str | Callable[..., Any] = "backtracker",
    *,
    seed: int | None = None,
    braid: float = 0,
    mask: ArrayLike | None = None,
    ends: str = "corners",
    newest: float = 0,
) -> Maze:
    """A thin-wall maze, with one path between any two cells unless it is braided.

    `braid` is the share of dead ends to turn into loops. `mask` is true for the cells to use.
    `ends` puts the entrance and exit at the first and last cell, or at the ends of the "longest"
    path. `newest` is how often "growing-tree" goes on from its newest cell rather than from any.
    `method` may be a function, which is handed a maze with every wall standing, to carve.

    >>> census(generate(Board(6, 8, cells="hex", surface="klein"), "wilson", seed=1)).passages
    47
    """
    plan = make_plan(board, method, seed, braid, mask, ends, newest)
    made = plan.maze(plan.dug(fast=plan.wants_compiling))
    if callable(method):
        _note_unreached(made)
    return made


def _note_unreached(maze: Maze) -> None:
    reached = int(np.isfinite(distances(maze)).sum())
    if reached < _free_cells(maze):
        message = _("this maze is in pieces: its entrance leads to {0:,} of its {1:,} cells.")
        progress.note(message.format(reached, _free_cells(maze)))


@dataclass(frozen=True)
class GenerationPlan:
    """The choices, checked."""

    ground: Maze  # the board and its mask, with no walls yet
    method: MazeGenerator
    seed: int
    braid: float = 0
    ends: str = "corners"
    newest: float = 0

    @property
    def size(self) -> int:
        return _free_cells(self.ground)

    @property
    def wants_compiling(self) -> bool:
        steps = len(self.ground.board) * self.method.effort
        compiled_part = self.method.steps if self.method.compilable else growth.braid
        compilation = Compilation(f"maze {compiled_part.__name__}", seconds=3)
        return use_compiled(steps * _SECONDS_PER_STEP, compilation)

    def state(self) -> GeneratorState:
        board = self.ground.board
        room = max(self.method.room(board), len(board) if self.braid else 0)
        return new_state(board, self.ground.openings, room, self.seed, self.newest)

    def dug(self, fast: bool) -> Sides:
        state = self.state()
        if self.size > 1:
            finish(self.method.steps, state, fast=fast and self.method.compilable)
        if self.braid:
            finish(growth.braid, state, self.braid, fast=fast)
        return state.dug

    def maze(self, dug: Sides) -> Maze:
        walls = dug ^ np.uint8(2**self.ground.layout.sides - 1)
        walls.flags.writeable = False  # so that the maze need not copy it
        maze = replace(self.ground, walls=walls)
        return _with_longest_path(maze) if self.ends == "longest" else maze


def make_plan(
    board: Board,
    method: str | Callable[..., Any],
    seed: int | None,
    braid: float,
    mask: ArrayLike | None,
    ends: str,
    newest: float,
) -> GenerationPlan:
    if not isinstance(board, Board):
        message = _("found {found}; give a board, as in tesela.Board(20, 30).")
        raise InputError(message.format(found=quoted(board)))
    limits.GENERATED_CELLS.check(len(board))
    name = None if callable(method) else _checked_name(method, board, masked=mask is not None)
    if checked_share(newest, "newest") and name != "growing-tree":
        raise InputError(_("newest is a choice of growing-tree; use that method, or leave it out."))
    braid = checked_share(braid, "braid")
    ends = one_of(ends, ENDS, "ends")
    seed = rng.seed_or_new(seed)
    ground = _ground(board, mask)
    generator = _recorded(method, ground, seed) if callable(method) else METHODS[str(name)]
    return GenerationPlan(ground, generator, seed, braid, ends, float(newest))


def _checked_name(method: str, board: Board, masked: bool) -> str:
    name = one_of(str(method).replace("_", "-"), METHODS, "method")
    if not METHODS[name].any_board and (masked or board.cells != "square"):
        others = ", ".join(other for other, one in METHODS.items() if one.any_board)
        message = _("{method} needs a rectangle of squares, with no mask; choose from {choices}.")
        raise InputError(message.format(method=name, choices=others))
    return name


def _recorded(function: Callable[..., Any], ground: Maze, seed: int) -> MazeGenerator:
    """Run a user's generator, and give a method that takes the same steps."""
    from tesela.maze.generators.own_generator import run_generator
    from tesela.usercode import adopt

    limits.OWN_GENERATED_CELLS.check(len(ground.board))
    recording = run_generator(adopt(function), ground, seed)
    return MazeGenerator(partial(replay, recording), compilable=False)


def _ground(board: Board, mask: ArrayLike | None) -> Maze:
    if mask is None:
        return Maze(board, exits=(len(board) - 1,))
    used = per_cell(board, mask, np.bool_, "mask")
    if not used.any():
        raise InputError(_("the mask leaves no cell; mark the cells that the maze is to use."))
    ground = _within(board, used)
    if np.isinf(board.flatten(distances(ground))[used]).any():
        kept = _largest_piece(ground)
        message = _("the mask is in pieces, so the maze fills the largest: {0:,} of {1:,} cells.")
        progress.note(message.format(int(kept.sum()), int(used.sum())))
        return _within(board, kept)
    return ground


def _within(board: Board, used: NDArray[np.bool_]) -> Maze:
    first, last = int(used.argmax()), len(board) - 1 - int(used[::-1].argmax())
    return Maze(board, blocked=~used, entrance=first, exits=(last,))


def _largest_piece(ground: Maze) -> NDArray[np.bool_]:
    """Kruskal's method ends with a region for each piece, and knows their sizes."""
    plan = GenerationPlan(ground, METHODS["kruskal"], seed=0)
    state = plan.state()
    finish(plan.method.steps, state, fast=plan.wants_compiling)
    root = int(state.work[: len(ground.board)].argmin())
    if state.ways[root]:  # or else every piece is a lone cell
        ground = replace(ground, entrance=root)
    return np.isfinite(ground.board.flatten(distances(ground)))


def _with_longest_path(maze: Maze) -> Maze:
    """In a tree, the cell farthest from any cell is one end of a longest path."""
    maze = replace(maze, entrance=_farthest(maze))
    return replace(maze, exits=(_farthest(maze),))


def _farthest(maze: Maze) -> int:
    steps = maze.board.flatten(distances(maze))
    return int((steps == steps.max(where=np.isfinite(steps), initial=0)).argmax())


class Census(NamedTuple):
    cells: int
    passages: int
    dead_ends: int  # cells with exactly one passage


def census(maze: Maze) -> Census:
    """How many free cells, passages and dead ends a maze has."""
    pieces = np.array_split(maze.openings, len(maze.board) // 2**20 + 1)  # bincount widens them
    kinds = sum(np.bincount(piece, minlength=64) for piece in pieces)
    passages = np.array([sides.bit_count() for sides in range(64)])
    dead_ends = (kinds * (passages == 1)).sum()
    return Census(_free_cells(maze), int((kinds * passages).sum()) // 2, int(dead_ends))


def _free_cells(maze: Maze) -> int:
    return len(maze.board) - (0 if maze.blocked is None else int(np.count_nonzero(maze.blocked)))
