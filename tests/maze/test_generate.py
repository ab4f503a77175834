"""The generators, against the laws of perfect mazes and the known shares of dead ends."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tesela import Board, TeselaError, maze
from tesela.errors import TeselaWarning
from tesela.maze.generators.making import generators_for, make_plan
from tesela.scene import Ink
from tests.support import boards, every_board

ANY_BOARD = generators_for(Board(2, cells="hex"))
DEAD_ENDS = {  # percent on a 100x100 plane of squares, hexes and triangles
    "backtracker": (10.1, 10.1, 10.1),
    "hunt-and-kill": (9.4, 9.7, 9.6),
    "wilson": (29.3, 32.0, 25.0),
    "aldous-broder": (29.3, 32.0, 25.0),
    "kruskal": (30.6, 34.0, 25.7),
    "prim": (35.6, 40.4, 28.0),
    "growing-tree": (27.5, 31.9, 21.8),
    "binary-tree": (25.0,),
    "sidewinder": (27.9,),
    "eller": (29.5,),
    "division": (27.0,),
}


def steps_from(made, start):
    """Breadth-first distances, by the board's own tables rather than the maze's stepping."""
    steps, queue = {start: 0}, [start]
    for cell in queue:
        for side, other in enumerate(made.board.sides[cell].tolist()):
            if not made.walls[cell] >> side & 1 and other not in steps:
                assert other >= 0
                assert not made.walls[other] >> int(made.board.arrivals[cell, side]) & 1
                steps[other] = steps[cell] + 1
                queue.append(other)
    return steps


def assert_perfect(made, cells):
    open_sides = sum(made.board.tiling.side_count - int(one).bit_count() for one in made.walls)
    assert (len(steps_from(made, made.entrance)), open_sides) == (cells, 2 * (cells - 1))
    assert maze.census(made)[:2] == (cells, cells - 1)


@every_board()
def test_every_method_makes_a_perfect_maze(board):
    assert len(generators_for(board)) == (11 if board.cells == "square" else 7)
    for method in generators_for(board):
        assert_perfect(maze.generate(board, method, seed=1), len(board))


@given(boards(most=4), st.integers(0, 2**64 - 1))
def test_tiny_boards_whose_cells_meet_twice_are_perfect_too(board, seed):
    for method in generators_for(board):
        assert_perfect(maze.generate(board, method, seed=seed), len(board))


@pytest.mark.parametrize("cells", ["hex", "triangle"])
@pytest.mark.parametrize("shape", ["rhombus", "hexagon", "triangle"])
def test_other_outlines(cells, shape):
    board = Board(4, cells=cells, shape=shape)
    for method in ANY_BOARD:
        assert_perfect(maze.generate(board, method, seed=2), len(board))


@pytest.mark.parametrize("method", maze.GENERATORS)
def test_a_seed_gives_the_same_maze_plain_and_compiled(method):
    glued = [Board(9, 12, cells=cells, surface="klein") for cells in ("square", "hex", "triangle")]
    for seed, board in enumerate([Board(1, 7), Board(7, 1), Board(20, 13), *glued]):
        if method in generators_for(board):
            newest = 0.5 * (method == "growing-tree")
            plan = make_plan(board, method, seed, seed % 2 / 2, None, "corners", newest)
            assert (plan.dug(fast=False) == plan.dug(fast=True)).all()


@pytest.mark.parametrize("method", maze.GENERATORS)
def test_the_share_of_dead_ends(method):
    for cells, percent in zip(("square", "hex", "triangle"), DEAD_ENDS[method], strict=False):
        plan = make_plan(Board(100, cells=cells), method, 3, 0, None, "corners", 0)
        made = plan.maze(plan.dug(fast=True))
        assert maze.census(made).dead_ends / 100 == pytest.approx(percent, abs=1.5)


@pytest.mark.parametrize("method", ["wilson", "aldous-broder", "kruskal"])
def test_only_the_random_walks_are_uniform_over_the_192_mazes_of_3x3(method):
    plan, each = make_plan(Board(3), method, 0, 0, None, "corners", 0), 150
    seen = Counter(replace(plan, seed=seed).dug(fast=True).tobytes() for seed in range(192 * each))
    chi_square = sum((count - each) ** 2 / each for count in seen.values())
    assert len(seen) == 192
    assert (chi_square < 257) == (method != "kruskal")  # chance exceeds 257 once in 1,000


def test_a_growing_tree_of_the_newest_cell_winds_like_the_backtracker():
    made = maze.generate(Board(100), "growing-tree", seed=1, newest=1)
    assert maze.census(made).dead_ends / 100 == pytest.approx(10.1, abs=1.5)


@pytest.mark.parametrize("share", [0.25, 0.5, 1])
def test_braiding_removes_its_share_of_dead_ends_and_closes_nothing(share):
    board = Board(20, cells="hex", surface="torus")
    perfect, braided = (maze.generate(board, "prim", seed=4, braid=one) for one in (0, share))
    wanted = maze.census(perfect).dead_ends * (1 - share)
    assert maze.census(braided).dead_ends == pytest.approx(wanted, abs=1.5)
    assert not (braided.walls & ~perfect.walls).any()


@pytest.mark.parametrize("method", ANY_BOARD)
def test_a_mask_shapes_the_maze(method):
    ring = np.ones((8, 9), bool)
    ring[2:6, 3:6] = ring[0, 0] = ring[-1, -2:] = False
    made = maze.generate(Board(8, 9), method, seed=5, mask=ring)
    assert_perfect(made, ring.sum())
    assert set(steps_from(made, made.entrance)) == set(np.flatnonzero(ring))
    assert (made.entrance, made.exits) == (1, (69,))


def test_a_seam_can_join_the_pieces_of_a_mask():
    mask = [[1, 0, 1]] * 3
    assert_perfect(maze.generate(Board(3, surface="cylinder"), seed=1, mask=mask), 6)


def test_a_mask_in_pieces_gives_its_largest_and_says_so():
    with pytest.warns(TeselaWarning, match="4 of 6 cells"):
        made = maze.generate(Board(2, 4), mask=[[1, 0, 1, 1]] * 2)
    assert set(steps_from(made, made.entrance)) == {2, 3, 6, 7}
    with pytest.warns(TeselaWarning, match="1 of 2 cells"):
        assert_perfect(maze.generate(Board(2), mask=[[0, 1], [1, 0]]), 1)


@every_board(4, 6)
def test_the_ends_of_the_longest_path(board):
    made = maze.generate(board, "kruskal", seed=6, ends="longest")
    longest = max(max(steps_from(made, cell).values()) for cell in range(len(board)))
    assert steps_from(made, made.entrance)[made.exits[0]] == longest


@pytest.mark.parametrize("method", maze.GENERATORS)
def test_the_animation_ends_in_the_same_maze(method):
    board, choices = Board(5, 6, surface="torus"), {"seed": 7, "braid": 0.5}
    made = maze.generate(board, method, **choices)
    for frames in (None, 10):
        animation = maze.animate_generation(board, method, frames=frames, **choices)
        scenes = list(animation)
        assert len(scenes) == animation.count <= (frames or 10**4) + 1
        assert (scenes[-1].walls == made.walls).all()
        assert all((scene.inks == Ink.CURRENT).sum() == 1 for scene in scenes[:-1])


def test_wilsons_trail_is_drawn_without_its_loops():
    board = Board(6)
    scenes = maze.animate_generation(board, "wilson", seed=1, frames=None)
    trails = [line.cells for scene in scenes for line in scene.lines]
    assert max(map(len, trails)) > 4
    for trail in trails:
        assert len(set(trail)) == len(trail)
        assert all(other in board.sides[cell] for cell, other in pairwise(trail))


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"method": "maze"}, "choose from backtracker"),
        ({"method": "eller", "mask": np.ones((4, 4))}, "needs a rectangle of squares"),
        ({"method": "division", "board": Board(4, cells="hex")}, "needs a rectangle of squares"),
        ({"braid": 50}, "from 0 to 1"),
        ({"braid": float("nan")}, "from 0 to 1"),
        ({"newest": 0.5}, "growing-tree"),
        ({"mask": np.zeros((4, 4))}, "leaves no cell"),
        ({"mask": np.ones((3, 4))}, "takes 4x4"),
        ({"ends": "far"}, "corners, longest"),
        ({"seed": -1}, "seed"),
        ({"board": (4, 4)}, "give a board"),
        ({"board": Board(20_000)}, "the limit is"),
    ],
)
def test_bad_choices_are_explained(choices, message):
    with pytest.raises(TeselaError, match=message):
        maze.generate(**{"board": Board(4), **choices})
