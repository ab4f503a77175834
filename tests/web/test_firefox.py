"""In Firefox: what browsers are most likely to differ in, which is keys, focus and clipboard."""

import pytest

from tests.web.firefox import running_firefox
from tests.web.pages import BLANK_MAZE, EMPTY_LIFE

CELL = 60  # pixels, near enough, on a board of 9x9
MOVES = ".scores div:last-child dd"


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    with running_firefox(tmp_path_factory.mktemp("firefox")) as running:
        yield running


@pytest.fixture
def firefox(program):
    """Any error on its console fails the test."""
    program.errors.clear()
    yield program
    assert not program.errors


def test_life_is_drawn_undone_copied_pasted_and_reloaded(firefox, server):
    firefox.open(f"{server.url}#{EMPTY_LIFE}")
    firefox.expect("output", "0")
    firefox.click("[name=density]")
    firefox.keys("Control+a", "0", "Enter")
    firefox.drag("canvas", 2 * CELL)
    firefox.expect("output", "3")
    firefox.keys("Control+z")
    firefox.expect("output", "0")
    assert firefox.evaluate("document.forms[0].density.value") == "0"
    firefox.keys("Control+Shift+z", "Control+a", "Control+c")
    firefox.expect(".note", "Copied as RLE.")
    firefox.drag("canvas", 0, -3 * CELL)
    firefox.click("canvas")
    firefox.keys("Control+v")
    firefox.expect("output", "6")
    firefox.keys("n")
    firefox.expect(".title", "Generation 1")
    firefox.reload()
    firefox.expect(".title", "Generation 1")


def test_a_maze_is_walked_drawn_on_and_undone(firefox, server):
    firefox.open(f"{server.url}#{BLANK_MAZE}")
    firefox.expect(".status", "Cells: 81;.*")
    firefox.keys("d", "Shift+S")
    firefox.expect(".title", "Steps: 2")
    firefox.click("[value=walls]")
    firefox.drag("canvas", 2 * CELL)
    firefox.expect(".status", "Cells: 78;.*")
    firefox.keys("Control+z")
    firefox.expect(".title", "Steps: 2")


def test_2048_is_played_after_a_click_in_a_field_and_goes_on_in_another_tab(firefox, server):
    firefox.open(f"{server.url}#game=2048&seed=1")
    firefox.expect(MOVES, "0")
    firefox.click("[name=cols]")
    firefox.keys("ArrowLeft")
    firefox.drag("canvas", 5, 90)
    firefox.expect(MOVES, "2")
    firefox.open(f"{server.url}#game=2048")
    firefox.expect(MOVES, "2")
    firefox.click("[aria-label=Undo]")
    firefox.expect(MOVES, "1")
