"""Questions that follow a handout's algorithm by hand: the maze's tree, and 2048's stop."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count, cycle
from typing import TypeVar

from tesela import rng
from tesela.errors import InputError
from tesela.game2048.handout import slide_line, slide_steps
from tesela.game2048.position import Position
from tesela.i18n import _
from tesela.lab.exercises.exercise import Exercise
from tesela.lab.exercises.maze import MazeExercise, random_maze
from tesela.lab.exercises.slide import SlideExercise, random_tiles
from tesela.lab.worksheets.sheets import BLANK, Question, QuestionSet, Rows
from tesela.maze.arrays import WALL
from tesela.maze.solvers.tree import build_tree

Drawn = TypeVar("Drawn", bound=Hashable)
Tiles = tuple[int, ...]
MazeRows = tuple[tuple[int, ...], ...]

_TREE_SIZES = ((5, 5), (5, 7), (7, 5), (5, 7))  # with the outer wall; about a dozen nodes
_LONGEST_TREE_SIDE = 7
_LARGEST_TILE = 32  # so that a whole row can be written in one box of the table
_TRIES = 20


class TreeByHand(MazeExercise):
    name = "tree"

    def __init__(self, *, size: tuple[int, int] | None = None) -> None:
        if size and max(size) > _LONGEST_TREE_SIDE:
            message = _("found the size {0}x{1}; a tree fits on the page only up to {2}x{2}.")
            raise InputError(message.format(*size, _LONGEST_TREE_SIDE))
        super().__init__(size=size)


class StopByHand(SlideExercise):
    name = "stop"


def tree_set(exercise: Exercise, random: rng.Stream) -> QuestionSet:
    instructions = _(
        "Draw each maze's tree, with the entrance as its root. A node has four children, in the "
        "order N, E, S, W. A wall or a cell already visited gives an empty child, and the exit is "
        "a leaf. Finish each child before you start the next. Then write the nodes in preorder."
    )
    size = exercise.size if isinstance(exercise, TreeByHand) else None
    return _("The tree of a maze"), instructions, _trees(size, random)


def stop_set(exercise: Exercise, random: rng.Stream) -> QuestionSet:
    instructions = _(
        "Slide each row left, one tile at a time. Positions count from 1, and stop starts at 1. "
        "Look back over empty cells, no further than stop, for the target; if it holds another "
        "number, take the next position. After a merge, stop becomes the target plus 1. "
        "Fill in a line for each tile. Then say what the row would become with no stop variable."
    )
    return _("The stop variable in 2048"), instructions, _stops(random)


def _fresh(draw: Callable[[], Drawn], suits: Callable[[Drawn], bool], used: set[Drawn]) -> Drawn:
    """A draw that suits and is new to the sheet. When those run out, any that suits."""
    suitable = filter(suits, iter(draw, None))
    for _try in range(_TRIES):
        drawn = next(suitable)
        if drawn not in used:
            break
    else:
        used.clear()
    used.add(drawn)
    return drawn


def _trees(size: tuple[int, int] | None, random: rng.Stream) -> Iterator[Question]:
    def draw(size: tuple[int, int]) -> MazeRows:
        return tuple(map(tuple, random_maze(size, random, holes=0.4).tolist()))

    used: set[MazeRows] = set()
    for chosen in cycle([size] if size else _TREE_SIZES):
        yield _tree_question(_fresh(partial(draw, chosen), _is_worth_drawing, used))


def _is_worth_drawing(rows: MazeRows) -> bool:
    """The tree forks, and takes in every free cell."""
    tree = build_tree(rows)
    free_cells = sum(code != WALL for row in rows for code in row)
    return tree.leaves > 1 and len(tree) == free_cells


def _tree_question(rows: MazeRows) -> Question:
    tree = build_tree(rows)
    names = {node.cell: tree.maze.name(node.cell) for node in tree}  # in preorder
    given = replace(tree.maze.scene(), style="grid", labels=names)
    solved = replace(given, tree=tree.scene().tree)
    prompt = _("Preorder: {0}")
    answer = prompt.format("  ".join(names.values()))
    return Question(prompt.format(BLANK * 11), answer, given, solved, None, freehand=True)


def _stops(random: rng.Stream) -> Iterator[Question]:
    """Every row has a merge. In every second one, the stop variable changes the result."""

    def draw() -> Tiles:
        rows = (random_tiles(random)[0] for _try in count())
        return tuple(next(row for row in rows if row.max() <= _LARGEST_TILE).tolist())

    used: set[Tiles] = set()
    while True:
        yield _stop_question(_fresh(draw, _merges, used))
        yield _stop_question(_fresh(draw, _needs_stop, used))


def _merges(tiles: Tiles) -> bool:
    return slide_line(tiles).count(0) > tiles.count(0)


def _needs_stop(tiles: Tiles) -> bool:
    return slide_line(tiles) != slide_line(tiles, stop=False)


def _stop_question(tiles: Tiles) -> Question:
    heading = (_("Position"), _("Tile"), _("Target"), _("Row after"), _("Stop after"))
    lines = _traced(tiles)
    blank_lines = [(position, tile, "", "", "") for position, tile, *_asked in lines]
    prompt, scene = _("With no stop variable: {0}"), Position([tiles]).scene()
    answer = prompt.format(_spelled(slide_line(tiles, stop=False)))
    tables = (heading, *blank_lines), (heading, *lines)
    return Question(prompt.format(BLANK * 2), answer, scene, scene, None, *tables)


def _traced(tiles: Tiles) -> Rows:
    """For each tile: its position, its value, its target, and the row and the stop it leaves."""
    line, by_place = list(tiles), {}
    for _action, place, target, stop in slide_steps(line):
        values = place + 1, tiles[place], target + 1, _spelled(line), int(stop) + 1
        by_place[place] = tuple(map(str, values))  # a tile's last step is the one that stays
    return tuple(by_place.values())


def _spelled(line: list[int]) -> str:
    """As the handout writes a row."""
    return f"[{','.join(map(str, line))}]"
