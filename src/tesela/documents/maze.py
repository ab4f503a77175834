"""A maze being worked on. Its moves are the cells that the user has walked to."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np

from tesela import maze as mazes
from tesela.documents.states import Fields, Parts, State
from tesela.errors import one_of
from tesela.geometry import Board
from tesela.maze import Maze
from tesela.maze.formats import parse, to_bytes
from tesela.scene import Animation


class MazeRecipe(NamedTuple):
    """All that it takes to make a maze again."""

    board: Board
    generator: str
    blocks: bool
    loops: float  # the dead ends that are opened, per cent
    seed: int
    blank: bool

    def made(self) -> Maze:
        if self.blank:
            return _blank(self.board, self.blocks)
        maze = mazes.generate(self._dug, self.generator, **self._choices)
        if not self.blocks:
            return maze
        return mazes.from_array(mazes.to_array(maze), surface=self.board.surface)

    def making(self) -> Animation:
        return mazes.animate_generation(self._dug, self.generator, **self._choices)

    def to_json(self) -> Fields:
        return {**self._asdict(), "board": self.board.to_json(), "seed": str(self.seed)}

    @staticmethod
    def from_json(fields: Fields) -> "MazeRecipe":
        return MazeRecipe(
            Board.from_json(fields["board"]),
            one_of(fields["generator"], mazes.GENERATORS, "generator"),
            bool(fields["blocks"]),
            float(fields["loops"]),
            int(fields["seed"]),
            bool(fields["blank"]),
        )

    @property
    def _choices(self) -> dict[str, Any]:
        ends = "longest" if self.board.maps else "corners"  # seams bring the corners together
        return {"seed": self.seed, "braid": self.loops / 100, "ends": ends}

    @property
    def _dug(self) -> Board:
        """The board that the generator works on. In blocks, every other row and column is wall."""
        if not self.blocks:
            return self.board
        rows, cols = (max(1, side // 2) for side in self.board.size)
        return Board(rows, cols, cells=self.board.cells, surface=self.board.surface)


def _blank(board: Board, blocks: bool) -> Maze:
    nothing, exits = np.zeros(len(board), np.uint8), (len(board) - 1,)
    if blocks:
        return Maze(board, blocked=nothing.astype(bool), exits=exits)
    return Maze(board, walls=nothing, exits=exits)


@dataclass(frozen=True, eq=False)
class MazeState(State):
    GAME = "maze"

    maze: Maze
    recipe: MazeRecipe
    own: bool = False  # whether the recipe would no longer give it
    name: str = ""  # of the file that it came from

    @property
    def walk(self) -> list[int]:
        return [self.maze.entrance, *self.moves[: self.made]]

    @property
    def is_work(self) -> bool:
        return self.own or self.made > 0

    def edited(self, maze: Maze) -> Self:
        """Other walls or ends, with the walker back at the entrance."""
        return replace(self.unwalked(), maze=maze, own=True)

    def unwalked(self) -> Self:
        return replace(self, moves=(), made=0, inherited=0)

    def summary(self) -> Fields:
        return {
            "name": self.name[:80],
            "own": self.own or self.recipe.blank,
            "seed": str(self.recipe.seed),
            "board": self.maze.board.to_json(),
            "steps": self.made,
        }

    def encode(self, parts: Parts) -> Fields:
        return {
            "maze": parts.put(lambda: to_bytes(self.maze), self.maze),
            "walk": parts.put(lambda: np.array(self.moves, "<u4").tobytes()),
            "recipe": self.recipe.to_json(),
            "own": self.own,
            "name": self.name,
        }

    @classmethod
    def decode(cls, fields: Fields, parts: Parts) -> Self:
        maze = parts.get(fields["maze"], parse)
        walk = parts.get(fields["walk"], lambda data: np.frombuffer(data, "<u4").tolist())
        recipe = MazeRecipe.from_json(fields["recipe"])
        return cls(maze, recipe, bool(fields["own"]), str(fields["name"]), moves=tuple(walk))
