"""The HTML file with its own player."""

import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tesela import Board, i18n, maze, save_picture
from tesela.render.html import as_html
from tesela.render.palette import colours
from tesela.scene import Animation, Ink, Line, Scene

MARKUP = "</script><img src=x onerror=console.error(1)>"


def wandering(board, frames, **parts):
    """One live cell, a cell further on in each frame."""

    def scenes():
        for number in range(frames):
            inks = (np.arange(len(board)) == number % len(board)).astype(np.uint8)
            yield Scene(board, inks, title=f"frame {number}", **parts)

    return Animation(scenes, frames)


def open_player(page, tmp_path, animation, theme=None):
    save_picture(animation, tmp_path / "film.html", theme=theme)
    page.emulate_media(reduced_motion="reduce")  # so that it starts paused
    page.goto((tmp_path / "film.html").as_uri())


def place_of_live_cells(page, theme):
    """The mean row and column of the pixels that have the live ink, from 0 to 1."""
    shot = Image.open(io.BytesIO(page.locator("canvas").first.screenshot())).convert("RGB")
    live = (np.asarray(shot) == colours(theme)[Ink.LIVE]).all(axis=2)
    return np.argwhere(live).mean(axis=0) / live.shape


@pytest.mark.parametrize(("cells", "theme"), [("square", "light"), ("hex", "dark")])
def test_the_slider_reaches_any_frame_in_either_direction(page, tmp_path, cells, theme):
    open_player(page, tmp_path, wandering(Board(20, 30, cells=cells), 1200), theme)
    for frame, (low, right) in [(1199, (True, True)), (29, (False, True)), (570, (True, False))]:
        page.get_by_label("Timeline").fill(str(frame))
        expect(page.locator(".title")).to_have_text(f"frame {frame}")
        assert tuple(place_of_live_cells(page, theme) > 0.5) == (low, right)


def test_it_plays_to_the_end_and_steps_back_by_keyboard(page, tmp_path):
    open_player(page, tmp_path, wandering(Board(3, 5, cells="triangle"), 4, lines=(Line([0, 1]),)))
    expect(page.locator(".title")).to_have_text("frame 0")
    page.keyboard.press("Space")
    expect(page.locator(".counter")).to_have_text("4 / 4")
    for key, frame in [("ArrowLeft", 2), ("b", 1), ("n", 2)]:  # the letters are the terminal's
        page.keyboard.press(key)
        expect(page.locator(".title")).to_have_text(f"frame {frame}")


def test_users_text_stays_text_and_the_running_line_is_marked(page, tmp_path):
    scene = Scene(Board(2), np.zeros(4, np.uint8), title=MARKUP, caption=MARKUP, code_line=1)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    open_player(page, tmp_path, Animation(lambda: iter([scene]), code=("first", MARKUP)))
    for part in (".title", ".caption", ".code [aria-current]"):
        expect(page.locator(part)).to_have_text(MARKUP)
    assert page.locator("img").count() == 0
    assert [url for url in requests if not url.startswith(("file:", "blob:", "data:"))] == []


def test_the_player_speaks_the_language_it_was_saved_in(page, tmp_path):
    with i18n.speaking("es"):
        open_player(page, tmp_path, wandering(Board(2), 2))
    expect(page.get_by_label("Velocidad")).to_be_visible()


def test_a_long_run_costs_little_more_than_what_changes():
    soup = np.random.default_rng(0).integers(0, 2, 128 * 128, np.uint8)
    run = wandering(Board(128), 1000)
    noisy = Animation(lambda: (Scene(scene.board, scene.inks ^ soup) for scene in run))
    assert len(as_html(noisy)) < 150_000  # the frames themselves are 16 MB


@pytest.mark.parametrize("scripts", [True, False])
def test_a_notebook_shows_the_player_or_without_scripts_a_picture(browser, scripts):
    output = wandering(Board(4), 3)._repr_mimebundle_()["text/html"]
    with browser.new_context(java_script_enabled=scripts) as context:
        page = context.new_page()
        Path("notebook.html").write_text(output, "utf-8")
        page.goto(Path("notebook.html").absolute().as_uri())
        expect(page.locator("img")).to_be_visible()
        expect(page.locator("iframe")).to_be_visible(visible=scripts)


def test_the_player_names_a_trees_nodes_and_branches(page, tmp_path):
    page.add_init_script(
        "window.written = new Set();"
        "CanvasRenderingContext2D.prototype.fillText = (text) => written.add(text);"
    )
    with i18n.speaking("es"):
        open_player(page, tmp_path, maze.build_tree([[0, 2], [1, 3]]))
    page.wait_for_function("() => written.has('hijo vacío')")
    written = set(page.evaluate("[...written]"))
    assert written == {"1,2", "2,2", "1,1", "S", "O", "hijo vacío"}
