"""Life's start, its past, its settings and its selection."""

import numpy as np
import pytest

from tesela import Board, life
from tesela.documents import limits
from tesela.documents.positions import CellSpan, spot_of
from tesela.documents.resizing import resized
from tesela.documents.selection import Selection
from tesela.geometry import TILINGS
from tesela.life import Pattern
from tesela.limits import Limit
from tests.documents.tabs import DirectTab, at
from tests.support import every_board

ELL = "o$o$2o!"


@pytest.fixture
def tab():
    return DirectTab("life")


def change(tab, **fields):
    """As the page does: the other fields of the board go along."""
    setup = tab.ask("look")["setup"]
    board = {name: setup.get(name) for name in ("cells", "surface", "rows", "cols")}
    return tab.ask("change", **fields if "rule" in fields else board | fields)


def draw(tab, *cells, **board):
    tab.ask("start", pattern="empty", **board)
    tab.ask("draw", places=at(*cells), alive=True)
    return tab.saved()


@pytest.mark.parametrize(
    "fields", [{}, {"rule": "B36/S23"}, {"surface": "klein"}, {"rows": 20}, {"cells": "hex"}]
)
def test_a_change_during_a_run_leaves_the_start_and_keeps_the_new_setting(tab, fields):
    first = draw(tab, 51, 52, 53, 63, rows=10, cols=10)
    tab.ask("step", steps=7)
    changed = change(tab, **fields) if fields else tab.ask("draw", places=at(0), alive=True)
    rewound = tab.ask("rewind")
    assert (changed["generation"], rewound["generation"]) == ("7", "0")
    assert rewound["setup"] == changed["setup"]
    assert np.array_equal(*(one.array(one.box) for one in (tab.saved(), first)))


def test_stepping_back_gives_the_run_as_it_was_with_its_changes(tab):
    tab.ask("start", pattern="soup", rows=12, cols=12, seed=1)
    past = []
    for generation in range(40):
        if generation == 10:
            tab.ask("draw", places=at(1, 2, 3), alive=True)
        if generation == 20:
            change(tab, rule="B36/S23")
        past.append(tab.saved())
        tab.ask("step")
    for expected in reversed(past):
        tab.ask("step_back")
        assert (tab.saved(), tab.saved().rule) == (expected, expected.rule)
    assert tab.ask("step_back")["generation"] == "0"


def test_a_typed_generation_is_reached_from_either_side_but_not_before_the_start(tab):
    tab.ask("load", b"#CXRLE Gen=5\nx = 3, y = 3\nbo$2bo$3o!", name="a.rle")
    first = tab.saved()
    for typed, generation in [("2^9", 512), ("100", 100)]:
        tab.ask("goto", generation=typed)
        assert tab.saved() == life.run(first, generation - 5)
    assert "starts at generation 5" in tab.refusal("goto", generation="4")
    assert "the limit is" in tab.refusal("goto", generation="1e9999")


def test_going_back_beyond_the_changes_that_are_kept_says_so(tab, monkeypatch):
    monkeypatch.setattr(limits, "RUN_EDITS", Limit(2, ""))
    draw(tab, 1, 2, 3)
    for cell in (500, 600, 700):
        tab.ask("step", steps=2)
        tab.ask("draw", places=at(cell), alive=True)
    assert tab.ask("goto", generation="3")["population"] == "3"
    assert "last 2 changes" in tab.notes


@pytest.mark.parametrize(
    "detour",
    [
        [{"cells": "hex"}, {"cells": "square"}],
        [{"cells": "triangle"}, {"cells": "hex"}, {"cells": "square"}],
        [{"surface": "sphere"}, {"surface": "torus"}],
        [{"surface": "sphere"}, {"surface": "klein"}, {"surface": "torus"}],
        [{"rows": 60}, {"rows": 48}],
    ],
)
def test_changing_back_gives_the_same_rule_board_and_cells(tab, detour):
    first = draw(tab, 1000, 1001, 1066, rule="B36/S23")
    for fields in detour:
        change(tab, **fields)
    assert (tab.saved(), tab.saved().full_rule) == (first, "B36/S23:T64,48")


@pytest.mark.parametrize("surface", ["torus", "klein"])
@pytest.mark.parametrize("size", [(12, 8), (8, 11), (7, 7), None])
def test_a_glider_stays_whole_on_another_board_wherever_it_lies(surface, size):
    old = Board(8, surface=surface)
    new = size and Board(*size, surface=surface)
    for generation in range(32):
        glider = resized(life.run(life.load("glider", board=old), generation), old, new)
        assert [count for _at, count in life.populations(glider, 8)] == [5] * 9, generation


