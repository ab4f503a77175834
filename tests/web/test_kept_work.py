"""In Chromium: no slip, reload, second tab or restart costs the user their work."""

import json
import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import tesela
from tesela import Board, game2048, life, maze
from tesela.maze.formats import to_bytes
from tests.web.clients import serving
from tests.web.pages import (
    BLANK_MAZE,
    EMPTY_LIFE,
    alert,
    board,
    button,
    click,
    drag,
    drop,
    enter,
    expect_life,
    expect_moves,
    expect_steps,
    field,
    go,
    keys,
    press,
    ready,
    reload,
    saved,
    status,
    tool,
    upload,
)

EXAMPLES = Path(tesela.__file__).with_name("examples")
UNDO, REDO = "Control+z", "Control+Shift+Z"
CELL = 60  # pixels, near enough, on a board of 9x9
ROUND = ["ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp"]  # each of them moves, with seed 1
GAME = "game=2048&seed=1"


@pytest.fixture
def blinker(page, visit):
    visit(EMPTY_LIFE)
    drag(page, 2 * CELL, 0, start=(-CELL, 0))
    expect_life(page, 0, 3)


def expect_walls(page, count):
    expect(status(page)).to_contain_text(f"Cells: {81 - count};")


@pytest.fixture
def walled(page, visit):
    visit(BLANK_MAZE)
    tool(page, "Walls")
    drag(page, 2 * CELL, 0, start=(-CELL, 0))
    expect_walls(page, 3)


@pytest.fixture
def played(page, visit):
    visit(GAME)
    keys(page, *ROUND)
    expect_moves(page, 4)


def reopen(page, title):
    press(page, "Recent…")
    page.get_by_role("dialog").get_by_role("button", name=title).click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_stroke_is_undone_whole_and_a_field_typed_in_before_is_left_alone(page, visit):
    visit(EMPTY_LIFE)
    enter(page, "density", 0)
    click(page, 0, -2 * CELL)
    drag(page, 2 * CELL, 0)
    expect_life(page, 0, 4)
    keys(page, UNDO)
    expect_life(page, 0, 1)
    expect(field(page, "density")).to_have_value("0")
    keys(page, REDO)
    click(page, 0, 2 * CELL)
    expect_life(page, 0, 5)
    press(page, "Undo")
    expect_life(page, 0, 4)
    press(page, "Redo")
    expect_life(page, 0, 5)


def test_a_size_that_is_typed_is_applied_before_the_stroke_that_follows(page, visit):
    visit("game=maze&blank=1&walls=block&rows=5&cols=9")
    tool(page, "Walls")
    field(page, "rows").fill("9")
    click(page)
    click(page, CELL)
    expect_walls(page, 2)
    keys(page, UNDO)
    click(page, 0, CELL)
    click(page, 0, -CELL)
    expect_walls(page, 3)


def test_undo_brings_a_drawing_back_from_whatever_replaced_it(page, blinker):
    def paste():
        press(page, "Paste…")
        page.locator("textarea").fill("2o$2o!")
        press(page, "Open")

    for replace, population in [
        (lambda: press(page, "Clear"), 0),
        (lambda: enter(page, "density", 100), 81),
        (lambda: field(page, "pattern").select_option("glider"), 5),
        (paste, 4),
    ]:
        replace()
        expect_life(page, 0, population)
        keys(page, UNDO)
        expect_life(page, 0, 3)


def test_undo_brings_a_drawn_maze_back_from_any_setting(page, walled):
    for change in [
        lambda: field(page, "generator").select_option("prim"),
        lambda: field(page, "walls").select_option("thin"),
        lambda: enter(page, "loops", 50),
        lambda: tool(page, "Hexagons"),
        lambda: enter(page, "rows", 11),
    ]:
        change()
        expect(status(page)).not_to_contain_text("Cells: 78;")
        keys(page, UNDO)
        expect_walls(page, 3)
    expect(field(page, "rows")).to_have_value("9")


def test_changing_the_board_and_back_keeps_the_rule_the_size_and_the_start(page, visit):
    visit("game=life&pattern=empty&rule=B36/S23")
    click(page)
    tool(page, "Hexagons")
    expect(field(page, "rule")).to_have_value(re.compile("H$"))
    tool(page, "Squares")
    expect(field(page, "rule")).to_have_value("B36/S23")
    field(page, "surface").select_option("sphere")
    expect(field(page, "rows")).to_have_value("64")
    field(page, "surface").select_option("torus")
    expect(field(page, "rows")).to_have_value("48")
    press(page, "Step")
    click(page, CELL)
    click(page, 0, CELL)
    expect_life(page, 1, 2)
    press(page, "Back to the start")
    expect_life(page, 0, 1)


