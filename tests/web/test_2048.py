"""2048's actions: each board's game, editing, and following a game played elsewhere."""

import pytest

from tesela import Board, game2048
from tesela.game2048 import Game, Position
from tests.documents.tabs import DirectTab

ROUND = ["left", "down", "right", "up"]


@pytest.fixture
def tab():
    return DirectTab("2048")


def play(tab, moves):
    for move in range(moves):
        shown = tab.ask("move", direction=ROUND[move % 4])
    return shown


def test_a_seed_gives_the_librarys_game(tab):
    tab.ask("start", seed=5)
    shown = play(tab, 30)
    game = Game(seed=5)
    for move in range(30):
        game.move(ROUND[move % 4])
    assert tab.saved().turns == game2048.parse(shown["text"]).turns == game.turns


def test_each_board_keeps_its_game_and_its_size_in_this_tab_and_the_next(tab):
    tab.ask("board", rows=5, cols=5)
    moves = play(tab, 6)["moves"]
    assert tab.ask("board", cells="hex")["moves"] == 0
    linked = tab.another(link={"cells": "triangle"})
    for one in (tab, linked):
        back = one.ask("board", cells="square", surface="plane")
        assert (back["moves"], back["setup"]["rows"]) == (moves, 5)


def test_undo_closes_an_opened_game_and_taking_back_goes_into_it(tab):
    moves = play(tab, 5)["moves"]
    other = DirectTab("2048")
    other.ask("show")
    other.ask("load", tab.ask("save")["bytes"].tobytes(), name="game.json")
    steps = [("undo", 0), ("redo", moves), ("back", moves - 1), ("redo", moves)]
    assert [(action, other.ask(action)["moves"]) for action, _moves in steps] == steps


def test_its_own_link_resumes_a_game_and_another_leaves_it_stored(tab):
    moves = play(tab, 4)["moves"]
    assert tab.another(link=tab.ask("link")["setup"]).shown["moves"] == moves
    other = tab.another(link={"seed": "1"})
    play(other, 2)
    assert any(f"move {moves} " in title for title in other.titles())


def test_a_game_played_elsewhere_is_followed_with_its_score_and_hints(tab):
    assert not tab.ask("clear")["over"]
    for cell in (0, 1):
        tab.ask("put", cell=cell, tile=8)
    tab.ask("placing", placing=True)
    assert "make a move first" in tab.refusal("place", cell=5)
    assert tab.ask("move", direction="left")["tileDue"]
    assert "place the new tile" in tab.refusal("move", direction="down")
    assert "place the new tile" in tab.refusal("hint")
    assert "has a tile" in tab.refusal("place", cell=0)
    tab.ask("place", cell=5)
    shown = tab.ask("place", cell=5)
    assert shown["scene"]["labels"] == {"0": "16", "5": "4"}
    assert (shown["score"], shown["moves"], shown["best"]) == (16, 1, 0)
    assert "points that the move gains" in tab.ask("hint", player="greedy")["meaning"]


def test_an_edited_game_goes_on_and_its_file_and_its_link_start_from_the_edit(tab):
    play(tab, 12)
    edited = tab.ask("put", cell=5, tile=1024)["scene"]["labels"]
    shown = play(tab, 3)
    assert tab.saved().position.scene().labels == {
        int(cell): tile for cell, tile in shown["scene"]["labels"].items()
    }
    assert "set by hand" in tab.notes
    assert (
        DirectTab("2048").another(link=tab.ask("link")["setup"]).shown["scene"]["labels"] == edited
    )


def test_a_stone_and_a_number_that_is_no_tile_are_refused(tab):
    assert tab.ask("board", surface="torus")["stones"]
    assert "stone" in tab.refusal("put", cell=0, tile=2)
    assert "power of two" in tab.refusal("put", cell=1, tile=3)


def test_a_move_that_wins_and_ends_the_game_says_both(tab):
    start = Position([[16, 16], [2, 8]], game2048.Rules(Board(2), goal=32))
    tab.ask("load", game2048.to_text(Game(seed=1, start=start)).encode(), name="a.json")
    shown = tab.ask("move", direction="left")
    assert shown["won"] and shown["over"]
    assert shown["status"] == "You win: you made 32! Game over, with 32 points."


def test_only_players_that_can_play_on_the_board_are_offered(tab):
    assert "ntuple" in tab.ask("show")["players"]
    assert not {"ntuple", "exact"} & set(tab.ask("board", rows=5, cols=5)["players"])
