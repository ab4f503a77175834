from collections import Counter

import numpy as np
import pytest
from hypothesis import given

from tesela import Board
from tesela.errors import InputError, LimitError
from tesela.geometry import Map
from tests.support import PAIRS, boards, every_board

TOPOLOGY = {
    "plane": (1, True),
    "cylinder": (0, True),
    "moebius": (0, False),
    "torus": (0, True),
    "klein": (0, False),
    "projective": (1, False),
    "sphere": (2, True),
}


@given(boards())
def test_crossing_a_side_and_coming_back_returns_home(board):
    cell, side = np.nonzero(board.sides >= 0)
    there = board.cross(cell, side)
    back = board.cross(there.cell, there.side)
    assert (back.cell == cell).all()
    assert (back.side == side).all()
    assert (back.flipped == there.flipped).all()
    assert (board.arrivals[cell, side] == there.side).all()


@given(boards())
def test_neighbours_are_mutual_as_often_one_way_as_the_other(board):
    meetings = Counter((a, b) for a, row in enumerate(board.neighbours.tolist()) for b in row)
    assert all(meetings[b, a] == times for (a, b), times in meetings.items() if b >= 0)


@pytest.mark.parametrize(("cells", "surface"), PAIRS)
def test_every_size_that_fits_has_the_surfaces_topology_and_is_in_one_piece(cells, surface):
    for rows, cols in np.ndindex(6, 6):
        try:
            board = Board(rows + 1, cols + 1, cells=cells, surface=surface)
        except InputError:
            continue
        assert (board.euler, board.orientable) == TOPOLOGY[surface], board
        reached = [0]
        for cell in reached:
            reached.extend({*board.sides[cell].tolist()} - {-1, *reached})
        assert len(reached) == len(board), board
        if surface in ("torus", "klein", "projective", "sphere"):
            assert (board.neighbours >= 0).all(), board


@pytest.mark.parametrize(("cells", "surface"), PAIRS)
def test_sizes_fit_exactly_when_their_parity_allows(cells, surface):
    needs = {
        ("square", "sphere"): lambda r, c: r == c,
        ("hex", "moebius"): lambda r, c: r % 2,
        ("hex", "projective"): lambda r, c: r % 2,
        ("hex", "torus"): lambda r, c: r % 2 == 0,
        ("triangle", "moebius"): lambda r, c: (r + c) % 2 == 0,
        ("triangle", "projective"): lambda r, c: (r + c) % 2 == 0,
        ("triangle", "torus"): lambda r, c: r % 2 == c % 2 == 0,
        **{("triangle", name): lambda r, c: c % 2 == 0 for name in ("cylinder", "klein", "sphere")},
    }.get((cells, surface), lambda r, c: True)
    for size in [(4, 4), (4, 5), (5, 4), (5, 5)]:
        if needs(*size):
            assert Board(*size, cells=cells, surface=surface).size == size
        else:
            with pytest.raises(InputError, match=r"nearest sizes that do: \dx\d"):
                Board(*size, cells=cells, surface=surface)


@every_board()
def test_a_folded_board_has_the_neighbours_of_its_repeated_picture(board):
    y, col = np.mgrid[-14:20, -18:26]
    x = col * board.tiling.pitch + y % board.tiling.pitch
    picture = board.fold(x, y).cell
    steps = np.array(board.tiling.touching)[board.tiling.kind(x, y)]
    around = board.fold(x[..., None] + steps[..., 0], y[..., None] + steps[..., 1]).cell
    seen = picture >= 0
    assert (np.sort(around[seen]) == np.sort(board.neighbours[picture[seen]])).all()


def test_the_corner_of_a_torus_has_the_handouts_neighbours():
    board = Board(10, surface="torus")
    rows, cols = board.row_col(board.neighbours[0])
    found = set(zip(rows + 1, cols + 1, strict=True))
    assert found == {(1, 2), (2, 1), (2, 2), (1, 10), (2, 10), (10, 10), (10, 1), (10, 2)}


@pytest.mark.parametrize(
    ("cells", "shape", "side", "count", "open_sides"),
    [
        ("hex", "hexagon", 3, 19, 30),
        ("hex", "triangle", 4, 10, 24),
        ("hex", "rhombus", 3, 9, 22),
        ("triangle", "triangle", 4, 16, 12),
        ("triangle", "hexagon", 2, 24, 12),
    ],
)
def test_other_outlines(cells, shape, side, count, open_sides):
    board = Board(side, cells=cells, shape=shape)
    assert (len(board), (board.sides < 0).sum(), board.euler) == (count, open_sides, 1)
    assert set(np.nonzero(board.sides < 0)[0]) <= set(board.rim)
    assert board.flatten(board.unflatten(np.arange(count))).tolist() == list(range(count))


def test_a_board_can_carry_its_own_maps():
    shifted = Board(9, 12, surface="torus", maps=[Map(dx=12), Map(dx=5, dy=9)])
    assert shifted.sides[0, 0] == shifted.cell(8, 5)
    assert (shifted.euler, shifted.orientable) == (0, True)
    assert Board.from_json(shifted.to_json()) == shifted != Board(9, 12, surface="torus")


@pytest.mark.parametrize("maps", [[Map(dx=2)], [Map(dx=4, xx=2)], [Map(dx=4)] * 4])
def test_maps_that_do_not_glue_are_refused(maps):
    with pytest.raises(InputError):
        Board(4, maps=maps)


def test_a_board_in_pieces_is_refused():
    with pytest.raises(InputError, match="5x2"):
        Board(5, 1, cells="triangle")


def test_a_large_board_costs_only_its_rim_and_a_huge_one_is_refused():
    assert Board(4096, surface="klein").euler == 0
    with pytest.raises(LimitError):
        Board(10**9)
