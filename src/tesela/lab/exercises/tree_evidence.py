"""The three ways in which a program shows its paths: by marking, by printing, or by drawing."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product
from math import dist
from typing import Literal, NamedTuple

from tesela.lab.exercises import answers
from tesela.lab.exercises.tree_readings import ROOT, Branches, Cells, Place, Route, holds
from tesela.maze.arrays import EXIT

Channel = Literal["marks", "printed", "drawn"]
Picture = frozenset[Place]

# What Dibu_Lab writes to standard error for the checker.
RECORD = re.compile(r"^Dibu_Lab (Marcar|Desmarcar|DibujaLaberinto) (\d+) (\d+)$\n?", re.MULTILINE)
SHORTEST_WALK = 4  # fewer places in a row may be an accident among other numbers
STRIDES = (2, 3, 4)  # numbers for each step of a path, as in "step 7: row 2, column 5"


class Call(NamedTuple):
    procedure: str
    place: Place


@dataclass(frozen=True)
class Marks:
    pictures: frozenset[Picture]  # what was marked at each moment
    walks: frozenset[Route] = frozenset()  # the moments when they made one trail from the entrance

    def __bool__(self) -> bool:
        return bool(self.pictures)

    def shown(self, tree: Branches) -> list[Route]:
        """The paths that were once marked whole, with no dead end marked beside them."""
        allowed = {place for path in tree.paths for place in path}
        clean = [picture for picture in self.pictures if picture <= allowed]
        return [path for path in tree.paths if any(one.issuperset(path[1:-1]) for one in clean)]

    def strays(self, tree: Branches) -> list[Route]:
        others = (walk for walk in self.walks if tree.to.get(walk[-1]) != walk)
        return sorted(others, key=lambda walk: (len(walk), walk))

    def nearest(self, path: Route) -> Picture:
        return min(self.pictures, key=lambda one: (len({*path} - one), len(one), sorted(one)))


@dataclass(frozen=True)
class Printed:
    """A heading or step numbers can make a false walk out of a true one's numbers."""

    cells: Cells
    possible: Mapping[range, Route]  # each walk from the entrance, by where its numbers stand

    def __bool__(self) -> bool:
        return bool(self.possible)

    @cached_property
    def walks(self) -> list[Route]:
        return self._apart(())

    @cached_property
    def ways_out(self) -> list[Route]:
        return [walk for walk in self.walks if holds(self.cells, walk[-1]) == EXIT]

    @property
    def dead_ends(self) -> list[Route]:
        return [walk for walk in self.walks if all(holds(self.cells, one) != EXIT for one in walk)]

    def _apart(self, expected: Collection[Route]) -> list[Route]:
        """Of walks that share numbers, an expected one is meant, or else the longest and latest."""

        def merit(indices: range) -> tuple[bool, int, int]:
            walk = self.possible[indices]
            return walk in expected or walk[:-1] in expected, len(walk), indices.start

        used: set[int] = set()
        kept = {}
        for indices in sorted(self.possible, key=merit, reverse=True):
            inside = range(indices[1], indices[-1])
            if used.isdisjoint(inside):
                used.update(inside)
                kept[indices.start] = self.possible[indices]
        return [kept[start] for start in sorted(kept)]

    def shown(self, tree: Branches) -> list[Route]:
        walks = self.possible.values()
        return [path for path in tree.paths if any(_starts(walk, path) for walk in walks)]

    def strays(self, tree: Branches) -> list[Route]:
        others = [walk for walk in self._apart(tree.paths) if walk not in tree.paths]
        others = [walk for walk in others if not _starts(tree.preorder, walk)]  # a list of nodes
        return [walk for walk in others if holds(self.cells, walk[-1]) == EXIT]

    def nearest(self, path: Route) -> Picture:
        return frozenset(min(self.walks, key=lambda walk: len({*path} ^ {*walk})))


Evidence = Marks | Printed


def agrees(evidence: Evidence, tree: Branches) -> bool:
    return not evidence.strays(tree) and len(evidence.shown(tree)) == len(tree.paths)


def gathered(cells: Cells, output: str, errors: str) -> dict[Channel, Evidence]:
    found: dict[Channel, Evidence] = {
        "marks": marked(calls(errors)),
        "printed": printed(cells, output),
        "drawn": Marks(frozenset(answers.drawn(cells, output))),
    }
    return {channel: evidence for channel, evidence in found.items() if evidence}


def calls(errors: str) -> list[Call]:
    return [Call(procedure, (int(x), int(y))) for procedure, x, y in RECORD.findall(errors)]


def trails(made: list[Call]) -> Iterator[Route]:
    """The marked places after each call, the latest last."""
    trail: dict[Place, None] = {}
    for procedure, place in made:
        trail.pop(place, None)
        if procedure == "Marcar":
            trail[place] = None
        elif procedure == "DibujaLaberinto":
            trail.clear()
        yield tuple(trail)


def marked(made: list[Call]) -> Marks:
    moments = set(filter(None, trails(made)))
    rooted = [trail if ROOT in trail else (ROOT, *trail) for trail in moments]
    walks = (trail for trail in rooted if len(trail) > 1 and _is_walk(trail))
    return Marks(frozenset(map(frozenset, moments)), frozenset(walks))


def printed(cells: Cells, output: str, first: int = 1) -> Printed:
    """Paths in any notation, since only their numbers are read. They count from `first`."""
    readings = [_possible_walks(numbers_in(text, first)) for text in answers.texts(output)]
    return Printed(cells, max(readings, key=lambda found: sum(map(len, found.values()))))


def numbers_in(text: str, first: int = 1) -> list[int]:
    return [int(digits) + 1 - first for digits in re.findall(r"\d{1,9}", text)]


def _possible_walks(numbers: list[int]) -> dict[range, Route]:
    pairs = list(pairwise(numbers))
    starts = [index for index, pair in enumerate(pairs) if pair == ROOT]
    found = {}
    for start, stride in product(starts, STRIDES):
        if len(walk := _walk(pairs, start, stride)) >= SHORTEST_WALK:
            found[range(start, start + stride * len(walk), stride)] = walk
    return found


def _walk(pairs: list[Place], start: int, stride: int) -> Route:
    walk = [ROOT]
    for index in range(start + stride, len(pairs), stride):
        if dist(walk[-1], pairs[index]) != 1 or pairs[index] in walk:
            break
        walk.append(pairs[index])
    return tuple(walk)


def _is_walk(trail: Route) -> bool:
    return trail[0] == ROOT and all(dist(*step) == 1 for step in pairwise(trail))


def _starts(route: Route, beginning: Route) -> bool:
    return route[: len(beginning)] == beginning
