"""The tree practical as students get it wrong."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

from tesela.i18n import N_
from tesela.lab.exercises import tree_evidence
from tesela.lab.exercises.exercise import FROM_ZERO, NO_DIRECTION, Answer, Mistake, Symptom
from tesela.lab.exercises.maze import DEAD_ENDS, THROUGH_WALL
from tesela.lab.exercises.tree_evidence import Evidence, Printed, agrees
from tesela.lab.exercises.tree_readings import (
    COMPASS,
    ROOT,
    Branches,
    Cells,
    Order,
    Place,
    grown,
    growths,
    holds,
    transposed,
)
from tesela.maze.arrays import EXIT, FREE, WALL

NEVER_UNMARKING = Mistake(
    "never-unmarking",
    N_("never unmarking. Call Desmarcar on leaving a node, so that only the path stays marked."),
)
FIRST_EXIT = Mistake(
    "only-the-first-exit", N_("stopping at the first exit. Walk the whole tree, for every path.")
)
BREADTH_FIRST = Mistake(
    "breadth-first",
    N_("searching breadth first. The handout's tree finishes each child before it tries the next."),
)
EVERY_PATH = Mistake(
    "unvisiting-cells",
    N_("taking a cell's visited mark off again. Each cell is one node of the tree, at most."),
)

# Each test gets the maze with the program's axes, and the answer.
Test = Callable[[Cells, Answer], bool]


def symptoms() -> Iterator[Symptom]:
    tests: list[tuple[Mistake, Test]] = [
        (NEVER_UNMARKING, _never_unmarks),
        (FIRST_EXIT, _stops_at_the_first_exit),
        (THROUGH_WALL, _ignores_inner_walls),
        (FROM_ZERO, _counts_from_zero),
        (EVERY_PATH, _shows_other_paths_too),
    ]
    for mistake, test in tests:
        yield Symptom(mistake, partial(_with_either_axes, test))
    for missing in COMPASS:
        for turn in (lambda cells: cells, transposed):
            yield Symptom(NO_DIRECTION, partial(_lacks, missing, turn))
    yield Symptom(BREADTH_FIRST, partial(_with_either_axes, _goes_breadth_first), "general")
    yield Symptom(DEAD_ENDS, partial(_with_either_axes, _prints_the_preorder), "general")


def _with_either_axes(test: Test, answer: Answer) -> bool:
    return test(answer.case.cells, answer) or test(transposed(answer.case.cells), answer)


def _trees(cells: Cells, directions: Order = COMPASS) -> set[Branches]:
    return {grown(cells, growth) for growth in growths(directions)}


def _evidence(cells: Cells, answer: Answer) -> list[Evidence]:
    return list(tree_evidence.gathered(cells, answer.output, answer.errors).values())


def _marking_order(answer: Answer) -> list[Place]:
    made = tree_evidence.calls(answer.errors)
    return list(dict.fromkeys([ROOT, *(place for name, place in made if name == "Marcar")]))


def _never_unmarks(cells: Cells, answer: Answer) -> bool:
    if any(name == "Desmarcar" for name, _place in tree_evidence.calls(answer.errors)):
        return False
    order = _marking_order(answer)
    for tree in _trees(cells):
        inner = [place for place in tree.preorder if holds(cells, place) != EXIT]
        if order in (list(tree.preorder), inner):
            return True
    return False


def _stops_at_the_first_exit(cells: Cells, answer: Answer) -> bool:
    return any(
        not evidence.strays(tree) and evidence.shown(tree) == [*tree.paths[:1]]
        for evidence in _evidence(cells, answer)
        for tree in _trees(cells)
    )


def _lacks(missing: Place, turn: Callable[[Cells], Cells], answer: Answer) -> bool:
    cells = turn(answer.case.cells)
    others = tuple(direction for direction in COMPASS if direction != missing)
    found = _evidence(cells, answer) or [Printed(cells, {})]
    return any(agrees(evidence, tree) for evidence in found for tree in _trees(cells, others))


def _ignores_inner_walls(cells: Cells, answer: Answer) -> bool:
    def opened(row: tuple[int, ...]) -> tuple[int, ...]:
        return (WALL, *(FREE if cell == WALL else cell for cell in row[1:-1]), WALL)

    room = (cells[0], *map(opened, cells[1:-1]), cells[-1])
    return any(agrees(one, tree) for one in _evidence(cells, answer) for tree in _trees(room))


def _counts_from_zero(cells: Cells, answer: Answer) -> bool:
    shifted = tree_evidence.printed(cells, answer.output, first=0)
    return any(agrees(shifted, tree) for tree in _trees(cells))


def _goes_breadth_first(cells: Cells, answer: Answer) -> bool:
    """It marks the cells in order of distance, or prints a shortest path to each exit."""
    order = _marking_order(answer)
    walks = tree_evidence.printed(cells, answer.output).possible.values()
    reached = {(place, steps) for walk in walks for steps, place in enumerate(walk)}
    for through_exits in (True, False):
        distances = _distances(cells, through_exits)
        if set(order) == set(distances) and order == sorted(order, key=distances.__getitem__):
            return True
        exits = {place: far for place, far in distances.items() if holds(cells, place) == EXIT}
        if reached.issuperset(exits.items()):
            return True
    return False


def _distances(cells: Cells, through_exits: bool) -> dict[Place, int]:
    distances, queue = {ROOT: 0}, deque([ROOT])
    while queue:
        row, col = place = queue.popleft()
        if holds(cells, place) == EXIT and not through_exits:
            continue
        for beyond in ((row + down, col + right) for down, right in COMPASS):
            if beyond not in distances and holds(cells, beyond) != WALL:
                distances[beyond] = distances[place] + 1
                queue.append(beyond)
    return distances


def _shows_other_paths_too(cells: Cells, answer: Answer) -> bool:
    """The paths of every order of directions are among those shown."""
    trees = {grown(cells, growth) for growth in growths() if growth.exits == "leaves"}
    return any(
        all(len(evidence.shown(tree)) == len(tree.paths) for tree in trees)
        for evidence in _evidence(cells, answer)
    )


def _prints_the_preorder(cells: Cells, answer: Answer) -> bool:
    """Up to the first exit, it prints each node as it meets it."""
    numbers = tree_evidence.numbers_in(answer.output)
    pairs = list(pairwise(numbers))
    for tree in _trees(cells):
        met = list(tree.preorder[: tree.preorder.index(tree.paths[0][-1]) + 1])
        for start in (index for index, pair in enumerate(pairs) if pair == ROOT):
            if any(pairs[start::stride][: len(met)] == met for stride in tree_evidence.STRIDES):
                return True
    return False