@every_board()
def test_any_soup_fits_a_larger_board(board):
    larger = Board.near(board.rows + 2, board.cols + 2, cells=board.cells, surface=board.surface)
    for density in (0.1, 0.6):
        soup = life.soup(board, density, seed=1)
        assert resized(soup, board, larger).population == soup.population


def test_a_run_that_does_not_fit_says_so_and_is_one_undo_away(tab):
    tab.ask("step", steps=9)
    assert change(tab, rows=30)["generation"] == "0"
    assert "Undo brings it back" in tab.notes
    assert tab.ask("undo")["generation"] == "9"


@pytest.mark.parametrize(("typed", "taller"), [("T30+5,20", "T30+5,24"), ("K30,20*", "K30,24*")])
def test_a_shift_or_a_twist_stays_through_a_link_and_another_size(tab, typed, taller):
    tab.ask("start", pattern="glider")
    change(tab, rule=f"B3/S23:{typed}")
    linked = tab.another(link=tab.ask("link")["setup"]).saved()
    assert (linked, linked.full_rule) == (tab.saved(), f"B3/S23:{typed}")
    change(tab, rows=24)
    assert tab.saved().full_rule == f"B3/S23:{taller}"


def test_a_link_that_was_too_small_for_its_pattern_opens_only_where_that_is_stored(tab):
    tab.ask("start", rows=600, cols=600)
    population = tab.ask("draw", places=at(0), alive=True)["population"]
    link = tab.ask("link")["setup"]
    assert tab.another(link=link).shown["population"] == population
    assert "too large for its link" in DirectTab("life").refusal("open", link=link)


def test_a_selection_floats_over_other_cells_and_is_one_undo(tab):
    draw(tab, 11, 12, 25, rows=10, cols=10)
    tab.ask("select", places=at(0, 13), gesture=1)
    for cell in (11, 24, 25, 61):
        tab.ask("select", places=at(cell), gesture=2)
    assert tab.saved().live_cells().tolist() == [[2, 5], [6, 1], [6, 2]]
    tab.ask("undo")
    assert tab.saved().live_cells().tolist() == [[1, 1], [1, 2], [2, 5]]


@pytest.mark.parametrize(("surface", "row"), [("plane", 0), ("torus", 9)])
def test_a_selection_crosses_a_seam_but_not_an_edge(tab, surface, row):
    draw(tab, 1, rows=10, cols=10, surface=surface)
    tab.ask("select", places=at(0, 22))
    assert ("error" in tab.reply("alter", how="up")) == (surface == "plane")
    assert tab.saved().live_cells().tolist() == [[row, 1]]


@pytest.mark.parametrize("cells", TILINGS)
@pytest.mark.parametrize("on_board", [True, False])
def test_turning_mirroring_and_moving_keep_the_shape_and_come_home(cells, on_board):
    shape = life.parse(ELL, cells=cells)
    pattern = shape.placed(Board(12, 16, cells=cells)) if on_board else shape.shifted(10**30, 0)
    selection = Selection.of_all(pattern)
    assert selection.turned().laid.same_shape(shape.turned())
    assert selection.mirrored().laid.same_shape(shape.mirrored())
    assert selection.moved(2, 1).laid.same_shape(shape)
    assert (
        selection.moved(1, 1).moved(-1, -1).laid == selection.mirrored().mirrored().laid == pattern
    )
    for _turn in range(12):
        selection = selection.turned()
    assert selection.laid == pattern


@every_board()
def test_a_frame_takes_the_cells_that_are_inside_it_on_the_screen(board):
    full = life.soup(board, 1, seed=1)
    frame = CellSpan.between(spot_of(full, (1, 1)), spot_of(full, (4, 3)))
    inside = list(map(frame.holds, *board.position(np.arange(len(board)))))
    assert board.flatten(Selection(frame, full).rest.array() == 0).tolist() == inside


def test_fading_states_move_with_their_cells():
    pattern = Pattern.of([[1, 2, 0, 0]], "brians-brain", Board(1, 4))
    assert Selection(CellSpan(0, 0, 1, 0), pattern).moved(2, 0).laid.array().tolist() == [
        [0, 0, 1, 2]
    ]


def test_what_is_copied_is_rle_and_is_pasted_whole_even_by_the_edge(tab):
    draw(tab, 0, 10, 20, 21, 55, rows=10, cols=10, surface="plane")
    tab.ask("select", places=at(0, 33))
    text = tab.ask("copy")["text"]
    assert life.parse(text).same_shape(life.parse(ELL))
    assert tab.ask("paste", text.encode(), places=at(99))["population"] == "9"
    assert "do not fit" in tab.refusal("paste", b"30o!", places=at(5))
    assert tab.ask("alter", how="erase")["population"] == "5"
