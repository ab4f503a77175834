"""Parting a cluster of ash into objects, as apgsearch does: two blocks side by side count as two.

An *island* is a set of cells that touch in space or in time. One that cannot do without its
neighbours, because they keep a cell from being born, makes one object with them.

Clusters are small, so Python's sets are quicker here than arrays. A cell is a single number.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, combinations, count, islice

import numpy as np

from tesela.life.analysis.codes import canonical_code
from tesela.life.analysis.lattice import neighbour_offsets, rules_in_turn, symmetries
from tesela.life.rules import Rule
from tesela.life.storage.regions import Points

Cells = frozenset[int]
Film = list[Cells]  # a whole period, and then its first phase again, wherever that has moved to

_ROW = 2**32 + 1  # odd, so that a triangle's number is even if it points up
_MOST_TRIES = 2000  # ways to cut a group of islands in two
_MOST_REMEMBERED = 2**14


class Separator:
    """Names the objects in clusters under one rule of two states, and remembers their shapes."""

    def __init__(self, rule: Rule) -> None:
        self._rule, self._rules = rule, rules_in_turn(rule)
        self._offsets = offsets = (neighbour_offsets(rule) @ (_ROW, 1)).tolist()
        self._kinds, weights = len(offsets), rule.weights.tolist()
        # A live cell is worth, to each neighbour, the weight that this one gives the way back.
        worth = [dict(zip(kind, weights, strict=True)) for kind in offsets]
        self._gifts = [
            [(step, worth[(kind + step) % self._kinds][-step]) for step in offsets[kind]]
            for kind in range(self._kinds)
        ]
        self._symmetries = symmetries(rule)
        self._parted: dict[tuple[int, ...], list[str]] = {}
        self._codes: dict[Cells, str] = {}

    def codes(self, cluster: Points) -> list[str]:
        """A code for each object in a cluster, which must be known to repeat."""
        images = np.array([symmetry(cluster.rows, cluster.cols) for symmetry in self._symmetries])
        cells = np.sort(images[:, 0] * _ROW + images[:, 1])
        cells -= cells[:, :1] // self._kinds * self._kinds
        # All its orientations are parted as one of them is, which saves most of the work.
        chosen = tuple(min(cells.tolist()))
        if chosen not in self._parted:
            if len(self._parted) > _MOST_REMEMBERED:
                self._parted.clear()
            objects = self._objects(self._islands(self._film(frozenset(chosen))))
            self._parted[chosen] = [self._code(film[0]) for film in objects]
        return self._parted[chosen]

    def _step(self, cells: Cells, generation: int) -> Cells:
        rule, kinds = self._rules[generation % len(self._rules)], self._kinds
        if rule.totalistic:
            offsets = self._offsets
            scores = Counter([cell + step for cell in cells for step in offsets[cell % kinds]])
        else:
            scores = Counter()
            for cell in cells:
                for step, worth in self._gifts[cell % kinds]:
                    scores[cell + step] += worth
        birth, survival = rule.birth, rule.survival
        born = {cell for cell, score in scores.items() if score in birth} - cells
        return frozenset(born.union([cell for cell in cells if scores[cell] in survival]))

    def _shape(self, cells: Cells) -> Cells:
        first = min(cells, default=0)
        corner = first - first % self._kinds
        return frozenset([cell - corner for cell in cells])

    def _film(self, cells: Cells) -> Film:
        film, shape = [cells], self._shape(cells)
        for generation in count(1):
            film.append(self._step(film[-1], generation - 1))
            comparable = generation % len(self._rules) == 0 and len(film[-1]) == len(cells)
            if comparable and self._shape(film[-1]) == shape:
                break
        return film

    def _islands(self, film: Film) -> list[Film]:
        period, shift = len(film) - 1, min(film[-1]) - min(film[0])
        unvisited = [set(phase) for phase in film[:-1]]
        islands = []
        while unvisited[0]:
            island: list[list[int]] = [[] for _phase in unvisited]
            waiting = [(0, {unvisited[0].pop()})]
            while waiting:
                now, cells = waiting.pop()
                island[now] += cells
                offsets, kinds = self._offsets, self._kinds
                near = cells.union(
                    [cell + step for cell in cells for step in offsets[cell % kinds]]
                )
                for then in (now - 1, now, now + 1):
                    laps, phase = divmod(then, period)
                    there = {cell - laps * shift for cell in near} if laps and shift else near
                    if found := there & unvisited[phase]:
                        unvisited[phase] -= found
                        waiting.append((phase, found))
            again = frozenset([cell + shift for cell in island[0]])
            islands.append([*map(frozenset, island), again])
        return islands

    def _stands_alone(self, film: Film) -> bool:
        return all(self._step(film[now], now) == film[now + 1] for now in range(len(film) - 1))

    def _objects(self, islands: list[Film]) -> Iterator[Film]:
        if len(islands) == 1 or all(map(self._stands_alone, islands)):
            yield from islands
            return
        groups = [islands]
        while groups:
            group = groups.pop()
            if halves := self._cut(group):
                groups += halves
            else:
                yield _together(group)

    def _cut(self, group: list[Film]) -> list[list[Film]]:
        """Two parts that each stand alone, if there are such."""
        sizes = range(1, len(group) // 2 + 1)
        choices = chain.from_iterable(combinations(range(len(group)), size) for size in sizes)
        for chosen in islice(choices, _MOST_TRIES):
            some = [group[index] for index in chosen]
            if self._stands_alone(_together(some)):
                rest = [island for index, island in enumerate(group) if index not in chosen]
                if self._stands_alone(_together(rest)):
                    return [some, rest]
        return []

    def _code(self, cells: Cells) -> str:
        shape = self._shape(cells)
        if shape not in self._codes:
            film = self._film(shape)  # its own period may be shorter than its cluster's
            phases = film[: -1 : len(self._rules)]
            moves = film[-1] != film[0]
            code = canonical_code(list(map(_points, phases)), len(film) - 1, moves, self._rule)
            if len(self._codes) > _MOST_REMEMBERED:
                self._codes.clear()
            self._codes |= dict.fromkeys(map(self._shape, phases), code)
        return self._codes[shape]


def _together(films: list[Film]) -> Film:
    return [frozenset().union(*phases) for phases in zip(*films, strict=True)]


def _points(cells: Cells) -> Points:
    rows, cols = np.divmod(np.array(list(cells), np.int64) + _ROW // 2, _ROW)
    return Points(rows, cols - _ROW // 2, np.ones(len(cells), np.uint8))
