"""Choosing the order of the nodes, which decides whether a count takes a second or a lifetime.

The work grows exponentially with the frontier, so it can be foreseen. Straight orders suit an open
board; in a maze, a search finds a frontier that winds through the narrow places.
"""

from collections.abc import Iterator
from heapq import nsmallest
from math import inf
from typing import NamedTuple

import numpy as np

from tesela import progress, rng
from tesela.geometry import Board
from tesela.i18n import _
from tesela.maze import limits
from tesela.maze.counting.junctions import Graph
from tesela.maze.model import Maze

Frontier = dict[
    int, tuple[int, ...]
]  # the nodes next to those taken, and their neighbours not taken

# How much a node multiplies the records, as measured on open boards. One that has two edges behind
# it and two ahead can be in more states.
_NARROW, _BROAD = 2.6, 3.4
_RECORDS_PER_TRY = 6_000  # so that the search takes a small part of the time foreseen
_MOST_TRIES = 200_000


class Ordering(NamedTuple):
    work: float  # the records foreseen, over all the steps
    width: int  # the largest frontier
    order: list[int]


def best_ordering(graph: Graph, maze: Maze) -> Ordering:
    straight = [_measured(graph, order) for order in _straight_orders(list(graph), maze.board)]
    best = plain = min(straight)
    if _is_one_room(maze):  # which has no narrow places to search for
        return best
    corners = dict.fromkeys(ordering.order[0] for ordering in straight)
    beam = 1
    while beam * len(graph) * len(corners) < min(best.work / _RECORDS_PER_TRY, _MOST_TRIES):
        orders = [_searched(graph, corner, beam) for corner in corners]
        best = min([best, *(_measured(graph, order) for order in orders if order)])
        if beam > 1 and best is plain:  # an open board, or a hopeless one: no search will help
            break
        beam *= 4
    return best


def _is_one_room(maze: Maze) -> bool:
    """Whether it is a flat rectangle of squares, with one exit and no walls."""
    has_walls = any(shut is not None and shut.any() for shut in (maze.blocked, maze.walls))
    return maze.layout.plain and len(maze.exits) == 1 and not has_walls


def _straight_orders(nodes: list[int], board: Board) -> Iterator[list[int]]:
    """By rows and by columns, from either end; and folded in half, for a seam that twists."""
    x, y = board.position(nodes)
    folded_x, folded_y = (np.abs(2 * z - z.min() - z.max()) for z in (x, y))
    for keys in ((x, y), (y, x), (-x, y), (-y, x), (x, -folded_y), (y, -folded_x)):
        order = np.array(nodes)[np.lexsort(keys)].tolist()
        yield order
        yield order[::-1]


def _measured(graph: Graph, order: list[int]) -> Ordering:
    frontier: Frontier = {}
    records, work, width = 1.0, 0.0, 0
    for node in order:
        records *= _growth(graph, frontier, node)
        frontier = _advanced(graph, frontier, node)
        work, width = work + records, max(width, len(frontier))
        if width > limits.FRONTIER.most:
            return Ordering(inf, width, order)
    return Ordering(work, width, order)


def _weight(edges: int, ahead: int) -> float:
    if ahead in (0, edges):
        return 1
    return _BROAD if 2 <= ahead <= edges - 2 else _NARROW


def _growth(graph: Graph, frontier: Frontier, node: int) -> float:
    """By how much taking this node would multiply the records."""
    ahead = frontier.get(node, graph[node])
    growth = 1 / _weight(len(graph[node]), len(ahead))
    for other in ahead:
        edges, left = len(graph[other]), len(frontier.get(other, graph[other]))
        growth *= _weight(edges, left - 1) / _weight(edges, left)
    return growth


def _advanced(graph: Graph, frontier: Frontier, node: int) -> Frontier:
    after = dict(frontier)
    for other in after.pop(node, graph[node]):
        after[other] = tuple(to for to in after.get(other, graph[other]) if to != node)
    return after


class _Try(NamedTuple):
    records: float
    work: float
    key: int  # a hash of the set of nodes taken
    frontier: Frontier
    node: int
    earlier: "_Try | None"


def _searched(graph: Graph, first: int, beam: int) -> list[int]:
    """Grow an order node by node, keeping the `beam` most promising. Empty if all get too wide."""
    keys = dict(zip(graph, rng.words(rng.stream(0), len(graph)).tolist(), strict=True))
    tries = [_Try(1.0, 0.0, 0, {first: tuple(graph[first])}, -1, None)]
    task = _("planning the count")
    for taken in range(len(graph)):
        progress.report(task, taken, len(graph))
        tries = _best_next(graph, keys, tries, beam)
        if len(tries[0].frontier) > limits.FRONTIER.most:
            return []
    order, last = [], min(tries, key=lambda one: one.work)
    while last.earlier:
        order.append(last.node)
        last = last.earlier
    return order[::-1]


def _best_next(graph: Graph, keys: dict[int, int], tries: list[_Try], beam: int) -> list[_Try]:
    options: dict[int, tuple[float, float, int, int]] = {}
    for index, one in enumerate(tries):
        for node in one.frontier:
            key = one.key ^ keys[node]
            if key not in options or one.work < options[key][1]:
                records = one.records * _growth(graph, one.frontier, node)
                options[key] = records, one.work, index, node
    chosen = nsmallest(beam, options.items(), key=lambda option: _promise(*option[1][:2]))
    return [
        _Try(
            records,
            work + records,
            key,
            _advanced(graph, tries[index].frontier, node),
            node,
            tries[index],
        )
        for key, (records, work, index, node) in chosen
    ]


def _promise(records: float, work: float) -> float:
    """Less is better. What lies ahead matters most."""
    return records + work / 1000
