"""Growth that is no gun's or puffer's: an edge that recurs as it advances, and a measured order."""

from itertools import islice, pairwise, product

import numpy as np

from tesela.life.analysis.ash import some_of
from tesela.life.analysis.endings import beat
from tesela.life.analysis.timeline import Timeline, shape_of
from tesela.life.storage.regions import Points

_SLOWEST = 0.4  # order; what is slower cannot be told from a long-lived pattern's ups and downs
_LARGE, _TIMES_THE_START = 5000, 4  # a population that no small pattern reaches and then stops
_DEPTH, _LONGEST_EDGE_PERIOD = 4, 24
_MOST_CELLS = 3 * 10**7


def measured_order(populations: list[int]) -> float | None:
    """The power of time that the population has gained, if it rose in each of three doublings."""
    now = len(populations) - 1
    if now < 32:
        return None
    means = [np.mean(populations[now >> halvings + 1 : now >> halvings]) for halvings in range(5)]
    gains = [later - earlier for later, earlier in pairwise(means)]  # which leave the start out
    if min(gains[:3]) <= 0 or means[0] < 1.25 * means[3]:
        return None
    order = float(np.log2(gains[0] / gains[2]) / 2)
    return round(order, 1) if order >= _SLOWEST else None


def growth_order(timeline: Timeline) -> float | None:
    """The order, exact where it can be, if the growth is steady and an edge is seen to recur."""
    populations = timeline.populations
    if beat(populations):
        return None
    for order in (1, 2):
        if lag := beat(populations, order + 1):
            rises = populations[-1] > populations[-1 - lag]
            return float(order) if rises and _edge_recurs(timeline, lag) else None
    is_large = max(populations[len(populations) // 2 :]) > max(
        _LARGE, _TIMES_THE_START * populations[0]
    )
    measured = measured_order(populations)
    return measured if measured and is_large and _edge_recurs(timeline, 96) else None


def _edge_recurs(timeline: Timeline, lag: int) -> bool:
    """Whether the outermost rows or columns come back further out, soon or after `lag`."""
    now, population = timeline.now, timeline.populations[-1]
    soon = min(_LONGEST_EDGE_PERIOD, max(4, _MOST_CELLS // (population + 1)))
    present = _edges(timeline.at(now), timeline.rule.cells)

    def advanced(later: Points) -> bool:
        pairs = zip(present, _edges(later, timeline.rule.cells), strict=False)
        return any(old[1] == new[1] and old[0] < new[0] for old, new in pairs)

    return any(map(advanced, islice(timeline.every(now + 1, 1), soon))) or advanced(
        timeline.at(now + lag)
    )


def _edges(points: Points, cells: str) -> list[tuple[int, bytes]]:
    """How far out the cells reach in each of eight directions, and their shape there."""
    edges = []
    for down, right in product((-1, 0, 1), repeat=2):
        if (down or right) and points.states.size:
            distances = down * points.rows + right * points.cols
            furthest = int(distances.max())
            edges.append(
                (furthest, shape_of(some_of(points, distances > furthest - _DEPTH), cells))
            )
    return edges
