"""The handout's tree: a node for each cell reached, and a child, or an empty one, for each side."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tesela import limits
from tesela.errors import InputError, quoted
from tesela.geometry.maps import Ints
from tesela.i18n import _
from tesela.maze.arrays import as_maze
from tesela.maze.model import Maze, Place, compiles_search
from tesela.maze.solvers.walks import Order, grow_tree
from tesela.maze.steps import parity
from tesela.notebook import ShowsItself
from tesela.scene import Ink, Inks, Line, Scene, TreeDiagram
from tesela.trace import Trace

_COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
_MOST_DRAWN = 2000  # nodes; a larger tree is a blur, so its maze is drawn alone
_DEEPEST_INDENT = 24


@dataclass(frozen=True, eq=False, repr=False)
class Tree(ShowsItself):
    """Nodes are numbered in preorder. Iterating gives them in that order.

    >>> tree = build_tree([[0, 2, 3], [1, 0, 1]])
    >>> [child and child.place for child in tree.root.children]  # north, east, south, west
    [None, (0, 2), (1, 1), (0, 0)]
    >>> print(tree)
    1,2 entrance
    |- E 1,3 exit
    |- S 2,2
    `- W 1,1
    """

    maze: Maze
    order: Order
    through_exits: bool
    cells: Ints  # of each node
    parents: Ints  # -1 for the root
    ranks: Ints  # which of its parent's children each node is, counting the empty ones

    @property
    def root(self) -> "Node":
        return Node(self, 0)

    def __len__(self) -> int:
        return len(self.cells)

    def __iter__(self) -> Iterator["Node"]:
        return (Node(self, index) for index in range(len(self)))

    @property
    def leaves(self) -> int:
        """How many nodes have only empty children. In preorder, a first child comes next."""
        return len(self) - int((self.parents[1:] == np.arange(len(self) - 1)).sum())

    @cached_property
    def exits(self) -> list["Node"]:
        reached = np.flatnonzero(np.isin(self.cells, self.maze.exits))
        return [Node(self, index) for index in reached.tolist()]

    def paths(self) -> Iterator[Ints]:
        """The rows and columns from the root to each exit that it reaches, in preorder."""
        return (self.maze.places(self.cells[node.branch()]) for node in self.exits)

    def trace(self) -> Trace:
        """The steps that built this tree."""
        return grow_tree(self.maze, self.order, self.through_exits)

    @cached_property
    def _children(self) -> Ints:
        table = np.full((len(self), self.maze.layout.sides), -1)
        table[self.parents[1:], self.ranks[1:]] = np.arange(1, len(self))
        return table

    def lines(self) -> Iterator[str]:
        """The tree as text. An only child goes below its parent, so that corridors stay narrow."""
        limits.LISTED_CELLS.check(len(self))
        counts = (self._children >= 0).sum(axis=1)
        margins, last = {-1: ""}, self._children.max(axis=1)
        for node, parent in zip(self, self.parents.tolist(), strict=True):
            elbow, below = ("`- ", "   ") if last[parent] == node.index else ("|- ", "|  ")
            if parent < 0 or counts[parent] == 1:
                elbow = below = ""
            yield f"{margins[parent]}{elbow}{node}"
            margin = margins[parent] + below
            margins[node.index] = margin[-3 * _DEEPEST_INDENT :]

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def summary(self) -> str:
        message = _("Nodes: {0:,}; leaves: {1:,}; exits reached: {2:,} of {3:,}.")
        return message.format(len(self), self.leaves, len(self.exits), len(self.maze.exits))

    def __repr__(self) -> str:
        return f"<Tree of {len(self)} nodes>"

    def scene(self) -> Scene:
        """The maze with the path to each exit, and the tree beside it."""
        inks = np.full(len(self), Ink.VISITED, np.uint8)
        lines, drawn = [], set[int]()
        for node in self.exits:
            branch = node.branch(drawn)  # a stretch that paths share is drawn only once
            drawn.update(branch)
            inks[branch] = Ink.PATH
            lines.append(Line(self.cells[branch]))
        return replace(self.maze.scene(), lines=tuple(lines), tree=self.drawn(inks))

    def drawn(self, inks: Inks, tried: NDArray[np.uint8] | None = None) -> TreeDiagram | None:
        """The tree as a scene holds it. The entrance and the exits keep their own inks."""
        if len(self) > _MOST_DRAWN:
            return None
        inks = inks.copy()
        for index, ink in [*((node.index, Ink.EXIT) for node in self.exits), (0, Ink.ENTRANCE)]:
            if inks[index] not in (Ink.ABSENT, Ink.CURRENT):
                inks[index] = ink
        ranks = tuple(self.ranks.tolist())
        return TreeDiagram(self.parents, inks, self._labels, self._branches, ranks, tried)

    @cached_property
    def _branches(self) -> tuple[tuple[str, ...], ...]:
        """For each node, the names of its sides in the tree's order."""
        return tuple(self.side_names(cell) for cell in self.cells.tolist())

    def side_names(self, cell: int) -> tuple[str, ...]:
        sides = self.order[parity(self.maze.layout, cell)]
        return tuple(side_name(self.maze, cell, side) for side in sides)

    @cached_property
    def _labels(self) -> tuple[str, ...]:
        return tuple(f"{row},{col}" for row, col in self.maze.places(self.cells) + 1)


