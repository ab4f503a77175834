"""Searches and trees in motion. Every frame is read from the steps that the method really took."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from tesela import limits, progress
from tesela.i18n import _
from tesela.maze.explaining.narration import Narrator
from tesela.maze.model import Maze
from tesela.maze.solvers.solution import Solution
from tesela.maze.solvers.solving import Function, solve, steps_of, title_of
from tesela.maze.solvers.tree import Tree
from tesela.maze.steps import parity
from tesela.maze.walking import extend_trail
from tesela.scene import Animation, Ink, Line, Scene
from tesela.trace import Step, Trace

_MOVES = ("visit", "advance", "retreat", "fill")  # the steps worth a frame, unless explaining
_INKS = {"add": Ink.FRONTIER, "visit": Ink.VISITED, "advance": Ink.VISITED, "fill": Ink.DISCARDED}
_CELLS_SHOWN_SINGLY = 400  # a longer search takes several moves in each frame
_WATCHING, _EXPLAINING = 0.06, 1.2  # seconds per frame


class Marker:
    """Inks the cells that a method has met, and draws a trail from the entrance to the walker."""

    def __init__(self, maze: Maze) -> None:
        self.bare = maze.scene()
        self.inks = self.bare.inks.copy()
        self.trail: dict[int, None] = {}  # in order, from the entrance to the walker
        self.current = self.looked_at = -1

    def follow(self, step: Step) -> None:
        action, cell, other, _value = step
        self.looked_at = other if action in ("seen", "bounce") else -1
        if action in _INKS and self.inks[cell] not in (Ink.ENTRANCE, Ink.EXIT):
            self.inks[cell] = _INKS[action]
        if action in _MOVES or action == "arrive":
            self.current = other if action == "retreat" else cell
        if action in ("advance", "retreat") and self.current >= 0:
            for left in extend_trail(self.trail, self.current):
                if self.inks[left] == Ink.VISITED:
                    self.inks[left] = Ink.DISCARDED

    def scene(self) -> Scene:
        inks = self.inks.copy()
        for cell, ink in ((self.looked_at, Ink.MARK), (self.current, Ink.CURRENT)):
            if cell >= 0:
                inks[cell] = ink
        lines = (Line(np.fromiter(self.trail, np.int64)),) if len(self.trail) > 1 else ()
        return replace(self.bare, inks=inks, lines=lines)


class TreeMarker(Marker):
    """Also shows the tree's nodes as they are made."""

    def __init__(self, tree: Tree) -> None:
        super().__init__(tree.maze)
        self.tree, self.made = tree, 0
        self.tried = np.zeros(len(tree.maze.board), np.uint8)  # sides, for each cell

    def follow(self, step: Step) -> None:
        super().follow(step)
        action, cell, other, side = step
        self.made += action == "advance"
        if action in ("wall", "seen"):
            self._note_tried(cell, int(side))
        elif action == "advance" and other >= 0:
            self._note_tried(other, int(side))
        elif action == "retreat" or (action == "exit" and not self.tree.through_exits):
            self.tried[cell] = self.tree.maze.layout.sides

    def _note_tried(self, cell: int, side: int) -> None:
        sides = self.tree.order[parity(self.tree.maze.layout, cell)]
        self.tried[cell] = sides.index(side) + 1

    def scene(self) -> Scene:
        scene = super().scene()
        inks = scene.inks[self.tree.cells]
        inks[np.isin(self.tree.cells, list(self.trail)) & (inks != Ink.CURRENT)] = Ink.PATH
        inks[self.made :] = Ink.ABSENT
        return replace(scene, tree=self.tree.drawn(inks, self.tried[self.tree.cells]))


def animate_search(
    maze: Maze,
    method: str | Function | None = None,
    *,
    diagonal: bool = False,
    explain: bool = False,
    stride: int | None = None,
    heuristic: Function | None = None,
) -> Animation:
    """A method at work. A frame shows `stride` moves; by default, few frames whatever the maze."""
    limits.LISTED_CELLS.check(len(maze.board))
    solution = solve(maze, method=method, diagonal=diagonal, heuristic=heuristic)
    return animate_solution(solution, explain=explain, stride=stride)


def animate_solution(
    solution: Solution, *, explain: bool = False, stride: int | None = None
) -> Animation:
    """The search that gave this solution. A user's function is not run again."""
    maze = solution.maze
    limits.LISTED_CELLS.check(len(maze.board))
    title = title_of(solution)
    name = "own" if solution.by_user else solution.method

    def frames() -> Iterator[Scene]:
        marker, steps = Marker(maze), steps_of(solution)
        narrator = Narrator(maze, name) if explain else None
        yield from _frames(steps, marker, narrator, title, stride or _stride(solution.visited))
        line = narrator.line_of("path") if narrator and solution.found else None
        last = replace(solution.scene(), inks=marker.inks, code_line=line)
        yield replace(last, title=title, caption=str(solution))

    return _animation(frames, Narrator(maze, name) if explain else None)


def animate_tree(tree: Tree, *, explain: bool = False) -> Animation:
    """The tree growing beside its maze. An explanation goes on to walk it in preorder."""
    limits.LISTED_CELLS.check(len(tree.maze.board))

    def narrator() -> Narrator | None:
        return Narrator(tree.maze, "whole tree", tree.through_exits) if explain else None

    def frames() -> Iterator[Scene]:
        marker, title = TreeMarker(tree), _("Building the tree")
        yield from _frames(tree.trace(), marker, narrator(), title, _stride(len(tree)))
        if teller := narrator():
            yield from _preorder(tree, teller)
        yield replace(tree.scene(), title=_("The tree"), caption=tree.summary())

    return _animation(frames, narrator())


def _preorder(tree: Tree, narrator: Narrator) -> Iterator[Scene]:
    marker = TreeMarker(tree)
    marker.made = len(tree)
    marker.tried[:] = tree.maze.layout.sides
    for step in tree.trace():
        if step.action not in ("advance", "retreat"):
            continue
        Marker.follow(marker, step)  # no node is new: the tree is whole already
        if step.action == "retreat":
            action = "unmark"
        else:
            action = "report" if step.cell in tree.maze.exits else "pass"
        walked = Step(action, step.cell, value=len(marker.trail) - 1)
        yield replace(narrator.annotate(marker.scene(), walked), title=_("Walking the tree"))


def _frames(
    steps: Trace, marker: Marker, narrator: Narrator | None, title: str, stride: int
) -> Iterator[Scene]:
    moves = 0
    for number, step in enumerate(steps):
        if step.action == "path":
            return
        if number % 1000 == 0:
            progress.report(_("steps shown"), number)
        marker.follow(step)
        if narrator:
            yield replace(narrator.annotate(marker.scene(), step), title=title)
        elif step.action in _MOVES:
            if moves % stride == 0:
                yield replace(marker.scene(), title=title)
            moves += 1


def _stride(cells: int) -> int:
    return cells // _CELLS_SHOWN_SINGLY + 1


def _animation(frames: Callable[[], Iterator[Scene]], narrator: Narrator | None) -> Animation:
    if narrator:
        return Animation(frames, None, _EXPLAINING, narrator.code)
    return Animation(frames, None, _WATCHING)
