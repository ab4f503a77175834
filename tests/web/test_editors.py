"""In Chromium: each game's editing tools, and its keys."""

import re
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

import tesela
from tesela import life
from tests.support import eventually
from tests.web.pages import (
    EMPTY_LIFE,
    alert,
    board,
    button,
    click,
    drag,
    enter,
    expect_life,
    expect_moves,
    expect_steps,
    field,
    keys,
    picture,
    point,
    press,
    saved,
    status,
    tool,
    upload,
)

EXAMPLES = Path(tesela.__file__).with_name("examples")
CELL, TILE = 60, 120  # pixels, near enough, on Life's 9x9 and on 2048's 4x4
ELL = "x = 2, y = 3, rule = B3/S23:T9,9\no$o$2o!"

# Whether the canvas has a pixel of the ink with this name in the page's palette.
SHOWS_INK = """(canvas, name) => {
  const wanted = getComputedStyle(canvas).getPropertyValue(`--${name}`).trim().slice(1, 7);
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const reversed = parseInt(wanted.match(/../g).reverse().join(""), 16);
  return new Uint32Array(data.buffer).some((pixel) => (pixel & 0xffffff) === reversed);
}"""


def shows_ink(page, name):
    page.evaluate("new Promise(requestAnimationFrame)")
    return board(page).evaluate(SHOWS_INK, name)


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


@pytest.mark.on_site
def test_a_selection_is_moved_turned_mirrored_and_goes_through_the_clipboard(page, visit):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit(EMPTY_LIFE)
    upload(page, "ell.rle", ELL)
    expect_life(page, 0, 4)
    first = life.load(saved(page, "rle"))
    tool(page, "Select")
    drag(page, 4 * CELL, 4 * CELL, start=(-2 * CELL, -2 * CELL))
    drag(page, -2 * CELL, 0)
    assert (life.load(saved(page, "rle")).live_cells() == first.live_cells() - (0, 2)).all()
    keys(page, "ArrowUp")
    assert (life.load(saved(page, "rle")).live_cells() == first.live_cells() - (1, 2)).all()
    keys(page, "t")
    press(page, "Mirror")
    keys(page, "Control+c")
    expect(alert(page)).to_contain_text("Copied as RLE")
    assert life.parse(clipboard(page)).same_shape(first.placed(None).turned().mirrored())
    page.mouse.move(*point(page, 2 * CELL, 2 * CELL))
    keys(page, "Control+v")
    expect_life(page, 0, 8)
    keys(page, "Control+a", "Delete")
    expect_life(page, 0, 0)
    press(page, "Paste")
    expect_life(page, 0, 4)
    keys(page, "Control+x")
    expect_life(page, 0, 0)


def test_life_steps_back_and_goes_to_a_typed_generation(page, visit):
    visit("game=life&pattern=glider&surface=unbounded")
    enter(page, "generation", "1e3")
    expect_life(page, "1,000", 5)
    press(page, "Step back")
    keys(page, "B")
    expect_life(page, 998, 5)
    enter(page, "generation", "soon")
    expect(alert(page)).to_contain_text("soon")
    enter(page, "generation", 7)
    expect_life(page, 7, 5)


def test_a_key_held_down_waits_for_its_answers_and_is_one_undo(page, visit):
    visit("game=life&pattern=glider")
    page.evaluate(
        """() => {
          for (let count = 0; count < 1000; count++) {
            const press = { key: "n", repeat: count > 0, bubbles: true };
            document.body.dispatchEvent(new KeyboardEvent("keydown", press));
          }
        }"""
    )
    expect_life(page, 1, 5)
    for _repeat in range(20):
        page.keyboard.down("n")
    expect(page.locator(".title")).not_to_have_text("Generation 1")
    keys(page, "Control+z")
    expect_life(page, 1, 5)
    expect(alert(page)).to_be_empty()


def test_more_presses_than_the_server_would_queue_are_all_made(page, visit):
    visit("game=life&pattern=glider&rows=8&cols=8")
    page.evaluate(
        """() => {
          const step = document.querySelector("[aria-label=Step]");
          for (let count = 0; count < 300; count++) step.click();
        }"""
    )
    expect_life(page, 300, 5)


