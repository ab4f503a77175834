"""From the clusters that `soup_kernel` harvests to a tally of objects."""

from functools import lru_cache

import numpy as np

from tesela.i18n import _
from tesela.kernels import slices
from tesela.life.analysis.compiled import soup_kernel
from tesela.life.analysis.compiled.soup_kernel import MOVES, SHAPE, SIZE, SOUP, START
from tesela.life.analysis.compiled.tiles import keys_of, places_of, tile_plane
from tesela.life.analysis.lattice import reach
from tesela.life.analysis.objects import Separator
from tesela.life.analysis.settling import SAMPLE, Patience
from tesela.life.analysis.soups import SOUP_SIDE, digests, soup_layout
from tesela.life.analysis.tally import Tally
from tesela.life.rules import Rule
from tesela.life.storage.regions import Points

_TILES = 2**15
_MOST_AT_ONCE = 2**11  # soups
_MOST_REMEMBERED = 2**17  # clusters


@lru_cache(maxsize=1)
def _memory(rule: Rule) -> tuple[Separator, dict[int, list[str]]]:
    """It outlives a runner, since a worker is given one job after another under the same rule."""
    return Separator(rule), {}


class SoupRunner:
    def __init__(self, rule: Rule, symmetry: str, patience: Patience, built_in: bool) -> None:
        self._separator, self._known = _memory(rule)
        self._plane, self._code = tile_plane(rule, _TILES, built_in)
        samples, kinds = patience.steps // SAMPLE + 1, len(rule.offsets)
        self._work = soup_kernel.workspace(samples, patience.population, reach(rule), kinds)
        self._crop = soup_kernel.harvest(_MOST_AT_ONCE, patience.population)
        rows, cols, self._bits = soup_layout(rule.cells, symmetry)
        self._layout = keys_of(rows + SOUP_SIDE, cols + SOUP_SIDE)  # the middle of a tile

    def tally(self, prefix: str, numbers: range, ships_only: bool) -> Tally:
        tally = Tally(len(numbers))
        for piece in slices(_("soups"), len(numbers), first=16):
            left = numbers[piece.start : piece.stop]
            while left:
                soups = digests(prefix, left[:_MOST_AT_ONCE])
                arrays = self._plane, self._work, self._crop, soups, self._layout, self._bits
                done = soup_kernel.run_soups(*arrays)
                self._count(tally, left[:done], ships_only)
                left = left[done:]
        return tally

    def _count(self, tally: Tally, numbers: range, ships_only: bool) -> None:
        endings = self._crop.endings[: len(numbers)]
        for soup in np.flatnonzero(endings).tolist():
            tally.gave_up(numbers[soup], int(endings[soup]))
        clusters = self._crop.clusters[: self._crop.filled[0]]
        if ships_only:
            clusters = clusters[clusters[:, MOVES] == 1]
        _shapes, firsts, counts = np.unique(
            clusters[:, SHAPE], return_index=True, return_counts=True
        )
        for cluster, times in zip(clusters[firsts].tolist(), counts.tolist(), strict=True):
            tally.found(self._codes(cluster), times, numbers[cluster[SOUP]])

    def _codes(self, cluster: list[int]) -> list[str]:
        codes = self._known.get(cluster[SHAPE])
        if codes is None:
            keys = self._crop.keys[cluster[START] : cluster[START] + cluster[SIZE]]
            codes = self._separator.codes(Points(*places_of(keys), np.ones(len(keys), np.uint8)))
            if len(self._known) > _MOST_REMEMBERED:
                self._known.clear()
            self._known[cluster[SHAPE]] = codes
        return codes
