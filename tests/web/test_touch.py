"""In Chromium, as a phone: fingers draw, select, swipe and pinch."""

import time

import pytest
from playwright.sync_api import expect

from tests.support import eventually
from tests.web.pages import (
    BLANK_MAZE,
    EMPTY_LIFE,
    button,
    expect_life,
    expect_moves,
    expect_steps,
    field,
    picture,
    point,
    status,
)

CELL, TILE = 27, 68  # pixels, near enough, on Life's 9x9 and on 2048's 4x4
MOMENT = 0.008  # seconds; the browser is told the times, so a finger is as quick on any machine
NEXT_FRAME = "new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))"


@pytest.fixture
def device():
    return {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}


def tap(page, dx=0, dy=0):
    page.touchscreen.tap(*point(page, dx, dy))


def touch(page, *moments):
    """Each moment lists where the fingers are, from the middle of the board. Then they lift."""
    tools = page.context.new_cdp_session(page)
    x, y = point(page)
    page.evaluate(NEXT_FRAME)  # a finger finds what was last drawn, and the page may have scrolled
    fingers = 0
    began = time.time() - MOMENT * len(moments)
    for number, places in enumerate([*moments, []]):
        kind = "touchStart" if len(places) > fingers else "touchMove" if places else "touchEnd"
        points = [{"id": id, "x": x + dx, "y": y + dy} for id, (dx, dy) in enumerate(places)]
        event = {"type": kind, "touchPoints": points, "timestamp": began + MOMENT * number}
        tools.send("Input.dispatchTouchEvent", event)
        fingers = len(places)


def swipe(page, dx, dy):
    touch(page, [(0, 0)], [(dx / 2, dy / 2)], [(dx, dy)])


def test_a_finger_draws_and_selects_without_scrolling_the_page(page, visit):
    visit(EMPTY_LIFE)
    tap(page, -3 * CELL)
    swipe(page, 0, -2 * CELL)
    expect_life(page, 0, 4)
    assert page.evaluate("scrollY") == 0
    page.get_by_role("radio", name="Select").tap()
    swipe(page, CELL, -CELL)
    button(page, "Erase").tap()
    expect_life(page, 0, 2)
    button(page, "Undo").tap()
    expect_life(page, 0, 4)


def test_the_tap_after_a_quick_stroke_is_not_lost(page, visit):
    visit(EMPTY_LIFE)
    touch(page, *([(0, -CELL * half / 2)] for half in range(7)))
    expect_life(page, 0, 4)
    button(page, "Undo").tap()
    expect_life(page, 0, 0)


def test_two_fingers_zoom_and_draw_nothing(page, visit):
    visit(EMPTY_LIFE)
    before = picture(page)
    touch(page, [(-20, 0)], [(-20, 0), (20, 0)], [(-50, 0), (50, 0)], [(-100, 0), (100, 0)])
    assert eventually(lambda: picture(page) != before)
    swipe(page, 2 * CELL, 0)  # cells are five times as wide, so this stays inside one
    expect_life(page, 0, 1)


def test_a_maze_is_walked_by_swipes(page, visit):
    visit(BLANK_MAZE)
    swipe(page, 60, 0)
    swipe(page, 0, 60)
    expect_steps(page, 2)


def test_tiles_are_swiped_and_the_new_one_is_placed_by_a_tap(page, visit):
    visit("game=2048&seed=1")
    swipe(page, -60, 5)
    expect_moves(page, 1)
    field(page, "player").select_option("greedy")
    field(page, "placing").tap()
    swipe(page, 5, 60)
    expect(status(page)).to_contain_text("Place the new tile")
    tap(page, TILE / 2, -TILE / 2)
    expect(status(page)).to_contain_text("Hint:")


def test_a_hint_does_not_move_the_buttons_from_under_the_finger(page, visit):
    visit("game=2048&seed=1")
    field(page, "player").select_option("greedy")
    point(page)  # scrolls back to the board
    place = button(page, "Undo").bounding_box()
    button(page, "Hint").tap()
    expect(status(page)).to_contain_text("Hint:")
    assert button(page, "Undo").bounding_box() == place
    expect(status(page)).to_be_in_viewport()
