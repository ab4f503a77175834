"""Two ways to run the unbounded plane on an engine that was not made for it."""

from collections.abc import Callable, Sequence
from typing import Protocol

from tesela import progress
from tesela.geometry import Board
from tesela.life.bounds import Tube, across_tube
from tesela.life.engines import sparse
from tesela.life.pattern import Pattern
from tesela.life.placing import plane_layout
from tesela.life.rules.truth_tables import BlockDiagram, block_diagram, block_table
from tesela.life.storage import regions
from tesela.life.storage.grid import Box, Grid
from tesela.life.storage.regions import Region
from tesela.life.storage.state_tree import Tree
from tesela.life.storage.tiles import Array


class BoardEngine(Protocol):
    def advance(self, steps: int) -> None: ...

    def grid(self) -> Grid: ...

    @property
    def population(self) -> int: ...


class TreeEngine(Protocol):
    def advance(self, steps: int) -> None: ...

    def tree(self) -> Tree: ...

    @property
    def population(self) -> int: ...


class GrowingBoard:
    """A board with a margin too wide for anything to cross before it is replaced by a larger one.

    Under B0 it is a torus, so that the background goes on across the seams as it does on the plane.
    """

    def __init__(self, pattern: Pattern, start: Callable[[Board, Grid], BoardEngine]) -> None:
        self.rule, self.bounds, self.background = pattern.rule, pattern.bounds, pattern.background
        self._start = start
        self._region: Region | None = pattern.region
        self._safe_steps = 0

    def advance(self, steps: int) -> None:
        done = 0
        while done < steps:
            if not self._safe_steps:
                self._grow()
            stretch = min(steps - done, self._safe_steps)
            with progress.within(done, steps):
                self._engine.advance(stretch)
            done += stretch
            self._safe_steps -= stretch
            self._region = None
            self.background = self.rule.background_after(self.background, stretch)

    def _grow(self) -> None:
        region, rule = self.grid(), self.rule
        box = regions.enclosing(region.box)
        speed = rule.radius * (2 if rule.cells == "triangle" else 1)  # in cells per generation
        margin = 64 + min(box[2:]) // 32
        self._safe_steps = max(1, margin // speed)
        box = across_tube(_padded(box, self._safe_steps * speed), self.bounds)
        grid = regions.as_grid(region, box)
        if self.background:
            grid = grid.inverted()
        cells, shape = plane_layout(rule.cells)
        board = Board(*box[2:], cells=cells, shape=shape, surface=self._surface())
        self._engine: BoardEngine = self._start(board, grid)

    def _surface(self) -> str:
        if isinstance(self.bounds, Tube):
            return "torus" if self.bounds.glued else "plane"
        return "torus" if self.background or 0 in self.rule.birth else "plane"

    def grid(self) -> Region:
        if self._region is None:
            grid = self._engine.grid()
            self._region = grid.inverted() if self.background else grid
        return self._region

    @property
    def population(self) -> int:
        return self.grid().population


def _padded(box: Box, margin: int) -> Box:
    """The box with a margin, and with the even corner and sides that triangles need."""
    top, left = ((at - margin) // 2 * 2 for at in box[:2])
    rows, cols = (2 * (span // 2 + margin + 1) for span in box[2:])
    return top, left, rows, cols


class HashLifeEngine:
    """HashLife, in either form, on the cells that differ from the background."""

    def __init__(
        self, pattern: Pattern, start: Callable[[Tree, Sequence[Array] | BlockDiagram], TreeEngine]
    ) -> None:
        self.rule, self.background = pattern.rule, pattern.background
        self._start = start
        self._load(pattern.region)

    def _load(self, region: Region) -> None:
        if self.rule.states > 2:
            self._engine = self._start(regions.as_state_tree(region), block_diagram(self.rule))
            return
        backgrounds = [self.background]
        if self.rule.next_background(self.background) != self.background:
            backgrounds.append(1 - self.background)
        tables = [block_table(sparse.against(self.rule, each)) for each in backgrounds]
        self._engine = self._start(regions.as_quadtree(region), tables)

    def advance(self, steps: int) -> None:
        if steps and self.rule.background_after(self.background, 2) != self.background:
            self._engine.advance(1)  # the background changes once, and then stays
            self.background = 1 - self.background
            steps -= 1
            self._load(self.grid())
        self._engine.advance(steps)
        self.background = self.rule.background_after(self.background, steps)

    def grid(self) -> Region:
        return self._engine.tree()

    @property
    def population(self) -> int:
        return self._engine.population
