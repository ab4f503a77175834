"""Each game on the page, in Chromium, as a person would play it."""

import re

import pytest
from playwright.sync_api import expect

import tesela
from tesela.i18n import _
from tests.support import eventually
from tests.web.pages import board, drag, drop, expect_life, picture, press, saved, tool, upload

MARKUP = "<img src=x onerror=console.error(1)>"
GLIDER = f"#N {MARKUP}\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"


def expect_explanation(page):
    """Its first two steps each have a caption of their own, and a line is marked."""
    caption = page.locator(".caption")
    expect(caption).not_to_be_empty()
    first = caption.text_content()
    page.keyboard.press("ArrowRight")
    expect(caption).not_to_have_text(first)
    expect(page.locator(".code [aria-current]")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(page.locator(".player")).to_have_count(0)


def test_life_is_stamped_run_jumped_explained_and_saved(page, visit, language):
    visit("game=life&pattern=empty&surface=torus&rows=12&cols=12")
    tool(page, "Stamp")
    page.locator("[name=stamp]").select_option("glider")
    board(page).click()
    press(page, "Step")
    expect_life(page, 1, 5)
    page.locator("[name=power]").fill("6")
    press(page, "Jump")
    expect_life(page, 65, 5)
    tool(page, "Explain")
    board(page).click()
    expect_explanation(page)
    assert tesela.life.load(saved(page, "rle")).population == 5
    press(page, "Run")
    expect(page.locator(".title")).to_have_text(re.compile(r" (7|8|9|\d\d)\d$"))


def test_life_is_drawn_by_keyboard_alone_and_a_link_brings_the_drawing_back(page, visit):
    visit("game=life&pattern=empty&surface=plane&rows=9&cols=9")
    board(page).focus()
    for key in ["ArrowRight", "Enter"] * 3:
        page.keyboard.press(key)
    expect_life(page, 0, 3)
    page.wait_for_url(re.compile("text=.*3o"))
    assert "token" not in page.url
    other = page.context.new_page()
    other.goto(page.url)
    expect_life(other, 0, 3)
    other.keyboard.press("n")
    expect_life(other, 1, 3)  # three in a row are a blinker


def test_the_unbounded_plane_jumps_far_and_can_be_zoomed_and_drawn_on(page, visit):
    visit("game=life&pattern=glider&surface=unbounded")
    page.locator("[name=power]").fill("60")
    press(page, "Jump")
    expect_life(page, f"{2**60:,}", 5)
    before = picture(page)
    press(page, "Zoom in")
    assert eventually(lambda: picture(page) != before)
    board(page).click(position={"x": 60, "y": 60})
    expect_life(page, f"{2**60:,}", 6)


def test_a_cell_far_from_the_middle_of_the_view_can_be_zoomed_in_on_and_rubbed_out(page, visit):
    visit("game=life")
    upload(page, "far.lif", f"#Life 1.06\n0 0\n{2**61} {2**61}")
    expect_life(page, 0, 2)
    # The camera goes to where the second cell is, far beyond what a float can tell apart.
    page.evaluate(
        """async (far) => {
          const module = new URL("planeview.js", document.querySelector("script").src);
          const { prototype } = (await import(module)).PlaneView;
          const sight = prototype.sight;
          prototype.sight = function () {
            window.view = this;
            return sight.call(this);
          };
          const zoom = new KeyboardEvent("keydown", { key: "+" });
          document.querySelector("canvas").dispatchEvent(zoom);
          for (let scale = view.camera.scale; scale < 20; scale *= 2 ** 8) {
            const [x, y] = view.pointOf([far, far]);
            view.camera = { x, y, scale };
            view.moved();
          }
          view.zoom(20 / view.camera.scale);
        }""",
        str(2**61),
    )
    page.wait_for_function("() => view.scene.window.size === 1")
    board(page).click()
    expect_life(page, 0, 1)


def test_the_outline_and_the_surface_give_way_to_each_other(page, visit):
    visit("game=life&pattern=cell&cells=hex&surface=torus")
    page.locator("[name=shape]").select_option("hexagon")
    expect(page.get_by_label("Side")).to_have_value("24")
    expect(page.locator("[name=surface]")).to_have_value("plane")
    page.locator("[name=surface]").select_option("klein")
    expect(page.locator("[name=shape]")).to_have_value("rectangle")
    expect_life(page, 0, 1)


def test_a_files_name_stays_text_and_a_bad_file_leaves_the_board_alone(page, visit):
    visit("game=life")
    upload(page, "glider.rle", GLIDER)
    expect(page.locator(".about")).to_contain_text(MARKUP)
    upload(page, f"{MARKUP}.rle", "x = 3, y = 3\n3o$?!?")
    expect(page.get_by_role("alert")).to_contain_text(MARKUP)
    press(page, "Step")
    expect_life(page, 1, 5)
    assert page.locator("img").count() == 1  # the logo


def test_text_can_be_pasted_and_a_file_dropped(page, visit):
    visit("game=life")
    press(page, "Paste…")
    page.locator("textarea").fill("3o!")
    press(page, "Open")
    expect_life(page, 0, 3)
    drop(page, "glider.rle", GLIDER.encode())
    expect_life(page, 0, 5)


def test_a_klein_bottle_turns_while_life_runs_on_it(page, visit):
    visit("game=life&pattern=glider&surface=klein&rows=30&cols=12")
    flat = picture(page)
    press(page, "3D")
    wrapped = picture(page)
    drag(page, 80, 20)
    assert len({flat, wrapped, picture(page)}) == 3
    press(page, "Run")
    expect(page.locator(".title")).to_have_text(re.compile(r"\d\d"))
    assert "view=3d" in page.url


@pytest.mark.on_site
def test_mazes_are_raced_scrubbed_explained_and_saved(page, visit, language):
    visit("game=maze&cells=hex&surface=torus&rows=6&cols=8&seed=1")
    press(page, "Race")
    expect(page.locator(".player .viewport")).to_have_count(2)
    slider = page.get_by_label(_("Timeline"))
    outcome = page.locator(".caption").first
    slider.press("End")
    expect(outcome).not_to_be_empty()
    finished = picture(page)
    slider.press("Home")
    expect(outcome).to_be_empty()
    assert picture(page) != finished
    slider.press("End")
    expect(outcome).not_to_be_empty()
    assert picture(page) == finished
    press(page, "Grow the tree")
    expect(page.locator(".player .tree:visible")).to_have_count(1)
    for name in ("Explain", "Explain the tree"):
        press(page, name)
        expect_explanation(page)
    assert tesela.maze.load(saved(page, "json")).board.surface == "torus"


def test_a_maze_is_walked_and_then_walled_off(page, visit):
    visit("game=maze")
    upload(page, "labe.dat", "1 5  2 0 0 0 3")
    expect(page.locator("[name=walls]")).to_have_value("block")
    for _step in range(4):
        page.keyboard.press("ArrowRight")
    expect(page.get_by_role("status")).to_contain_text("You are out")
    tool(page, "Walls")
    board(page).click()
    press(page, "Solve")
    expect(page.get_by_role("status")).to_contain_text(re.compile("no path", re.IGNORECASE))


def test_2048_is_played_undone_explained_and_kept_over_a_reload(page, visit, language):
    visit("game=2048")
    upload(page, "board.txt", "2 2 4 4\n0 0 0 0\n0 0 0 0\n0 0 0 0")
    score = page.locator("dd").first
    expect(page.locator("dd").last).to_have_text("0")
    page.locator("[name=direction]").select_option("left")
    for topic in ("slide", "careless", "rotations"):
        page.locator("[name=topic]").select_option(topic)
        press(page, "Explain")
        expect_explanation(page)
    drag(page, -90, 5)
    expect(score).to_have_text("12")
    page.reload()
    expect(score).to_have_text("12")
    page.keyboard.press("u")
    expect(score).to_have_text("0")
    page.keyboard.press("ArrowRight")
    expect(score).to_have_text("12")


def test_2048_gives_hints_and_plays_itself_on_hexagons(page, visit):
    visit("game=2048&cells=hex&seed=1")
    expect(page.locator(".pad button")).to_have_count(6)
    page.locator("[name=player]").select_option("greedy")
    press(page, "Hint")
    page.locator(".pad .best").click()
    expect(page.locator("dd").last).to_have_text("1")
    page.get_by_label("Speed").select_option("0")
    press(page, "Autoplay")
    expect(page.locator("dd").last).to_have_text(re.compile(r"\d\d"))


def test_changing_language_or_game_keeps_what_was_on_the_board(page, visit):
    visit("game=life&pattern=glider&surface=torus")
    press(page, "Step")
    press(page, "Maze")
    press(page, "ES, Español")
    page.get_by_role("button", name="Vida").click()
    expect(page.locator(".title")).to_have_text("Generación 1")


def test_a_link_is_followed_though_the_game_on_show_writes_its_own_just_then(page, visit):
    visit("game=maze")
    page.evaluate("""async () => {
      const { writeLink } = await import(new URL("link.js", document.querySelector("h1 img").src));
      location.hash = "game=life&pattern=glider";
      writeLink({ game: "maze" });
    }""")
    expect_life(page, 0, 5)


def test_a_bad_link_says_why_and_still_gives_a_game(page, visit):
    visit("game=maze&surface=doughnut")
    expect(page.get_by_role("alert")).to_contain_text("doughnut")
    expect(page.locator("[name=surface]")).to_have_value("plane")
