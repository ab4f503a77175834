"""On 80 columns by 24 rows, a screen shows everything or says what it leaves out."""

import asyncio
import os
import sys
from importlib.resources import files

import numpy as np
import pytest

from tesela import Board, i18n, maze
from tesela.cli.console import say_wrapped
from tesela.cli.screen import show
from tesela.scene import Animation, Scene
from tesela.tui.panels import TextPanel
from tesela.tui.player import AnimationScreen
from tests.tui.test_player import counting, screen, shows, until

SMALL = (80, 24)


def note(app):
    return str(app.query_one("#note").render())


def test_the_arrows_step_forwards_and_back():
    async def drive():
        app = AnimationScreen(counting(Board(50)), paused=True)
        async with app.run_test(size=SMALL) as pilot:
            await pilot.press("right", "right", "right")
            await shows(app, "[b]3")
            await pilot.press("left")
            await shows(app, "[b]2")
            assert app.view.centre is None

    asyncio.run(drive())


def test_the_handouts_board_says_where_it_is_cropped_and_all_of_it_can_be_seen(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    full = Scene(Board(50), np.ones(2500, np.uint8))

    async def drive():
        app = AnimationScreen(Animation(lambda: iter([full])), paused=True)
        async with app.run_test(size=SMALL) as pilot:
            await until(lambda: note(app) == "Board cropped ↑↓")
            await pilot.press("up")
            await until(lambda: note(app) == "Board cropped ↓")
            await pilot.press("x")
            await until(lambda: note(app) == "Each dot is 2x2 cells.")
            await pilot.resize_terminal(80, 27)
            await pilot.press("z")
            await until(lambda: note(app) == "")
            assert [line.strip() for line in screen(app)] == ["█" * 50] * 25

    asyncio.run(drive())


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_example_trees_explanation_fits(language):
    async def drive():
        labe = maze.parse(files("tesela").joinpath("examples/labe.dat").read_text())
        explanation = maze.animate_tree(maze.build_tree(labe), explain=True)
        scenes = list(explanation)
        wordiest = max(scenes, key=lambda scene: len(scene.caption))
        app = AnimationScreen(explanation, paused=True)
        async with app.run_test(size=SMALL) as pilot:
            await until(lambda: app.view.scene)
            for scene in [*scenes[::40], wordiest, scenes[-1]]:
                app.show(scene)
                await pilot.pause()
                assert app.view.hidden_sides() == app.tree_view.hidden_sides() == ""
                for panel in app.query(TextPanel):
                    assert len(panel.lines(panel.size.width)) <= panel.size.height
                    assert panel.region.bottom <= 24

    with i18n.speaking(language):
        asyncio.run(drive())


@pytest.fixture
def printed(monkeypatch, capsys):
    """The lines that a function prints on a small terminal with no colour."""

    def lines(function, *arguments):
        monkeypatch.setenv("NO_COLOR", "1")
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        monkeypatch.setattr("shutil.get_terminal_size", lambda **_fallback: os.terminal_size(SMALL))
        function(*arguments)
        return capsys.readouterr().out.splitlines()

    return lines


def test_the_handouts_board_is_printed_whole_in_half_blocks(printed):
    even_rows = (np.arange(2500) // 50 % 2 == 0).astype(np.uint8)
    assert printed(show, Scene(Board(50), even_rows)) == ["▀" * 50] * 25


def test_a_maze_too_wide_to_print_says_so(printed):
    lines = printed(show, maze.generate(Board(3, 30), seed=1).scene())
    assert max(map(len, lines)) == 80
    assert lines[-1].startswith(f"Cropped: it needs {4 * 30 + 1} columns.")


def test_a_long_line_breaks_between_words(printed):
    assert printed(say_wrapped, "fichas " * 12) == [" ".join(["fichas"] * 11), "fichas"]
