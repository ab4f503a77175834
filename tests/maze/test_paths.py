"""Listing and counting, against brute force and against published counts."""

import tracemalloc
from itertools import islice, pairwise
from math import comb
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tesela import Board, maze
from tesela.errors import InputError, LimitError
from tesela.kernels.choice import forcing
from tesela.maze import Maze
from tesela.maze.counting.listing import every_path, found_paths
from tests.support import boards, shared

A007764 = [
    1, 2, 12, 184, 8512, 1262816, 575780564, 789360053252, 3266598486981642,
    41044208702632496804, 1568758030464750013214100, 182413291514248049241470885236,
    64528039343270018963357185158482118,
]  # fmt: skip
GLUED = {
    "cylinder": [49, 1464, 130845],
    "moebius": [41, 1117, 92649],
    "torus": [130, 5890, 868262],
    "klein": [130, 6006, 877852],
}
MICROMOUSE = {  # the shortest routes, and all of them
    "09MM2019C_Cheese.maze": (1, 82),
    "16MM2017CX.maze": (1, 10),
    "japan2017ef.txt": (1, 10),
    "16MM2019CX.maze": (18, 37944),
    "apec2013.txt": (4, 24),
    "apec2018.txt": (2, 112),
    "taiwan-2014-final.txt": (5, 18902784),
    "uk2015f.txt": (2, 360),
    "21MM2018HX_Taiwan.maze": (38, None),
    "32MM2019HX.maze": (24, None),
}


def open_board(side, **names):
    return Maze(Board(side, **names), exits=(side * side - 1,))


def brute_force(made, path):
    if path[-1] in made.exits:
        return [path]
    onward = set(made.beyond(path[-1])) - set(path)
    return [found for cell in onward for found in brute_force(made, (*path, cell))]


@st.composite
def small_mazes(draw):
    """On any board, with walls of both kinds, several exits, and perhaps no way out."""
    board = draw(boards(most=5).filter(lambda board: len(board) <= 24))
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    ends = random.integers(len(board), size=1 + draw(st.integers(1, 3)))
    blocked = random.random(len(board)) < 0.1
    blocked[ends] = False
    shut = random.random((len(board), 8)) < (0.3 if board.cells == "hex" else 0.1)
    return Maze(board, blocked, np.packbits(shut), ends[0], tuple(ends[1:]))


@given(small_mazes())
def test_listing_and_counting_agree_with_brute_force(made):
    expected = brute_force(made, (made.entrance,))
    listed = [tuple(path.tolist()) for path in maze.paths(made)]
    assert sorted(listed) == sorted(expected)
    assert maze.count_paths(made) == len(expected)
    lengths = list(map(len, listed))
    assert maze.count_shortest_paths(made) == ((lengths and lengths.count(min(lengths))) or 0)
    assert lengths[:1] == sorted(lengths)[:1]


@given(small_mazes().filter(lambda made: made.entrance not in made.exits))
def test_the_kernels_agree_with_the_short_forms(made):
    plain = [path.tolist() for path in found_paths(every_path(made))]
    with forcing(compiled=True):
        assert [path.tolist() for path in maze.paths(made)] == plain
        assert maze.count_paths(made) == len(plain)


@given(small_mazes().filter(lambda made: made.entrance not in made.exits))
def test_every_step_forward_leads_to_a_path(made):
    actions = [step.action for step in every_path(made)][1:]
    assert ("advance", "retreat") not in pairwise(actions)


def test_a_large_room_that_leads_nowhere_costs_nothing():
    blocked = np.zeros((40, 40), bool)
    blocked[1, 1:] = True
    made = Maze(Board(40), blocked, exits=(39,))
    assert [path.tolist() for path in maze.paths(made)] == [list(range(40))]
    assert maze.count_paths(made) == 1


def test_listing_is_lazy_and_its_memory_does_not_grow():
    listed = maze.paths(open_board(12))
    assert len({path.tobytes() for path in islice(listed, 5000)}) == 5000
    tracemalloc.start()
    count = sum(1 for _ in islice(listed, 100_000))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 100_000
    assert peak < 2**21


def test_all_the_paths_of_an_open_6x6_are_listed():
    assert sum(1 for _ in maze.paths(open_board(6))) == A007764[5]


def test_the_open_boards():
    assert [maze.count_paths(open_board(side)) for side in range(1, 14)] == A007764
    for side in (1, 2, 7, 120):
        assert maze.count_shortest_paths(open_board(side)) == comb(2 * side - 2, side - 1)


@pytest.mark.parametrize("surface", GLUED)
def test_the_glued_boards(surface):
    counts = [maze.count_paths(open_board(side, surface=surface)) for side in (3, 4, 5)]
    assert counts == GLUED[surface]


@pytest.mark.parametrize("name", MICROMOUSE)
def test_the_contest_mazes(name):
    made, (shortest, every) = maze.load(shared(f"data/micromouse/{name}")), MICROMOUSE[name]
    assert maze.count_shortest_paths(made) == shortest
    assert every is None or maze.count_paths(made) == every


def test_the_sweep_runs_along_a_strip_whichever_way_it_lies():
    lying, standing = (Maze(Board(*size), exits=(1199,)) for size in ((4, 300), (300, 4)))
    assert maze.count_paths(lying, memory=8) == maze.count_paths(standing, memory=8) > 2**600
    assert maze.count_paths(Maze(Board(2, 3000), exits=(5999,))) == 2**2999


def test_corridors_that_stand_for_many_paths_multiply_in_the_kernel():
    """Two ladders leave a room and meet again, so the room's edges carry over 64 bits."""
    blocked = np.zeros((6, 150), bool)
    blocked[2:4, 6:-1] = True
    made = Maze(Board(6, 150), blocked, exits=(5 * 150,))
    plain = maze.count_paths(made)
    with forcing(compiled=True):
        assert maze.count_paths(made) == plain > 2**250


@pytest.mark.parametrize("seed", range(4))
def test_the_kernel_counts_between_any_two_cells_of_a_room_with_pillars(seed):
    random = np.random.default_rng(seed)
    board = Board(6, cells="hex") if seed % 2 else Board(8)
    start, goal, *pillars = random.permutation(len(board))[:6]
    made = Maze(board, np.isin(range(len(board)), pillars), entrance=start, exits=(goal,))
    with forcing(compiled=False):
        plain = maze.count_paths(made)
    with forcing(compiled=True):
        assert maze.count_paths(made) == plain


def test_a_count_is_refused_within_its_memory():
    maze.count_paths(open_board(10))  # loads the kernels
    tracemalloc.start()
    with pytest.raises(LimitError, match=r"too wide.* over 20 MB"):
        maze.count_paths(open_board(14), memory=20)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 22 * 2**20


def test_a_count_is_refused_when_the_machine_lacks_the_memory(monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=2**20))
    with pytest.raises(LimitError, match="more memory than is free"):
        maze.count_paths(open_board(20), memory=10**6)


def test_a_hopeless_count_is_refused_before_it_starts():
    with pytest.raises(LimitError, match="every order tried"):
        maze.count_paths(open_board(60))
    with pytest.raises(LimitError, match="junctions"):
        maze.count_paths(open_board(60), memory=1)


def test_bad_arguments():
    with pytest.raises(InputError, match="limit"):
        maze.paths(open_board(2), limit=-1)
    with pytest.raises(InputError, match="memory"):
        maze.count_paths(open_board(2), memory=0)
