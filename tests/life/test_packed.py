"""The compiled engine against its plain twin, and against Golly's populations."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tesela import Board, progress
from tesela.errors import InputError
from tesela.geometry import Map
from tesela.kernels import assembler
from tesela.life.engines import plain
from tesela.life.engines.compiled.packed import Packed, engine, near
from tesela.life.engines.compiled.packed.ghosts import find_links
from tesela.life.engines.compiled.packed.layout import BandLayout
from tesela.life.engines.frame import Frame
from tesela.life.rules import parse_rule
from tesela.life.storage.grid import Grid
from tests.support import LIFE_ANSWERS, PAIRS, every_board, fitting

# A parity rule passes on any error for ever, where most rules would soon forget it.
PARITY = {"square": "B1357/S02468", "hex": "B135/S0246H", "triangle": "B13579Y/S02468XZL"}
TOTALISTIC = ["B3/S23", "B2/S013V", "B2/S34H", *(f"B13/S2L{end}" for end in ("", *"EVIO"))]


def soup(board, rule, seed=0):
    states = np.random.default_rng(seed).integers(0, 2 * rule.states - 2, len(board))
    return board.unflatten(np.where(states < rule.states, states, 1).astype(np.uint8))


def agree(board, rule, steps=(0, 1, 2, 3), jobs=1):
    rule = parse_rule(rule) if isinstance(rule, str) else rule
    array = soup(board, rule)
    packed = Packed(board, rule, Grid.of(array), jobs)
    for count in steps:
        packed.advance(count)
        for _ in range(count):
            array = plain.step(board, rule, array)
        np.testing.assert_array_equal(packed.grid().array(), array, f"{board} {rule}")
        assert packed.population == np.count_nonzero(array)


def at_random(text, seed, **changes):
    """A rule with the neighbourhood of this one, and outcomes drawn by lot."""
    rule, rng = replace(parse_rule(text), **changes), np.random.default_rng(seed)
    draws = rng.random((2, rule.top_score + 1)) < 0.5
    birth, survival = (frozenset(np.flatnonzero(draw).tolist()) for draw in draws)
    return replace(rule, birth=birth, survival=survival)


@pytest.fixture
def threads(monkeypatch):
    """Even a small board is shared among threads."""
    monkeypatch.setattr(engine, "EFFORT_PER_SHEET", 1)
    monkeypatch.setattr(engine, "EFFORT_FOR_THREADS", 1)


@pytest.mark.parametrize(("cells", "surface"), PAIRS)
def test_every_surface_at_sizes_around_the_edges_of_words_and_bands(cells, surface):
    sizes = [(1, 1), (1, 2), (2, 3), (8, 58), (9, 62), (3, 63), (16, 64), (65, 65), (5, 128)]
    for rows, cols in sizes:
        agree(fitting(cells, surface, rows, cols), PARITY[cells])


@pytest.mark.parametrize("cells", ["hex", "triangle"])
@pytest.mark.parametrize("side", [1, 2, 7, 33, 70])
def test_every_outline(cells, side):
    for shape in ("hexagon", "triangle"):
        agree(Board(side, cells=cells, shape=shape), PARITY[cells])
    for surface in ("plane", "cylinder", "torus"):
        agree(Board.near(side, 66, cells=cells, shape="rhombus", surface=surface), PARITY[cells])


@pytest.mark.parametrize(
    "maps",
    [
        [Map(dx=70), Map(dx=5, dy=12)],
        [Map(dx=70, dy=-3), Map(dy=12)],
        [Map(dx=70), Map(dx=68, dy=12, xx=-1)],
        [Map(dx=70, dy=11, yy=-1), Map(dy=12)],
        [Map(dy=12)],
        [Map(dx=70, dy=5)],
    ],
)
def test_boards_with_maps_of_their_own(maps):
    board = Board(12, 70, surface="torus", maps=maps)
    agree(board, PARITY["square"])
    agree(board, at_random("R3,C0,M0,S1..2,B1..2,NM", 1))


@pytest.mark.parametrize("text", TOTALISTIC)
@pytest.mark.parametrize("built_in", [False, True])
def test_totalistic_rules_whether_read_from_memory_or_built_in(text, built_in, monkeypatch):
    monkeypatch.setattr(near, "WORTH_COMPILING", 0 if built_in else 2**62)
    for rule in (parse_rule(text), at_random(text, 1), at_random(text, 2)):
        agree(Board(20, 70, cells=rule.cells, surface="torus"), rule)


def test_a_rule_is_built_in_part_way_through_a_long_run(monkeypatch):
    monkeypatch.setattr(near, "WORTH_COMPILING", 20 * 70 * 4)
    agree(Board(20, 70, surface="klein"), "B367/S238")


@pytest.mark.parametrize("text", ["B/S", "B012345678/S012345678", "B0/S", "B/S012345678", "B8/S0"])
def test_rules_whose_circuits_fold_away(text, monkeypatch):
    monkeypatch.setattr(near, "WORTH_COMPILING", 0)
    agree(Board(30, 70), text)


@every_board(10, 66)
def test_rules_that_tell_their_neighbours_apart(board):
    text = {"square": "B3/S23", "hex": "B2/S34H", "triangle": "B1/S2LI"}[board.cells]
    agree(board, at_random(text, 3, totalistic=False))


@pytest.mark.parametrize("text", ["B2-a/S12", "B3/S23-a4ei6"])
def test_hensel_rules(text):
    agree(Board(40, 70, surface="torus"), text)


def test_a_table_of_twelve_neighbours():
    agree(
        Board(10, 66, cells="triangle", shape="rhombus"), at_random("B4/S3L", 4, totalistic=False)
    )


@pytest.mark.parametrize("states", [3, 4, 5, 8, 9, 255, 256])
@pytest.mark.parametrize("text", ["B3/S23", "B2/S34H", "B4/S345L", "R2,C0,M0,S1..2,B1..2,NC"])
def test_cells_decay_through_their_states(text, states):
    rule = at_random(text, states, states=states)
    agree(Board(12, 70, cells=rule.cells, surface="cylinder"), rule, (0, 1, 9))


def test_a_start_with_no_dying_cells_has_fewer_planes_than_the_rule():
    rule, start = parse_rule("345/2/4"), np.pad(np.ones((1, 2), np.uint8), 3)
    packed = Packed(Board(7, 8), rule, Grid.of(start))
    packed.advance(1)
    np.testing.assert_array_equal(packed.grid().array(), plain.step(Board(7, 8), rule, start))


@given(
    st.sampled_from([surface for cells, surface in PAIRS if cells == "square"]),
    st.integers(1, 7),
    st.sampled_from("MNC"),
    st.integers(3, 20),
    st.sampled_from([3, 9, 50, 54, 60, 64]),
)
def test_larger_than_life(surface, radius, outline, rows, cols):
    rule = at_random(f"R{radius},C0,M0,S1..2,B1..2,N{outline}", radius)
    agree(fitting("square", surface, rows, rows if surface == "sphere" else cols), rule, (1, 2))


@pytest.mark.parametrize("outline", "MNC")
def test_a_range_wider_than_a_word(outline):
    agree(Board(2, 150), at_random(f"R70,C0,M0,S1..2,B1..2,N{outline}", 5), (2,))


@pytest.mark.parametrize("maps", [[Map(dx=70)], [Map(dx=70, dy=65, yy=-1)], [Map(dx=41, dy=66)]])
def test_a_large_board_that_is_partly_open(maps):
    board = Board(66, 70, surface="cylinder", maps=maps)
    agree(board, at_random("R4,C0,M0,S1..2,B1..2,NN", 6))


def test_a_copy_of_a_narrow_board_between_two_dead_ghosts():
    board = Board(4, 3, surface="cylinder", maps=[Map(dx=2, dy=4)])
    agree(board, at_random("R9,C0,M0,S1..2,B1..2,NM", 7))


@every_board(134, 70)
def test_threads_change_nothing(board, threads):
    agree(board, PARITY[board.cells], (1, 6), jobs=3)


@pytest.mark.parametrize(
    "text", ["345/2/4", "R3,C3,M1,S8..30,B14..30,NM", "R2,C0,M0,S3..8,B5..9,NN"]
)
def test_threads_with_decay_and_with_a_range(text, threads):
    agree(Board(100, 70, surface="projective"), text, (1, 12), jobs=4)


@pytest.mark.parametrize("lanes", [4, 8])
def test_vectors_of_either_width(lanes, monkeypatch):
    monkeypatch.setattr(assembler, "LANES", lanes)
    agree(Board(600, 70, surface="klein"), PARITY["square"])


@pytest.mark.parametrize("lanes", [4, 8])
@pytest.mark.parametrize("text", ["B3/S23", "23/3/4"])
def test_conways_own_circuit_meets_every_3x3_square_many_times(text, lanes, monkeypatch):
    monkeypatch.setattr(assembler, "LANES", lanes)
    agree(Board(400, 200, surface="torus"), text)


def test_the_ghosts_down_the_sides_of_a_torus_or_a_plane_take_few_links():
    for surface in "torus", "plane":
        layout = BandLayout(Frame(Board(2048, 100, surface=surface), 1), 1, 8)
        assert len(find_links(layout).links) < 50


def test_a_cancelled_run_stops_between_generations(threads):
    class Cancel(progress.Listener):
        def report(self, task, done, total):
            self.done = done
            if done > 3:
                raise KeyboardInterrupt

    board, rule, listener = Board(63, surface="torus"), parse_rule(PARITY["square"]), Cancel()
    array = soup(board, rule)
    packed = Packed(board, rule, Grid.of(array), jobs=2)
    with progress.listening(listener), pytest.raises(KeyboardInterrupt):
        packed.advance(10**30)
    whole = Packed(board, rule, Grid.of(array), jobs=1)
    whole.advance(listener.done)
    assert whole.population
    np.testing.assert_array_equal(packed.grid().array(), whole.grid().array())


@pytest.mark.parametrize(("rows", "text"), [(9, "B3/S23"), (8, "B2/S34H")])
def test_states_or_a_rule_for_another_board_are_refused(rows, text):
    with pytest.raises(InputError, match="the board has 8x8 square cells"):
        Packed(Board(8), parse_rule(text), Grid.of(np.ones((rows, 8), np.uint8)))


@pytest.mark.parametrize(
    ("name", "board"),
    [
        ("B3/S23:T256,256", Board(256, surface="torus")),
        ("B3/S23:K1024*,1024", Board(1024, surface="klein")),
        ("B2/S34H:T1024,1024", Board(1024, cells="hex", shape="rhombus", surface="torus")),
        ("B3/S23:T2048,2048", Board(2048, surface="torus")),
        ("B3/S23:T4096,4096", Board(4096, surface="torus")),
    ],
)
def test_soups_reach_gollys_populations(name, board):
    answers = LIFE_ANSWERS["soups"]
    start = (np.random.default_rng(1).random(board.size) < 0.5).astype(np.uint8)
    packed = Packed(board, parse_rule(name.split(":")[0]), Grid.of(start))
    packed.advance(1000)
    assert packed.population == answers["population_at_1000"][name]


@pytest.mark.parametrize("surface", ["cylinder", "moebius", "klein", "projective"])
@pytest.mark.parametrize("cells", PARITY)
def test_mirrored_and_dead_ghosts_are_filled_a_word_at_a_time(cells, surface):
    board = Board.near(40, 700, cells=cells, surface=surface)
    agree(board, PARITY[cells])
    assert len(find_links(BandLayout(Frame(board, 1), 1, 1)).links) < board.cols / 2
