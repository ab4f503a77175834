"""One move: the handout, an independent statement of the rule, and lanes on every board."""

from itertools import groupby, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tesela import Board, TeselaError
from tesela.game2048 import Position, Rules, engine, handout, move
from tesela.game2048.rules import usual_board
from tesela.geometry import SURFACES
from tesela.kernels import compiled

HANDOUT = [[2, 0, 8, 2], [0, 4, 0, 2], [4, 0, 2, 2], [0, 8, 2, 2]]
SLID = {
    "up": [[2, 4, 8, 4], [4, 8, 4, 4], [0, 0, 0, 0], [0, 0, 0, 0]],
    "left": [[2, 8, 2, 0], [4, 2, 0, 0], [4, 4, 0, 0], [8, 4, 0, 0]],
    "right": [[0, 2, 8, 2], [0, 0, 4, 2], [0, 0, 4, 4], [0, 0, 8, 4]],
    "down": [[0, 0, 0, 0], [0, 0, 0, 0], [2, 4, 8, 4], [4, 8, 4, 4]],
}
PLAYABLE = [("square", surface) for surface in SURFACES if surface != "sphere"] + list(
    product(("hex", "triangle"), ("plane", "cylinder", "torus"))
)


def by_runs(line):
    """A run of n equal tiles, gaps aside, becomes n // 2 doubled tiles and then the odd one."""
    slid, gained = [], 0
    for tile, run in groupby(filter(None, line)):
        pairs, odd = divmod(len(list(run)), 2)
        slid += [2 * tile] * pairs + [tile] * odd
        gained += 2 * tile * pairs
    return slid + [0] * (len(line) - len(slid)), gained


def values(ranks):
    return [2**rank if rank else 0 for rank in ranks]


@pytest.mark.parametrize("direction", SLID)
def test_the_handouts_board_slides_as_drawn(direction):
    assert move(HANDOUT, direction).tiles.tolist() == SLID[direction]
    assert handout.slide_grid(HANDOUT, direction) == SLID[direction]


def test_all_65536_lines_follow_the_rule():
    slide, layout, after = compiled(engine.slide), Rules(Board(1, 4)).layout, np.zeros(4, np.uint8)
    changed = wrong_without_stop = 0
    for ranks in product(range(16), repeat=4):
        line = values(ranks)
        expected, gained = by_runs(line)
        assert handout.slide_line(line) == expected
        assert slide(layout, np.uint8(ranks), 3, after) == (gained if expected != line else -1)
        assert values(after.tolist()) == expected
        changed += expected != line
        wrong_without_stop += handout.slide_line(line, stop=False) != expected
    assert (changed, wrong_without_stop) == (21_210, 462)


@given(st.sampled_from(PLAYABLE), st.data())
def test_every_lane_of_every_board_follows_the_rule(kind, data):
    rules = Rules(usual_board(None, *kind))
    ranks = np.zeros(len(rules.board), np.uint8)
    ranks[list(rules.free_cells)] = [
        data.draw(st.sampled_from([0, 1, 2, 17])) for _ in rules.free_cells
    ]
    before = Position.of_ranks(ranks, rules)
    for direction, lanes in rules.lanes.items():
        assert sorted(cell for lane in lanes for cell in lane) == list(rules.free_cells)
        after, gained, _moved = before.move(direction)
        expected = [by_runs([before.values[cell] for cell in lane]) for lane in lanes]
        assert [[after.values[c] for c in lane] for lane in lanes] == [e[0] for e in expected]
        assert gained == sum(points for _line, points in expected)
        arrived = [0] * len(ranks)
        for journey in before.journeys(direction):
            arrived[journey.cells[-1]] += journey.tile
        assert arrived == after.values


@pytest.mark.parametrize("cells", ["square", "hex", "triangle"])
def test_a_lane_points_the_way_its_direction_is_drawn(cells):
    rules = Rules(usual_board(cells=cells))
    for direction, lanes in rules.lanes.items():
        lane = max(lanes, key=len)
        x, y = rules.board.position([lane[0], lane[2]])
        across, down = (np.array([x[0] - x[1], y[0] - y[1]]) * rules.board.tiling.unit).tolist()
        assert np.degrees(np.arctan2(across, -down)) % 360 == pytest.approx(rules.angles[direction])


def test_a_tile_crosses_a_seam_and_stops_at_a_stone():
    before = Position([[0, 0, 0], [2, 0, 0], [0, 0, 0]], Board(3, surface="torus"))
    assert before.move("left").tiles[1].tolist() == [0, 0, 2]
    assert before.journeys("left")[0].cells == (3, 5)


def test_large_tiles_merge_and_score():
    after = move([[32768, 32768, 2**40, 2**40]], "left")
    assert (after.tiles.tolist(), after.gained) == ([[65536, 2**41, 0, 0]], 65536 + 2**41)
    assert after.position.scene().labels[0] == "65536"


def test_the_hexagon_has_twelve_symmetries_and_the_triangle_six():
    counts = [len(Rules(usual_board(cells=cells)).symmetries) for cells in ("hex", "triangle")]
    assert counts == [12, 6]


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: Rules(Board(4, surface="sphere")), "another direction"),
        (lambda: Rules(Board(5, 4, cells="hex", surface="moebius")), "another direction"),
        (lambda: Rules(Board(4, cells="triangle", surface="klein")), "another direction"),
        (lambda: Rules(Board(1)), "no tile could ever move"),
        (lambda: Rules(Board(3, surface="torus"), stones=[(0, 0)]), "for ever"),
        (lambda: Rules(Board(1000)), "too many cells"),
        (lambda: Rules(four_chance=float("nan")), "from 0 to 1"),
        (lambda: Rules(goal=100), "give a tile"),
        (lambda: Position([[2, 3]]), "power of two"),
        (lambda: Position([[2, 2.5]]), "power of two"),
        (lambda: Position([[2, 2], [2]]), "do not fit"),
        (lambda: Position("2 2"), "rows of tile values"),
        (lambda: Position([[2, 0, 0]], Board(1, 3, surface="cylinder")), "is a stone"),
        (lambda: move([[2, 2]], "up-left"), "choose from up, right"),
    ],
)
def test_nonsense_is_refused_with_the_reason(make, reason):
    with pytest.raises(TeselaError, match=reason):
        make()