def test_a_run_that_a_smaller_board_cannot_hold_says_so(page, visit):
    visit("game=life&seed=1")
    press(page, "Step")
    enter(page, "rows", 30)
    expect(alert(page)).to_contain_text("Undo brings it back")
    keys(page, UNDO)
    expect(page.locator(".title")).to_have_text("Generation 1")


def test_a_shifted_seam_stays_through_another_size_and_a_link(page, visit):
    visit("game=life&pattern=glider")
    enter(page, "rule", "B3/S23:T30+5,20")
    expect(field(page, "rows")).to_have_value("20")
    enter(page, "rows", 24)
    page.wait_for_url(re.compile("rows=24"))
    other = page.context.new_page()
    other.goto(page.url)
    expect(field(other, "rule")).to_have_value("B3/S23:T30+5,24")


def test_a_run_and_a_walk_outlive_a_reload_in_another_game(page, blinker):
    keys(page, "n", "N")
    press(page, "Maze")
    upload(ready(page), "labe.dat", "1 5  2 0 0 0 3")
    expect(field(page, "rows")).to_have_value("1")
    keys(page, "ArrowRight", "D", "d", "U")
    expect_steps(page, 2)
    reload(page)
    expect_steps(page, 2)
    press(page, "Life")
    expect_life(page, 2, 3)
    keys(page, UNDO)
    expect_life(page, 1, 3)


@pytest.mark.server_only
def test_a_run_that_is_still_going_outlives_a_reload(page, blinker):
    press(page, "Run")
    expect(page.locator(".title")).to_have_text(re.compile(r"\d\d"))
    reload(page)
    assert int(page.locator(".title").text_content().split()[-1]) >= 10


@pytest.mark.parametrize(("game", "side"), [("life", 600), ("maze", 300)])
def test_a_file_too_large_for_a_link_outlives_a_reload(page, visit, game, side):
    if game == "life":
        contents = life.to_text(life.soup(Board(side), seed=1)).encode()
    else:
        contents = to_bytes(maze.generate(Board(side), "sidewinder", seed=1))
    visit(f"game={game}")
    upload(page, "large", contents)
    page.wait_for_url(re.compile("partial"))
    reload(page)
    assert saved(page, "rle" if game == "life" else "json").read_bytes() == contents


def test_a_maze_is_kept_when_it_is_watched_being_built(page, walled):
    press(page, "Watch it built")
    expect(alert(page)).to_contain_text("Your maze is kept")
    press(page, "Back to the board")
    assert maze.load(saved(page, "json")).blocked.sum() == 3


def test_a_pattern_dropped_on_a_maze_is_offered_to_life(page, walled):
    drop(page, "glider.txt", (EXAMPLES / "glider.txt").read_bytes())
    expect(button(page, "Open it here")).to_be_visible()
    press(page, "Open it in Life")
    expect_life(page, 0, 5)
    press(page, "Maze")
    expect_walls(page, 3)


def test_pasted_text_with_a_slip_stays_to_be_corrected(page, visit):
    visit("game=2048")
    press(page, "Paste…")
    page.locator("textarea").fill("2 3\n0 0")
    press(page, "Open")
    expect(page.get_by_role("dialog")).to_contain_text("power of two")
    keys(page, "Escape")
    press(page, "Paste…")
    expect(page.locator("textarea")).to_have_value("2 3\n0 0")
    page.locator("textarea").fill("2 4\n0 0")
    press(page, "Open")
    expect(field(page, "rows")).to_have_value("2")


def test_a_game_and_its_best_outlive_a_restart_on_another_port(browser):
    page = browser.new_page()  # its console will complain of the server that has gone
    with serving() as first:
        keys(go(page, first, GAME), *ROUND)
        expect_moves(page, 4)
        scores = page.locator("dd").all_text_contents()
    expect(alert(page)).to_contain_text("Tesela has stopped")
    with serving() as second:
        go(page, second, "game=2048")
        expect(page.locator("dd")).to_have_text(scores)
    page.close()
    assert scores[1] != "0"


@pytest.mark.on_site
def test_two_tabs_each_keep_their_game(page, server, played):
    second = go(page.context.new_page(), server, "game=2048")
    keys(second, *ROUND)
    expect_moves(second, 7)
    best = second.locator("dd").nth(1).text_content()
    keys(page, "ArrowDown")
    expect(alert(page)).to_contain_text("Both are kept")
    second.close()
    third = go(page.context.new_page(), server, "game=2048")
    expect_moves(third, 5)
    expect(third.locator("dd").nth(1)).to_have_text(best)
    reopen(third, "move 7")
    expect_moves(third, 7)


