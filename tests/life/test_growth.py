"""Guns, puffers, other growth, and the measures of what repeats, against published values."""

import numpy as np
import pytest

from tesela import Board, life
from tesela.errors import TeselaError
from tesela.kernels.choice import forcing
from tesela.life.analysis.timeline import Timeline, same_points

SPACE_RAKE = (
    "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$"
    "8b4o3b2ob2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!"
)
BLINKER_PUFFER = "3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!"
GLIDER, BLOCK = "xq4_153", "xs4_33"


def engine(found):
    return found.kind, found.period, found.shift, found.emits, found.leaves


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        (life.load("gosper-gun"), ("gun", 30, (0, 0), {GLIDER: 1}, {})),
        (life.parse(SPACE_RAKE), ("rake", 20, (0, 10), {GLIDER: 1}, {})),
        (life.parse(BLINKER_PUFFER), ("puffer", 8, (0, -4), {}, {"xp2_7": 1})),
        (life.load("handout-matrix"), ("puffer", 288, (-24, -24), {}, {BLOCK: 8})),
    ],
)
def test_an_engine_and_what_it_makes(pattern, expected):
    assert engine(life.identify(pattern)) == expected


def test_the_handouts_row_is_two_block_laying_switch_engines(tesela):
    found = life.identify("handout-row")
    assert (found.kind, found.order) == ("grows", 1)
    assert [engine(each) for each in found.engines] == [
        ("puffer", 288, (rows, 24), {}, {BLOCK: 8}) for rows in (-24, 24)
    ]
    said = tesela("life", "identify", "handout-row", "--json").json
    assert [each["speed"] for each in said["engines"]] == ["c/12", "c/12"]


def test_a_gun_is_no_gun_while_something_stands_in_its_stream():
    """Its population gains five cells in every 30 generations until the gliders get there."""
    blocked = life.load("gosper-gun") | life.load("block").shifted(300, 314)
    assert life.run(blocked, 1500).population != life.run("gosper-gun", 1500).population + 4
    assert life.identify(blocked, 900).kind != "gun"


def test_a_puffer_is_no_puffer_while_something_stands_in_its_way():
    doomed = life.parse(BLINKER_PUFFER) | life.load("block").shifted(2, -400)
    assert life.identify(doomed, 600).kind != "puffer"


def test_growth_that_fills_the_plane_has_order_two():
    found = life.identify(life.load("cell", rule="B1/S012345678"), 256)
    assert found.kind == "grows"
    assert found.order == pytest.approx(2, abs=0.15)


@pytest.mark.parametrize("steps", [100, 400, 1000, 4000])
def test_a_long_lived_pattern_is_not_said_to_grow(steps):
    assert life.identify("acorn", steps).kind == "unknown"


@pytest.mark.parametrize(
    ("name", "heat", "volatility", "mod", "speed"),
    [
        ("blinker", 4, 4 / 5, 1, None),
        ("toad", 8, 8 / 10, 2, None),
        ("pulsar", 128 / 3, 64 / 88, 3, None),
        ("pentadecathlon", 22.4, 1, 15, None),
        ("glider", 4, None, 2, "c/4"),
        ("lwss", 11, None, 2, "c/2"),
    ],
)
def test_measures(name, heat, volatility, mod, speed):
    found = life.identify(name)
    assert (found.heat, found.volatility) == pytest.approx((heat, volatility))
    assert (found.mod, found.speed) == (mod, speed)


def test_strict_volatility_leaves_out_cells_of_a_shorter_period():
    both = life.identify(life.load("blinker") | life.load("pulsar").shifted(9, 9))
    assert (both.period, both.volatility, both.strict_volatility) == (6, 68 / 93, 0)


def test_heat_is_measured_on_a_board_too():
    assert life.identify(life.load("glider", board=Board(8, surface="torus"))).heat == 4


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("glider", ("B3/S23", "B3678/S0235678")),
        ("blinker", ("B3/S2", "B345678/S02345678")),
        ("lwss", ("B3/S23", "B3468/S2378")),
    ],
)
def test_the_range_of_rules(name, rules):
    found = life.identify(name)
    assert (found.min_rule, found.max_rule) == rules


@pytest.mark.parametrize(("name", "rule"), [("glider", "tlife"), ("hex-p12", "B2/S34H")])
def test_an_object_runs_alike_at_both_ends_of_its_range(name, rule):
    pattern = life.load(name, rule=rule)
    found = life.identify(pattern)
    assert found.min_rule != found.max_rule
    for end in (found.min_rule, found.max_rule):
        assert life.run(pattern, found.period + 1, rule=end) == life.run(pattern, found.period + 1)


@pytest.mark.parametrize(
    ("runs", "rule", "code"),  # as lifelib spells them
    [
        ("2A$2B!", "/2/3", "xq1_03_3"),
        (".A$3A$.A!", "345/2/4", "xs5_272"),
        ("b2o$o2$bo$3bo!", "B2/S34H", "xp12_387"),
        ("o$obo$2b2o$5bo!", "B2/S34H", "xp48_76h"),
    ],
)
def test_codes_beyond_life_are_spelled_and_read_back(runs, rule, code):
    assert life.identify(life.parse(runs, rule=rule)).apgcode == code
    assert life.identify(life.load(code, rule=rule)).apgcode == code


def test_a_code_with_dying_cells_needs_its_rule():
    with pytest.raises(TeselaError, match="Generations"):
        life.load("xq1_03_3")


@pytest.mark.parametrize(
    "rule", ["B3/S23", "B2-a/S12", "B2/S013V", "B2/S34H", "B4/S345L", "B2/S2LO"]
)
def test_tiles_equal_the_plain_engine(rule):
    cells = np.random.default_rng(5).random((70, 110)) < 0.3
    pattern, timelines = life.Pattern.of(cells, rule, at=(-31, 7)), []
    for compiled in (False, True):
        with forcing(compiled=compiled):
            timeline = Timeline(pattern)
            for goal in (3, 16, 45):  # some end in the middle of a step
                timeline.extend(goal)
            timelines.append((timeline.populations, timeline.at(45), timeline.at(29)))
    (populations, *plain), (same, *tiled) = timelines
    assert populations == same
    assert all(map(same_points, plain, tiled))
