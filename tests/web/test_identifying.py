"""In Chromium: Life's Identify."""

import pytest
from playwright.sync_api import expect

from tests.web.pages import EMPTY_LIFE, expect_life, press, tool, upload


@pytest.mark.on_site
def test_the_pattern_is_identified_on_its_board_and_a_selection_on_the_plane(page, visit):
    visit(EMPTY_LIFE)
    upload(page, "glider.rle", "x = 3, y = 3, rule = B3/S23:T9,9\nbo$2bo$3o!")
    expect_life(page, 0, 5)
    answer = page.locator(".identity")
    press(page, "Identify")
    expect(answer).to_contain_text("An oscillator of period 36.")
    tool(page, "Select")
    press(page, "All")
    expect(answer).to_be_empty()
    press(page, "Identify")
    expect(answer).to_contain_text("A spaceship of period 4.")


@pytest.mark.on_site
def test_ash_and_a_gun_are_named_where_indices_have_32_bits_too(page, visit):
    visit("game=life&pattern=gosper-gun&surface=unbounded")
    answer = page.locator(".identity")
    press(page, "Identify")
    expect(answer).to_contain_text("A gun of period 30", timeout=60_000)
    upload(page, "line.rle", "x = 5, y = 1\n5o!")  # it becomes a traffic light
    expect_life(page, 0, 5)
    press(page, "Identify")
    expect(answer).to_contain_text("blinker", timeout=60_000)
