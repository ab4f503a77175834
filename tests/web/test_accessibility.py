"""In Chromium: axe-core finds nothing in either theme, and a narrow screen cuts nothing off."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support import required
from tests.web.pages import alert, field, keys, press, ready, tool, upload

AXE = Path(__file__).parents[2] / ".venv/npm/node_modules/axe-core/axe.min.js"

VIOLATIONS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""
# Controls that are too small for a finger, that leave the screen, or whose words leave them.
MISFITS = """() => [...document.querySelectorAll("button, select, input, .segments span, .check")]
  .filter((control) => control.checkVisibility() && control.type !== "checkbox")
  .filter((control) => {
    const { width, height, left, right } = control.getBoundingClientRect();
    const isCut = control.matches("button, span") && control.scrollWidth > control.clientWidth;
    return Math.round(Math.min(width, height)) < 44 || left < 0 || right > innerWidth || isCut;
  })
  .map((control) => control.outerHTML)"""


def tour(page):
    """Stop at each kind of thing that the page shows."""
    tool(page, "Select")
    upload(page, "a.txt", "2 2\n0 4")
    expect(alert(page)).not_to_be_empty()
    yield "Life, with an offer"
    for name in ("Step", "Clear", "Recent…", "Delete"):
        press(page, name)
    yield "the recent documents"
    keys(page, "Escape")
    press(page, "Paste…")
    yield "the dialog for text"
    keys(page, "Escape")
    press(page, "Maze")
    press(ready(page), "Paths")
    page.locator(".paths button").click()
    yield "a maze's paths"
    press(page, "Explain")
    expect(page.locator(".code [aria-current]")).to_be_visible()
    yield "an explanation"
    press(page, "2048")
    tool(ready(page), "Hexagons")
    tool(page, "Edit the board")
    field(page, "player").select_option("greedy")
    press(page, "Hint")
    expect(page.locator(".pad .best")).to_be_visible()
    yield "2048's editor, with a hint"
    tool(page, "Play the game")
    upload(page, "a.txt", "2 4\n# 8")
    expect(page.locator(".outcome")).to_be_visible()
    yield "the end of a game"


DRAWN = "game=life&text=3o!"


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing(page, visit, theme):
    required(AXE.exists(), "axe-core, which `make test` installs with npm")
    page.emulate_media(color_scheme=theme)
    page.add_init_script(path=AXE)
    visit(DRAWN)
    for stop in tour(page):
        assert page.evaluate(VIOLATIONS) == [], stop


def test_at_320_pixels_each_control_is_whole_and_fit_for_a_finger(page, visit, language):
    page.set_viewport_size({"width": 320, "height": 640})
    visit(DRAWN)
    assert field(page, "speed").bounding_box()["width"] > 120
    for stop in tour(page):
        assert page.evaluate(MISFITS) == [], stop
        assert page.evaluate("document.documentElement.scrollWidth") == 320, stop
