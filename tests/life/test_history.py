"""Golly's History and Super files: their walls always act, and their marks are kept on request."""

from pathlib import Path

import numpy as np
import pytest

from tesela import TeselaError, life
from tesela.errors import TeselaWarning
from tests.life.golly import bgolly, cropped, read_rle, write_rle

pytestmark = pytest.mark.filterwarnings("ignore::tesela.errors.TeselaWarning")
WALL = 6


def soup(seed):
    return np.random.default_rng(seed).choice([0, 0, 0, 1, 1, 1, 1, 2, 3, 4, 5, WALL], (14, 14))


def live_and_walls(states):
    return cropped(np.where(states == WALL, WALL, states % 2)).tolist()


@pytest.mark.parametrize("seed", range(4))
def test_walls_act_as_in_golly(seed):
    Path("start.rle").write_text(write_rle(soup(seed), "LifeHistory"))
    bgolly("start.rle", 12, "golly.rle", "RuleLoader")
    ours = life.to_text(life.run(life.load("start.rle"), 12))
    golly = Path("golly.rle").read_text()
    assert live_and_walls(read_rle(ours)) == live_and_walls(read_rle(golly))


def test_walls_survive_saving():
    pattern = life.parse(write_rle(soup(1), "B36/S23History"))
    assert life.parse(life.to_text(pattern)) == pattern


def test_a_rule_of_ones_own_drops_the_walls_and_says_so():
    with pytest.warns(TeselaWarning, match="its walls and its marks are dropped"):
        blinker = life.parse("x = 3, y = 2, rule = LifeHistory\n.F$3A!", rule="life")
    assert life.run(blinker, 1).population == 3


def test_no_engine_ignores_the_walls():
    walled = life.parse(write_rle(soup(1), "LifeHistory"))
    plain = life.run(walled, 9, engine="plain")
    assert plain != life.run(life.parse(write_rle(soup(1), "LifeHistory"), rule="life"), 9)
    assert life.run(walled, 9, engine="packed") == life.run(walled, 9, engine="hashlife") == plain


def live_cells(pattern, is_live):
    cells, states = pattern.live_cells(), pattern.array(pattern.box)
    return cells[is_live(states[states > 0])].tolist()


@pytest.mark.parametrize("base", ["Life", "B2-a/S12", "B2/S34H", "B13/S012V"])
@pytest.mark.parametrize(
    ("suffix", "states"), [("History", 7), ("Super", 26), ("Investigator", 21)]
)
@pytest.mark.parametrize("has_walls", [False, True])
def test_the_live_cells_are_the_same_with_and_without_marks(base, suffix, states, has_walls):
    is_investigator = suffix == "Investigator"
    harmless = [0, 1] if is_investigator else [state for state in range(states) if state != WALL]
    choices = [0, 1, WALL] * 3 + [*range(states)] if has_walls else harmless
    text = write_rle(np.random.default_rng(states).choice(choices, (24, 24)), base + suffix)
    for steps in 0, 1, 2, 7:
        bare, marked = (life.run(life.parse(text, marks=marks), steps) for marks in (False, True))
        expected = live_cells(
            marked, lambda state: state == 1 if is_investigator else state % 2 > 0
        )
        assert live_cells(bare, lambda state: state == 1) == expected
        assert bare.population == len(expected)
        assert marked.population == np.count_nonzero(marked.array())


def investigated(centre, near):
    """LifeInvestigator, as Golly's help words it."""
    swaps = {6: 7, 10: 11, 12: 13, 19: 20}
    if centre > 1:
        return (swaps | {later: first for first, later in swaps.items()}).get(centre, centre)
    if centre == 1 and {2, 3, 6, 7, 14, 16} & set(near):
        return 0
    if centre == 0 and {8, 9, 12, 13, 14} & set(near):
        return 1
    if centre == 0 and {15, 16} & set(near) and 1 not in near:
        return 0
    live = [1, 2, 4, 6, 8, 10, 12, 15, 16, *([18, 20] if centre else [17, 19])]
    return int(sum(state in live for state in near) in ((2, 3) if centre else (3,)))


def test_investigator_follows_its_definition():
    before = np.random.default_rng(5).choice([0] * 40 + [1] * 15 + [*range(21)], (60, 60))
    after = life.run(before, rule="LifeInvestigator")
    for row, col in np.ndindex(58, 58):
        block = before[row : row + 3, col : col + 3].ravel().tolist()
        assert after[row + 1, col + 1] == investigated(block.pop(4), block)


def test_marks_survive_every_format_that_holds_them():
    marked = life.run(life.load("r-pentomino", rule="B36/S23Super"), 30)
    for format in "rle", "mc":
        again = life.parse(life.to_text(marked, format), marks=True)
        assert (again, again.rule.name) == (marked, "B36/S23Super")


def test_a_state_that_the_suffix_lacks_is_refused():
    with pytest.raises(TeselaError, match="found the state 7"):
        life.parse("x = 1, y = 1, rule = LifeHistory\nG!")
