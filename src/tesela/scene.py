"""What to draw, as plain data. The games make scenes; every display draws them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tesela.geometry import Board
from tesela.notebook import ShowsItself

Inks = NDArray[np.uint8]
# What parts one cell from the next: a faint line, nothing, a gap, or a line even in plain text.
Style = Literal["grid", "solid", "tiles", "outline"]


class Ink(IntEnum):
    """What a cell means. The palette gives each meaning a colour, and a character for text."""

    EMPTY = 0
    LIVE = 1
    WALL = 2  # and 2048's stones
    ENTRANCE = 3
    EXIT = 4
    PATH = 5
    VISITED = 6
    FRONTIER = 7  # waiting its turn
    CURRENT = 8  # where the algorithm, or the player, is
    DISCARDED = 9  # tried and given up
    MARK = 10  # pointed at
    ABSENT = 11  # masked out: drawn as the paper
    SHADE = 32  # the first of `SHADES`, faint to strong
    TILE = 64  # the first of `TILES`, by rank
    STATE = 112  # the first of `STATES`, for an automaton's states from 1 on


SHADES, TILES, STATES = 32, 20, 144


def shades(fractions: ArrayLike) -> Inks:
    """Inks for amounts from 0 to 1: a density, a distance, a cost, a state's age."""
    return (Ink.SHADE + np.rint(np.clip(fractions, 0, 1) * (SHADES - 1))).astype(np.uint8)


def tiles(ranks: ArrayLike) -> Inks:
    """Inks for 2048's tiles; rank 0 is an empty cell."""
    rank = np.asarray(ranks)
    return np.where(rank > 0, Ink.TILE + np.minimum(rank, TILES) - 1, Ink.EMPTY).astype(np.uint8)


class Line(NamedTuple):
    """A stroke through the centres of adjacent cells. It breaks where it crosses a seam."""

    cells: ArrayLike
    ink: Ink = Ink.PATH


class TreeDiagram(NamedTuple):
    """A tree drawn beside the board. Nodes are in preorder, and the root's parent is -1."""

    parents: NDArray[np.integer]
    inks: Inks  # a node whose ink is ABSENT keeps its place but is not drawn yet
    labels: tuple[str, ...] = ()
    # With these, branches are named and empty children are drawn. Each has an entry per node.
    branches: tuple[tuple[str, ...], ...] = ()  # a name for each child, empty or not
    ranks: tuple[int, ...] = ()  # which child of its parent it is, counting the empty ones
    tried: NDArray[np.uint8] | None = None  # while the tree grows: how many children are known


@dataclass(frozen=True, eq=False)
class Scene(ShowsItself):
    board: Board
    inks: Inks  # one per cell
    style: Style = "grid"
    labels: Mapping[int, str] = field(default_factory=dict)  # short text inside cells
    walls: NDArray[np.uint8] | None = None  # per cell, a bit for each side that has a wall
    lines: tuple[Line, ...] = ()
    tree: TreeDiagram | None = None
    title: str = ""  # a few words above the board, such as the generation
    caption: str = ""  # sentences below it; may have several lines
    code_line: int | None = None  # the line of the animation's `code` that is running, from 0
    # Red, green and blue for EMPTY and for each ink from STATE on, in place of the theme's.
    colours: bytes = b""


def board_scene(board: Board, numbered: bool = False) -> Scene:
    """An empty board, to show its cells and seams."""
    labels = {cell: str(cell) for cell in range(len(board))} if numbered else {}
    return Scene(board, np.broadcast_to(np.uint8(Ink.EMPTY), len(board)), "outline", labels)


@dataclass(frozen=True, eq=False)
class Animation(ShowsItself):
    """Scenes in order, made on demand. With `code` and captions, it is an explanation."""

    frames: Callable[[], Iterator[Scene]]  # each call starts again; it may never end
    count: int | None = None  # how many frames, where that is known beforehand
    seconds: float = 0.1  # per frame
    code: tuple[str, ...] = ()  # pseudocode, a line each

    def __iter__(self) -> Iterator[Scene]:
        return self.frames()
