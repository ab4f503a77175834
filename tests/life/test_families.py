"""Marks, Wolfram's rules, hex letters and Larger than Life's neighbourhoods, on every engine."""

import json
from pathlib import Path

import numpy as np
import pytest

from tesela import Board, life
from tesela.kernels.choice import forcing
from tesela.life.engines import plain
from tesela.life.engines.choice import suits_hashlife
from tests.life.golly import bgolly, cropped, read_rle, write_rle

RUNS = json.loads((Path(__file__).parent / "answers" / "families.json").read_text())["runs"]


@pytest.mark.parametrize("run", RUNS, ids=lambda run: run["rle"].split()[8])
def test_a_known_answer_from_golly_5(run):
    start = life.parse(run["rle"], marks=True)
    end = life.run(start, run["steps"], engine="plain")
    assert end.population == run["population"]
    for state, count in run.get("by_state", {}).items():
        assert np.count_nonzero(end.array() == int(state)) == count
    for engine in ["packed", "hashlife"][: 1 + suits_hashlife(start)]:
        assert life.run(start, run["steps"], engine=engine) == end
    again = life.parse(life.to_text(end), marks=True)
    assert (again, again.rule) == (end, end.rule)


@pytest.mark.parametrize("number", [22, 30, 110, 184])
def test_wolframs_rules_give_gollys_cells(number):
    rows = np.random.default_rng(number).integers(0, 2, (3, 20))
    Path("start.rle").write_text(write_rle(rows, f"W{number}"))
    bgolly("start.rle", 30, "end.rle")
    assert np.array_equal(life.run("start.rle", 30).array(), read_rle(Path("end.rle").read_text()))


def test_hex_letters_are_spelled_shortly_and_vanish_when_all_are_there():
    spellings = ["b2os2m34h", "B2om/S2omp3H", "B2omp/S3omp4H", "g3b2ps2h"]
    names = [life.parse_rule(text).name for text in spellings]
    assert names == ["B2o/S2m34H", "B2om/S23H", "B2/S34H", "2/2p/3H"]


def test_a_list_may_be_empty_unsorted_or_overlapping():
    assert life.parse_rule("R1,C2,S3,2-3,B3,3") == life.parse_rule("B3/S23")
    assert life.parse_rule("r1,c2,s,b2,nn") == life.parse_rule("B2/SV")
    assert life.parse_rule("R1,C2,S2,B") == life.parse_rule("B/S2")


def weighed(states, weights, state_weights, birth, survival):
    """One generation on a torus, by the definition."""
    radius, worth = len(weights) // 2, np.array(state_weights)[states]
    total = sum(
        weight * np.roll(worth, (radius - row, radius - col), (0, 1))
        for (row, col), weight in np.ndenumerate(weights)
    )
    lives = np.where(states == 0, np.isin(total, birth), (states == 1) & np.isin(total, survival))
    return np.where(lives, 1, np.where(states, (states + 1) % len(state_weights), 0))


@pytest.mark.parametrize("radius", [1, 2])
@pytest.mark.parametrize("state_weights", [(0, 1), (1, 3), (2, 0), (0, 2, 1), (1, 0, 3)])
@pytest.mark.parametrize("engine", ["plain", "packed"])
def test_weights_of_places_and_of_states_follow_their_definition(radius, state_weights, engine):
    random = np.random.default_rng(radius)
    weights = random.integers(-2, 6, (2 * radius + 1,) * 2)
    most = weights.clip(0).sum() * max(state_weights)
    birth, survival = (np.flatnonzero(random.random(most) < 0.4) for _half in "BS")
    digits = "".join(f"{abs(weight) + 8 * (weight < 0):X}" for weight in weights.ravel())
    lists = [",".join(map(str, half)) for half in (survival, birth)]
    states = "".join(map(str, state_weights))
    rule = "R{},C{},S{},B{},NW{},{}".format(radius, len(states), *lists, digits, states)
    expected = start = random.integers(0, len(states), (12, 14))
    for _generation in range(4):
        expected = weighed(expected, weights, state_weights, birth, survival)
    torus = Board(12, 14, surface="torus")
    assert np.array_equal(life.run(start, 4, rule=rule, board=torus, engine=engine), expected)


@pytest.mark.parametrize("rule", ["R2,C2,S1-3,B0,2,NW" + "1A2" * 8 + "3", "R2,C2,S2,4-8,B0,3,NX"])
def test_b0_with_weights_on_the_plane_is_b0_on_a_large_torus(rule):
    soup = np.random.default_rng(1).integers(0, 2, (8, 8))
    on_torus = life.run(life.Pattern.of(soup, rule, Board(48, surface="torus"), (20, 20)), 5)
    for engine in "plain", "packed":
        on_plane = life.run(life.Pattern.of(soup, rule, at=(20, 20)), 5, engine=engine)
        assert np.array_equal(on_plane.array((0, 0, 48, 48)), on_torus.array())


@pytest.mark.parametrize("letter", "H3AL")
@pytest.mark.parametrize("surface", ["plane", "torus", "klein", "sphere"])
def test_long_ranges_on_hexes_and_triangles_run_alike_by_list_and_by_frame(letter, surface):
    rule = life.parse_rule(f"R3,C2,S2-5,8,B3-4,7,9,N{letter}")
    board = Board.near(12, 16, cells=rule.cells, surface=surface)
    soup = life.soup(board, 0.2, rule=rule, seed=1)
    assert np.array_equal(life.run(soup).array(), plain.step(board, rule, soup.array()))


def test_the_first_triangle_of_a_file_of_gollys_points_down():
    # One that points down has five neighbours in the row above it, and three in the row below.
    born = life.run(life.parse("x = 1, y = 1, rule = R1,C2,S,B1,NL\no!")).array()
    assert born.sum(axis=1).tolist() == [5, 4, 3]


@pytest.mark.parametrize("compiled", [False, True])
def test_hashlife_runs_generations_as_golly_does(compiled):
    soup = np.random.default_rng(2).integers(0, 4, (12, 12))
    Path("start.rle").write_text(write_rle(soup, "345/2/4"))
    bgolly("start.rle", 21, "end.rle", "Generations")
    with forcing(compiled=compiled):
        end = life.run("start.rle", 21, engine="hashlife")
    assert np.array_equal(cropped(end.array()), read_rle(Path("end.rle").read_text()))
