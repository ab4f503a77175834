import asyncio
import itertools

import numpy as np
import pytest

from tesela import Board
from tesela.errors import LimitError
from tesela.scene import Animation, Scene
from tesela.tui.player import AnimationScreen


def counting(board, count=None):
    inks = (np.arange(len(board)) == 0).astype(np.uint8)
    scenes = lambda: (Scene(board, inks, title=f"[b]{n}") for n in itertools.count())  # noqa: E731
    return Animation(lambda: itertools.islice(scenes(), count), seconds=0.01)


def screen(app):
    return [app.view.render_line(y).text for y in range(app.view.size.height)]


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.01)


async def shows(app, title):
    await until(lambda: app.view.scene and app.view.scene.title == title)


def test_step_step_back_and_play():
    async def drive():
        app = AnimationScreen(counting(Board(3)), paused=True)
        async with app.run_test() as pilot:
            await pilot.press("n", "n", "n", "b")
            await shows(app, "[b]2")
            assert str(app.query_one("#title").render()).startswith("[b]2")
            await pilot.press(*"bbbb")
            await shows(app, "[b]0")
            await pilot.press("plus", "space")
            await until(lambda: int(app.view.scene.title[3:]) > 10)
            assert app.speed == 2

    asyncio.run(drive())


def test_a_large_board_fits_follows_a_resize_and_pans_without_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")

    async def drive():
        app = AnimationScreen(counting(Board(30)), paused=True)
        async with app.run_test(size=(80, 20)) as pilot:
            await shows(app, "[b]0")
            await pilot.pause()
            assert "".join(screen(app)).split() == ["▀"]
            await pilot.resize_terminal(80, 40)
            await until(lambda: "O . ." in "".join(screen(app)))
            await pilot.resize_terminal(80, 20)
            await until(lambda: "O . ." not in "".join(screen(app)))
            await pilot.press("z")
            assert "O" not in "".join(screen(app))
            await pilot.press("up", "up")
            assert screen(app)[0].strip().startswith("O . .")

    asyncio.run(drive())


def test_left_alone_it_closes_at_the_end():
    app = AnimationScreen(counting(Board(3), 4))
    app.run(headless=True)
    assert app.view.scene.title == "[b]3"


def test_an_error_in_the_animation_comes_out_as_itself(monkeypatch):
    def frames():
        raise LimitError("too much")
        yield

    app = AnimationScreen(Animation(frames))
    monkeypatch.setattr(app, "run", lambda: AnimationScreen.run(app, headless=True))
    with pytest.raises(LimitError):
        app.launch()


def test_a_frame_that_comes_after_closing_is_dropped():
    app = AnimationScreen(counting(Board(3), 2))
    app.run(headless=True)
    app.show(next(iter(counting(Board(3)))))
    app.say("late")
    assert app.view.scene.title == "[b]1"
