"""The terminal screen, driven by Textual's pilot."""

import asyncio
from functools import partial

import pytest

from tesela import game2048
from tesela.game2048 import Game, Rules
from tesela.game2048.playing.autosave import Autosave
from tesela.game2048.playing.session import Session
from tesela.game2048.rules import usual_board
from tesela.tui.game2048 import GameScreen


def on_screen(rules, script, start=None):
    greedy = partial(game2048.player, "greedy")
    session = Session(Game(rules, seed=1, start=start), Autosave(rules), greedy)

    async def run():
        async with GameScreen(session).run_test() as pilot:
            await script(pilot, session)

    asyncio.run(run())
    return session


@pytest.mark.parametrize(
    ("cells", "keys", "directions"),
    [
        ("square", "left up right down a w d s h k l j", "left up right down " * 3),
        ("hex", "w e d x z a", "up-left up-right right down-right down-left left"),
        ("triangle", "W z left e x", "up-left down-left left up-right down-right"),
    ],
)
def test_the_keys_move_undo_and_redo_and_every_move_is_saved(cells, keys, directions):
    rules = Rules(usual_board(cells=cells))
    session = on_screen(rules, lambda pilot, session: pilot.press(*keys.split(), "u", "u", "y"))
    expected = Game(rules, seed=1)
    for direction in directions.split():
        expected.move(direction)
    assert game2048.load(session.autosave.path).turns == expected.turns[:-1]


def test_the_screen_hints_plays_by_itself_and_asks_before_starting_again():
    async def script(pilot, session):
        await pilot.press("?")
        await pilot.app.workers.wait_for_complete()
        hint, meaning = pilot.app.query_one("#caption").words.splitlines()
        assert hint.startswith("Hint: ")
        assert meaning == "Each value is the points that the move gains at once."
        await pilot.press("p")
        await pilot.app.workers.wait_for_complete()
        assert session.game.over and "Game over" in session.message
        await pilot.press("u", "r")
        assert session.game.moves
        await pilot.press("r")

    assert on_screen(Rules(usual_board((2, 2))), script).game.moves == []


def strips(pilot):
    view = pilot.app.view
    return [view.render_line(y) for y in range(view.size.height)]


def test_large_tiles_are_drawn_whole_and_the_board_follows_a_resize():
    async def script(pilot, session):
        await pilot.press("left")
        for width, height in ((100, 30), (40, 12)):
            await pilot.resize_terminal(width, height)
            await pilot.pause()
            assert {strip.cell_length for strip in strips(pilot)} == {width}
            assert "131072" in "".join(strip.text for strip in strips(pilot))
        assert "You win" not in session.message

    on_screen(Rules(), script, [[65536, 65536, 0, 0], *[[0] * 4] * 3])


@pytest.mark.parametrize("plain", [False, True])
def test_tiles_have_colours_unless_no_color_is_set(plain, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1") if plain else monkeypatch.delenv("NO_COLOR", raising=False)

    async def script(pilot, session):
        await pilot.pause()
        grounds = {segment.style.bgcolor for strip in strips(pilot) for segment in strip}
        assert grounds == {None} if plain else len(grounds) > 4

    on_screen(Rules(usual_board((2, 2))), script, [[2, 4], [8, 16]])


def test_a_move_takes_over_from_autoplay():
    async def script(pilot, session):
        await pilot.press("p")
        assert pilot.app.autoplaying
        await pilot.press("left")
        moves = session.game.moves
        await pilot.pause(0.2)
        assert not pilot.app.autoplaying and session.game.moves == moves

    on_screen(Rules(), script)