def test_a_blank_maze_has_a_grid(page, visit):
    visit("game=maze&seed=1")
    assert eventually(lambda: shows_ink(page, "entrance"))
    assert not shows_ink(page, "grid")
    press(page, "Blank")
    assert eventually(lambda: shows_ink(page, "grid"))


def test_the_trees_paths_are_listed_by_exit_and_lit_one_by_one(page, visit):
    visit("game=maze")
    upload(page, "labe.dat", (EXAMPLES / "labe.dat").read_bytes())
    expect(field(page, "walls")).to_have_value("block")
    press(page, "Paths")
    paths = page.locator(".paths button")
    expect(paths).to_have_text(["Exit at 6,15; steps: 25", "Exit at 9,12; steps: 17"])
    pictures = {picture(page)}
    for path in paths.all():
        path.click()
        expect(path).to_have_attribute("aria-pressed", "true")
        pictures.add(picture(page))
    assert len(pictures) == 3


def test_a_zoomed_view_follows_the_walker(page, visit):
    visit("game=maze&blank=1&rows=3&cols=40")
    for _zoom in range(3):
        press(page, "Zoom in")
    keys(page, *["ArrowRight"] * 38)
    expect_steps(page, 38)
    assert shows_ink(page, "current")
    assert not shows_ink(page, "entrance")


def test_a_timeline_takes_space_after_a_click_and_its_frame_is_what_is_saved(page, visit):
    visit("game=maze&rows=12&cols=12&seed=1")
    pictures = {saved(page, "svg").read_text()}
    press(page, "Watch")
    for across in (40, 200):
        page.get_by_label("Timeline").click(position={"x": across, "y": 20})
        pictures.add(saved(page, "svg").read_text())
    assert len(pictures) == 3
    assert Image.open(saved(page, "png")).format == "PNG"
    page.get_by_label("Speed").select_option("0.25")
    page.get_by_label("Timeline").click(position={"x": 20, "y": 20})
    keys(page, "Space")
    expect(button(page, "Pause")).to_be_visible()


def test_a_board_is_typed_in_and_a_game_played_elsewhere_is_followed(page, visit):
    visit("game=2048")
    field(page, "player").select_option("greedy")
    tool(page, "Edit the board")
    press(page, "Clear")
    field(page, "tile").select_option("64")
    for across in (-TILE // 2, TILE // 2):
        click(page, across, -TILE // 2)
    tool(page, "Play the game")
    field(page, "placing").check()
    keys(page, "ArrowLeft")
    expect(status(page)).to_contain_text("Place the new tile")
    click(page, TILE // 2, TILE // 2)
    expect(status(page)).to_contain_text("Hint:")
    expect(page.locator(".legend")).to_contain_text("points that the move gains")
    keys(page, "4")
    rows = tesela.game2048.load(saved(page, "json")).position.rows
    assert rows == [[0, 0, 0, 0], [128, 0, 0, 0], [0, 0, 4, 0], [0, 0, 0, 0]]


def test_hexagons_show_the_terminals_keys_and_take_them(page, visit):
    visit("game=2048&cells=hex&seed=1")
    expect(page.locator(".pad kbd")).to_have_text(list("AZWEXD"))
    keys(page, "w", "X", "e", "z")
    turns = tesela.game2048.load(saved(page, "json")).turns[1:]
    assert [turn.direction for turn in turns] == ["up-left", "down-right", "up-right", "down-left"]


def test_stones_a_win_and_the_end_are_shown_and_announced(page, visit):
    visit("game=2048")
    upload(page, "board.txt", "1024 1024 0 0\n0 # 0 0\n0 0 0 0\n0 0 0 0")
    expect(page.locator(".legend")).to_contain_text("stones")
    keys(page, "ArrowLeft")
    expect(page.locator(".outcome")).to_contain_text("You win!")
    expect(page.get_by_role("status")).to_contain_text("You win")
    press(page, "Keep going")
    expect(page.locator(".outcome")).to_be_hidden()
    upload(page, "board.txt", "0 8\n16 32")
    expect_moves(page, 0)
    keys(page, "ArrowLeft")
    expect(page.locator(".outcome")).to_contain_text(re.compile("^Game over"))
    expect(page.get_by_role("status")).to_contain_text("Game over")
    press(page, "One move back")
    expect(page.locator(".outcome")).to_be_hidden()
