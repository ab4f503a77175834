import copy

import numpy as np
import pytest

from tesela import Board, life


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("block", ("still", 1, (0, 0), "xs4_33", 0)),
        ("beehive", ("still", 1, (0, 0), "xs6_696", 0)),
        ("blinker", ("oscillator", 2, (0, 0), "xp2_7", 0)),
        ("toad", ("oscillator", 2, (0, 0), "xp2_7e", 0)),
        ("pentadecathlon", ("oscillator", 15, (0, 0), "xp15_4r4z4r4", 0)),
        ("glider", ("spaceship", 4, (1, -1), "xq4_153", 0)),
        ("lwss", ("spaceship", 4, (0, -2), "xq4_6frc", 0)),
        ("diehard", ("dies", None, None, None, 130)),
        ("r-pentomino", ("settles", 2, None, None, 1103)),
        ("acorn", ("settles", 2, None, None, 5206)),
    ],
)
def test_known_objects(name, expected):
    assert life.identify(life.load(name))[:5] == expected
    if code := expected[3]:
        assert life.identify(life.load(code)).apgcode == code


def test_a_glider_on_its_way_to_a_block_has_not_settled():
    pattern = life.load("glider") | life.load("block").shifted(100, -99)
    found = life.identify(pattern)
    assert found.settles_at > 380
    assert life.identify(pattern, 300).kind == "unknown"


def test_gliders_that_fly_apart_are_settled_from_the_start():
    glider = life.load("glider")
    found = life.identify(glider | glider.mirrored().shifted(0, 10))
    assert (found.kind, found.period, found.settles_at) == ("settles", 4, 0)


@pytest.mark.parametrize(("surface", "period"), [("torus", 200), ("klein", 400)])
def test_the_handouts_glider_comes_back(surface, period):
    found = life.identify(life.load("glider", board=Board(50, surface=surface), at=(4, 44)))
    assert (found.kind, found.period, found.settles_at) == ("oscillator", period, 0)


def test_a_cycle_on_a_board_starts_where_the_states_first_repeat():
    soup = life.soup(Board(12, surface="projective"), seed=3)
    found, states = life.identify(soup), [soup]
    while states[-1] not in states[:-1]:
        states.append(life.run(states[-1]))
    first = states.index(states[-1])
    assert (found.kind, found.settles_at, found.period) == (
        "settles",
        first,
        len(states) - 1 - first,
    )


def test_a_crowd_under_a_rule_of_long_range_is_identified():
    """Every cell of a square of side 31 sees all of it, so it survives; none is born."""
    square = life.Pattern.of(np.ones((31, 31)), "R30,C0,M1,S961..961,B3000..3000,NM", at=(-7, 9))
    assert life.identify(square)[:3] == ("still", 1, (0, 0))


def test_a_glider_is_unknown_until_it_has_come_back():
    kinds = [life.identify(life.load("glider"), steps).kind for steps in range(6)]
    assert kinds == 4 * ["unknown"] + 2 * ["spaceship"]


def test_numpy_integers_count_steps_as_python_does():
    assert life.identify(life.load("glider"), np.uint8(255)).kind == "spaceship"


def test_an_identity_still_unpacks_as_six_and_keeps_its_measures_in_a_copy():
    found = life.identify("glider")
    assert tuple(found) == ("spaceship", 4, (1, -1), "xq4_153", 0, 4)
    assert copy.deepcopy(found).speed == found.speed == "c/4"