@dataclass(frozen=True)
class Node:
    tree: Tree
    index: int  # in preorder

    @property
    def cell(self) -> int:
        return int(self.tree.cells[self.index])

    @property
    def place(self) -> Place:
        row, col = self.tree.maze.places(self.cell).tolist()
        return row, col

    @property
    def is_exit(self) -> bool:
        return self.cell in self.tree.maze.exits

    @property
    def parent(self) -> "Node | None":
        return Node(self.tree, int(self.tree.parents[self.index])) if self.index else None

    @property
    def children(self) -> tuple["Node | None", ...]:
        """One for each side, in the tree's order; None is an empty child."""
        indices = self.tree._children[self.index].tolist()
        return tuple(None if index < 0 else Node(self.tree, index) for index in indices)

    def branch(self, known: Container[int] = ()) -> list[int]:
        """The nodes down to this one: from the root, or from the nearest that is `known`."""
        indices = [self.index]
        while indices[-1] and indices[-1] not in known:
            indices.append(self.tree.parents.item(indices[-1]))
        return indices[::-1]

    def __str__(self) -> str:
        words = [self.tree.maze.name(self.cell)]
        if parent := self.parent:
            words.insert(0, self.tree.side_names(parent.cell)[self.tree.ranks[self.index]])
        else:
            words.append(_("entrance"))
        return " ".join([*words, _("exit")] if self.is_exit else words)


def build_tree(
    maze: Maze | ArrayLike, order: str | None = None, *, through_exits: bool = False
) -> Tree:
    """Grow the tree from the entrance, trying sides in `order`: "NESW", or "NE,E,SE,SW,W,NW".

    Exits are leaves, unless `through_exits` lets the tree go on beyond them.
    """
    maze = as_maze(maze)
    sides = side_order(maze, order)
    if compiles_search("tree", len(maze.board)):
        from tesela.maze.solvers.compiled import fast

        nodes: NDArray[np.integer] = fast.tree(maze, sides, through_exits)
    else:
        nodes = nodes_from(maze, sides, grow_tree(maze, sides, through_exits))
    return Tree(maze, sides, through_exits, *nodes.T.copy())


def nodes_from(maze: Maze, order: Order, steps: Trace) -> Ints:
    """The cell, parent and rank of each node that these steps made."""
    nodes = [(maze.entrance, -1, 0)]
    index_of = {maze.entrance: 0}
    for action, cell, parent, side in steps:
        if action == "advance" and parent >= 0:
            rank = order[parity(maze.layout, parent)].index(int(side))
            index_of[cell] = len(nodes)
            nodes.append((cell, index_of[parent], rank))
    return np.array(nodes)


def side_name(maze: Maze, cell: int, side: int) -> str:
    """A side as a point of the compass, in the reader's language."""
    names = maze.board.tiling.side_names
    kind = parity(maze.layout, cell) % len(names)
    return _translated(names[kind][side])


def _translated(points: str) -> str:
    return points.replace("W", _("W"))  # west is the one point that Spanish spells differently


def side_order(maze: Maze, text: str | None) -> Order:
    """The default is clockwise. Triangles point two ways, so their order names six sides."""
    kinds = (maze.board.tiling.side_names * 2)[:2]
    names = usual = [name for name in _COMPASS if name in kinds[0] + kinds[1]]
    if text is not None:
        spelled = str(text).upper().replace("O", "W")  # Spanish: oeste
        names = re.findall(r"[^\s,;]" if len(usual) == 4 else r"[^\s,;]+", spelled)
    if sorted(names) != sorted(usual):
        message = _("found the order {found}; name each side once, as in {example}.")
        example = _translated(("" if len(usual) == 4 else ",").join(usual))
        raise InputError(message.format(found=quoted(text), example=example))
    return [[kind.index(name) for name in names if name in kind] for kind in kinds]
