"""One pattern on tiles, with the population of every generation: the twin of `SparseEngine`."""

from typing import Any

import numpy as np

from tesela.kernels.jit import kernel
from tesela.life import limits
from tesela.life.analysis.compiled import tiles
from tesela.life.analysis.compiled.tile_code import SIDE
from tesela.life.analysis.compiled.tiles import AWAKE, POPULATION, STRIDE, has_room, step, wake_all
from tesela.life.rules import Rule
from tesela.life.storage.grid import Ints
from tesela.life.storage.regions import Points

_FEWEST_TILES = 2**10
_SLICE = 2**18  # steps of a tile in one call, which takes a tenth of a second or so


class TileEngine:
    """For a rule without B0, and cells that stay well within `tiles.BIAS` of (0, 0)."""

    def __init__(self, points: Points, rule: Rule) -> None:
        self._rule = rule
        self.work = 0  # steps of a tile so far
        self._load(points)

    def _load(self, points: Points) -> None:
        """This also drops the tiles that ships have left behind."""
        occupied = np.unique((points.rows // SIDE << 32) + points.cols // SIDE).size
        limits.TILES.check(occupied)
        capacity = max(_FEWEST_TILES, 1 << (96 * occupied).bit_length())
        self._plane, self._code = tiles.tile_plane(self._rule, capacity, built_in=True)
        tiles.load(self._plane, tiles.keys_of(points.rows, points.cols), points.states.size)

    @property
    def points(self) -> Points:
        population = int(self._plane.state[POPULATION])
        limits.POINTS.check(population)
        keys = np.empty(population + SIDE, np.int64)
        tiles.list_cells(self._plane, keys, False)
        return Points(*tiles.places_of(np.sort(keys[:population])), np.ones(population, np.uint8))

    def run(self, steps: int) -> Ints:
        """Advance by up to so many generations, and give the population after each."""
        populations = np.empty(steps, np.int64)
        done, work = _advance(self._plane, populations)
        if done < steps and work < _SLICE:  # it has run out of tiles
            self._load(self.points)
        self.work += work
        return populations[:done]


@kernel(_nrt=False)
def _advance(plane: Any, populations: Any) -> tuple[int, int]:
    done = work = 0
    while done < len(populations) and work < _SLICE and has_room(plane):
        generations = min(plane.state[STRIDE], len(populations) - done)
        is_short = generations < plane.state[STRIDE]
        if is_short:
            wake_all(plane)
            if not has_room(plane):
                break
        work += plane.state[AWAKE] + 1
        step(plane, generations, np.bool_(False), np.bool_(True))
        for generation in range(1, generations):
            populations[done + generation - 1] = plane.totals[generation]
        done += generations
        populations[done - 1] = plane.state[POPULATION]
        if is_short:
            wake_all(plane)
    return done, work
