"""A pattern's history on the unbounded plane: every population, and any generation on demand.

It starts on the plain engine, and moves to tiles once that has taken a while. Only some generations
are kept, and the others are run again from those.
"""

import copy
import hashlib
from bisect import bisect_right
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tesela import progress
from tesela.i18n import _
from tesela.kernels.choice import LOADING_SECONDS, use_compiled
from tesela.life.analysis.lattice import Shift, fits_tiles
from tesela.life.bounds import Tube
from tesela.life.engines.choice import SparseOrPacked, check_background
from tesela.life.pattern import Pattern
from tesela.life.storage import regions
from tesela.life.storage.regions import Points

if TYPE_CHECKING:
    from tesela.life.analysis.compiled.tile_engine import TileEngine

# Guesses at the time taken, which unlike a clock give the same answer on every machine.
_PLAIN_GENERATION, _PLAIN_NEIGHBOUR, _TILE_STEP = 1.5e-4, 4e-8, 2e-7
_PLAIN_START = 0.04  # seconds before compiled code is loaded
_WIDEST_ON_TILES = 2**26
_KEPT = 4  # recent generations, besides the first


class Repeat(NamedTuple):
    """The whole pattern is the same at two generations, but for a shift."""

    first: int
    period: int
    shift: Shift


def corner(points: Points) -> Shift:
    """`points` are in reading order."""
    return (int(points.rows[0]), int(points.cols.min())) if points.states.size else (0, 0)


def shape_of(points: Points, cells: str) -> bytes:
    """A digest of the cells, counted from their corner. An odd shift changes triangles."""
    top, left = corner(points)
    if cells == "triangle":
        left -= (top + left) % 2
    data = (points.rows - top << 32 | points.cols - left).tobytes() + points.states.tobytes()
    return hashlib.sha256(data).digest()


def same_points(one: Points, other: Points) -> bool:
    return all(np.array_equal(one[column], other[column]) for column in range(3))


class Timeline:
    """Generations count from the pattern's own. Cells are in reading order."""

    def __init__(self, pattern: Pattern, parent: "Timeline | None" = None) -> None:
        check_background(pattern)
        self.pattern, self.rule = pattern, pattern.rule
        self._plain = SparseOrPacked(pattern)
        self._tiles: TileEngine | None = None
        self.populations = [self._plain.population]  # of what differs from the background
        self.seconds = 0.0  # spent on it, and on the parts that were taken from it
        self._parent = parent
        self.repeat: Repeat | None = None  # noticed at once, but only on the plain engine
        self._kept = {0: self._plain.points}
        self._seen: dict[tuple[object, ...], tuple[int, Shift]] = {}
        self._look_for_repeat()
        narrow = max(regions.enclosing(pattern.box)[2:]) < _WIDEST_ON_TILES
        simple = pattern.bounds is None and not pattern.background and 0 not in self.rule.birth
        self._fits_tiles = narrow and simple and fits_tiles(self.rule)

    @property
    def now(self) -> int:
        return len(self.populations) - 1

    def background(self, generation: int) -> int:
        return self.rule.background_after(self.pattern.background, generation)

    def extend(self, goal: int, seconds: float = np.inf) -> None:
        """Run to this generation, unless the pattern is seen to repeat or the time is up."""
        while self.now < goal and not self.repeat and self.seconds < seconds:
            progress.report(_("generations"), self.now, goal)
            if self._tiles is None and self._needs_tiles():
                self._tiles = self._on_tiles(self._plain.points)
            if self._tiles is None:
                self._step_plainly()
            else:
                self.populations += self._run(self._tiles, goal - self.now)
        self._kept[self.now] = (self._tiles or self._plain).points
        for generation in sorted(self._kept)[1:-_KEPT]:
            del self._kept[generation]

    def _run(self, tiles: "TileEngine", steps: int) -> list[int]:
        before = tiles.work
        populations = tiles.run(steps).tolist()
        self.spend((tiles.work - before) * _TILE_STEP)
        return populations

    def spend(self, seconds: float) -> None:
        self.seconds += seconds
        if self._parent:
            self._parent.spend(seconds)

    def _needs_tiles(self) -> bool:
        is_long = (self._parent or self).seconds + self._plain_seconds() > _PLAIN_START
        # Compiling is never postponed: in the time allowed, plain Python would find out less.
        return self._fits_tiles and use_compiled(2 * LOADING_SECONDS * is_long)

    def _plain_seconds(self) -> float:
        neighbours = self.populations[-1] * min(self.rule.neighbourhood.size, 128)
        return _PLAIN_GENERATION + neighbours * _PLAIN_NEIGHBOUR

    def _on_tiles(self, points: Points) -> "TileEngine":
        from tesela.life.analysis.compiled.tile_engine import TileEngine

        return TileEngine(points, self.rule)

    def _step_plainly(self) -> None:
        self.spend(self._plain_seconds())
        with progress.within(self.now, None):
            self._plain.advance(1)
        self.populations.append(self._plain.population)
        self._look_for_repeat()

    def _look_for_repeat(self) -> None:
        points, tube = self._plain.points, self._plain.tube or Tube(0, 0, False)
        top, left = corner(points)
        across = top * bool(tube.rows), left * bool(tube.cols)  # on a tube, only along it will do
        key = shape_of(points, self.rule.cells), across, self._plain.background
        first, (old_top, old_left) = self._seen.setdefault(key, (self.now, (top, left)))
        if first < self.now:
            self.repeat = Repeat(first, self.now - first, (top - old_top, left - old_left))

    def at(self, generation: int) -> Points:
        """The cells of any generation, past or future."""
        if generation in self._kept:
            return self._kept[generation]
        return next(self.every(generation, 1))

    def every(self, first: int, stride: int) -> Iterator[Points]:
        """The cells of that generation, and then of one in every `stride`, without end."""
        kept = sorted(self._kept)
        start = kept[bisect_right(kept, first) - 1]
        return self.future(self._kept[start], start, first - start, stride)

    def future(self, points: Points, generation: int, wait: int, stride: int) -> Iterator[Points]:
        """Like `every`, for any cells that stand alone at some generation."""
        if self._tiles is None:
            engine = copy.copy(self._plain)
            engine.points, engine.background = points, self.background(generation)
            while True:
                engine.advance(wait)
                yield engine.points
                wait = stride
        tiles = self._on_tiles(points)
        while True:
            while wait:
                progress.report(_("generations"), self.now, None)
                wait -= len(self._run(tiles, wait))
            yield tiles.points
            wait = stride

    def apart(self, points: Points, generation: int) -> "Timeline":
        """The history of some cells on their own."""
        background = self.background(generation)
        part = Pattern(regions.from_points(points), self.rule, background=background)
        return Timeline(part, self)