def test_a_game_is_had_back_from_another_board_and_from_a_new_game(page, played):
    tool(page, "Hexagons")
    expect_moves(page, 0)
    tool(page, "Squares")
    expect_moves(page, 4)
    press(page, "New game")
    expect_moves(page, 0)
    keys(page, UNDO)
    expect_moves(page, 4)
    press(page, "New game")
    keys(page, *ROUND)
    reopen(page, re.compile(r"move 4\b.*\d:\d\d"))
    keys(page, "U")
    expect_moves(page, 3)
    keys(page, "R")
    expect_moves(page, 4)


def test_a_link_gives_its_own_game_in_either_language_and_leaves_the_stored_one(
    page, server, played
):
    linked = go(page.context.new_page(), server, "game=2048&seed=2")
    press(linked, "ES, Español")
    expect(linked.get_by_role("button", name="Pista")).to_be_visible()
    expect_moves(linked, 0)
    press(linked, "EN, English")
    assert game2048.load(saved(ready(linked), "json")).seed == 2
    linked.locator(".pad button").first.click()
    expect_moves(linked, 1)
    reopen(linked, "move 4")
    expect_moves(linked, 4)


def test_the_arrows_go_on_playing_after_a_click_in_the_panel(page, visit):
    visit(GAME)
    field(page, "rows").click(position={"x": 10, "y": 10})
    keys(page, "ArrowUp")
    expect_moves(page, 1)
    page.get_by_role("radio", name="Squares").click()
    keys(page, "ArrowRight")
    expect_moves(page, 2)
    expect(field(page, "rows")).to_have_value("4")


def test_a_game_and_a_best_that_the_first_release_kept_in_the_browser_open(page, visit):
    game = game2048.Game(seed=1)
    for direction in ("left", "down", "right"):
        game.move(direction)
    setup = {"rows": 4, "cols": 4, "cells": "square", "surface": "plane", "shape": "rectangle"}
    entries = {
        "2048": json.dumps({"setup": {**setup, "seed": "1"}, "text": game2048.to_text(game)}),
        "best Board(4, 4, cells='square', surface='plane', shape='rectangle')": "512",
    }
    visit("game=maze")
    page.evaluate("entries => Object.assign(localStorage, entries)", entries)
    press(page, "2048")
    expect(page.locator("dd")).to_have_text([str(game.score), "512", "3"])
    keys(page, "u")
    expect_moves(page, 2)
    reload(page)
    expect_moves(page, 2)


def test_a_note_leaves_with_the_pattern_that_it_speaks_of(page, blinker):
    upload(page, "marked.rle", "x = 2, y = 1, rule = LifeHistory\nAB!")
    expect(alert(page)).to_contain_text("History")
    upload(page, "block.rle", "2o$2o!")
    expect_life(page, 0, 4)
    assert alert(page).inner_text() == ""


def test_a_recent_document_is_deleted_only_at_a_second_press(page, blinker):
    press(page, "Clear")
    press(page, "Recent…")
    expect(page.locator(".recent li")).to_have_count(2)
    for name in ("Delete", "Keep", "Delete", "Delete for good"):
        press(page, name)
    expect(page.locator(".recent li")).to_have_count(1)


@pytest.mark.server_only
def test_storage_that_fails_is_told_until_it_works_again(page, visit):
    data = Path(os.environ["TESELA_DATA"])
    data.write_text("in the way")
    visit(EMPTY_LIFE)
    click(page)
    expect(page.locator(".unsaved")).to_contain_text("not being stored")
    data.unlink()
    click(page, CELL)
    expect(page.locator(".unsaved")).to_be_empty()
    reload(page)
    keys(page, UNDO)
    expect_life(page, 0, 1)


def test_the_page_works_where_the_browser_refuses_storage(page, visit):
    page.add_init_script(
        """for (const name of ["localStorage", "sessionStorage"])
             Object.defineProperty(window, name, { get() { throw new Error("denied"); } });"""
    )
    visit(GAME)
    board(page).press(ROUND[0])
    expect_moves(page, 1)
    reload(page)
    expect_moves(page, 1)


def test_a_reload_with_an_address_that_is_behind_keeps_the_document(page, blinker):
    keys(page, "n")
    expect_life(page, 1, 3)
    behind = "history.replaceState(null, '', '#game=life&pattern=empty')"
    page.evaluate(f"{behind}; history.replaceState = () => {{}}")
    page.reload()
    expect_life(page, 1, 3)
