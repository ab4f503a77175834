import hashlib
from collections import Counter

import numpy as np
import pytest

from tesela import Board, life
from tesela.errors import InputError
from tesela.kernels.choice import forcing
from tesela.life.analysis.common_names import _NAMES
from tesela.life.analysis.lattice import tiling_symmetries
from tesela.life.analysis.soups import SOUP_SYMMETRIES, numbered_soup
from tests.support import shared

BLOCK, BLINKER, GLIDER, BOAT = "xs4_33", "xp2_7", "xq4_153", "xs5_253"


def test_a_soup_is_the_bits_of_a_hash():
    digest = hashlib.sha256(b"some_41").digest()
    rows = [[int(bit) for bit in f"{digest[at]:08b}{digest[at + 1]:08b}"] for at in range(0, 32, 2)]
    assert numbered_soup(life.parse_rule("life"), "C1", "some_", 41) == life.Pattern.of(rows)


def test_ten_thousand_soups_leave_what_lifelib_counts():
    """But for 24 boats, which its shortcut for five cells takes for gliders."""
    lines = shared("facts/census-tesela_10000.txt").read_text().splitlines()
    known = Counter({code: int(count) for code, count in map(str.split, lines)})
    known.update({BOAT: 24, GLIDER: -24})
    assert life.census(soups=10_000, prefix="tesela_").objects == known


def test_the_r_pentomino_leaves_its_published_ash():
    still = {BLOCK: 8, "xs6_696": 4, BOAT: 1, "xs6_356": 1, "xs7_2596": 1}
    assert life.census("r-pentomino").objects == {**still, GLIDER: 6, BLINKER: 4}


@pytest.mark.parametrize(
    ("runs", "objects"),
    [
        ("2ob2o$2ob2o!", {BLOCK: 2}),  # each block can do without the other
        ("o2bo$4o2$4o$o2bo!", {"xs12_raar": 1}),  # and neither table can
        ("o2bo$4o2$4o$o2bo2$5b2o$5b2o!", {"xs12_raar": 1, BLOCK: 1}),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", {BLINKER: 4}),
        ("o!", {}),
    ],
)
def test_neighbours_are_one_object_only_if_they_need_each_other(runs, objects):
    assert life.census(life.parse(runs)).objects == objects


def test_each_common_name_is_on_a_canonical_code():
    assert [code for code in _NAMES if life.census(code).objects != {code: 1}] == []


@pytest.mark.parametrize(
    ("rule", "symmetry"),
    [
        ("B36/S23", "C1"),
        ("B2-a/S12", "C2_4"),
        ("B245/S3H", "C1"),
        ("B2/S34H", "D6"),
        ("B456/S45L", "C3"),
        ("B0123478/S01234678", "C1"),  # Life with live and dead swapped
        ("B013/S0123H", "C1"),  # the background blinks
    ],
)
def test_the_kernel_equals_the_plain_census_and_its_codes_read_back(rule, symmetry):
    both = []
    for compiled in (False, True):
        with forcing(compiled=compiled):
            both.append(life.census(soups=4, rule=rule, symmetry=symmetry, steps=320))
    assert both[0] == both[1]
    assert both[0].objects or both[0].unsettled
    for code in both[0].objects:
        assert life.identify(life.load(code, rule=rule)).apgcode == code


def test_machine_code_for_one_rule_equals_the_circuit_for_all():
    """Only a long census has its own code, and a sample is the first soup to leave an object."""
    short, long = (life.census(soups=count, rule="B45/S34L") for count in (100, 2000))
    assert short.samples == {code: soup for code, soup in long.samples.items() if soup < 100}


@pytest.mark.parametrize("rule", ["B2/S34H", "B456/S45L"])
def test_a_code_is_the_same_in_every_orientation(rule):
    census = life.census(soups=40, rule=rule)
    assert len(census.objects) > 2
    for code in list(census.objects)[:6]:
        rows, cols = census.pattern(code).live_cells().T
        for symmetry in tiling_symmetries(census.rule.cells):
            cells = np.zeros((80, 160), int)
            new_rows, new_cols = symmetry(rows, cols)
            cells[new_rows + 40, new_cols + 80] = 1
            assert life.identify(life.Pattern.of(cells, rule)).apgcode == code


def test_a_rule_without_symmetries_keeps_orientations_apart():
    def drift(alive, neighbours):
        return bool(neighbours[0])

    across, down = (life.Pattern.of(cells, drift) for cells in ([[1, 1]], [[1], [1]]))
    assert life.census(across).objects == {"xq1_11": 1}
    assert life.census(down).objects == {"xq1_3": 1}


@pytest.mark.parametrize(("cells", "rule"), [("square", "life"), ("hex", "hexlife")])
def test_a_symmetric_soup_has_as_many_symmetries_as_its_name_says(cells, rule):
    for name in SOUP_SYMMETRIES[cells]:
        soup = numbered_soup(life.parse_rule(rule), name, "a", 0)
        turns = range(4 if cells == "square" else 6)
        images = [side.turned(times) for side in (soup, soup.mirrored()) for times in turns]
        assert sum(map(soup.same_shape, images)) == int(name[1:].partition("_")[0]), name


def test_a_kept_soup_leaves_its_rare_object():
    census = life.census(soups=200)
    assert census.rare
    for code in census.rare[-2:]:
        assert code in life.census(census.soup(census.samples[code])).objects


def test_an_exploding_rule_is_noticed():
    census = life.census(soups=10**9, rule="seeds")
    assert (census.explodes, census.soups, census.unsettled) == (True, 16, 16)


def test_a_rule_of_long_range_has_a_census():
    census = life.census(soups=3, rule="R2,C0,M1,S9..12,B9..10,NM", steps=200)
    assert census.soups == 3
    for code in census.objects:
        assert life.identify(census.pattern(code)).apgcode == code


def test_a_gun_has_no_ash():
    assert life.census("gosper-gun")[2:5] == ({}, {}, 1)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"rule": "/2/3"}, "two states"),
        ({"symmetry": "D6"}, "D8_1"),
        ({"soups": 0}, "soups"),
        ({"pattern": "glider", "soups": 5}, "no soups"),
        ({"pattern": life.load("glider", board=Board(8))}, "unbounded plane"),
    ],
)
def test_what_has_no_census_is_refused(settings, message):
    with pytest.raises(InputError, match=message):
        life.census(**settings)


@pytest.mark.parametrize(
    ("words", "said"),
    [("--out a.csv --resume a.csv", "would overwrite"), ("--rule B3/S23:T20,20", "unbounded")],
)
def test_a_census_that_would_lose_its_rows_or_needs_a_board_is_refused(tesela, words, said):
    outcome = tesela("life", "census", "--soups", 1, "--seed", 1, *words.split())
    assert outcome.status == 2 and said in outcome.err
