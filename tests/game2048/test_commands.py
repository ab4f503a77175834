"""`tesela 2048`, as a user meets it."""

import json
from pathlib import Path

import pytest
from PIL import Image

from tesela import game2048
from tesela.game2048 import Game, Position

HANDOUT = "2 0 8 2/0 4 0 2/4 0 2 2/0 8 2 2"
UP = [[2, 4, 8, 4], [4, 8, 4, 4], [0, 0, 0, 0], [0, 0, 0, 0]]
LINES = HANDOUT.replace("/", "\n")


@pytest.mark.parametrize(
    "data",
    [
        LINES.encode(),
        HANDOUT.encode(),
        LINES.replace("\n", "\r\n").encode("utf-16"),
        f"Posición inicial\n\n{LINES.replace(' ', ';')}\n\x1a".encode("cp1252"),
        f"# name: b\n# rows: 4\n{LINES.replace('2', '2.00000000e+00')}".encode("utf-8-sig"),
    ],
)
def test_the_handouts_move_from_a_file_however_it_was_saved(tesela, data):
    Path("board.txt").write_bytes(data)
    result = tesela(2048, "move", "board.txt", "UP", "--json").json
    assert (result["board"], result["gained"], result["moved"]) == (UP, 12, True)


@pytest.mark.parametrize(
    "typed",
    [
        "[[2, 0, 8, 2], [0, 4, 0, 2], [4, 0, 2, 2], [0, 8, 2, 2]]",
        "[[2 0 8 2]\n [0 4 0 2]\n [4 0 2 2]\n [0 8 2 2]]",
        "[2 0 8 2; 0 4 0 2; 4 0 2 2; 0 8 2 2]",
        "2,0,8,2;0,4,0,2;4,0,2,2;0,8,2,2",
        "[2] [0] [8] [2]\n[0] [4] [0] [2]\n[4] [0] [2] [2]\n[0] [8] [2] [2]",
        "[2,0,8,2] [0,4,0,2] [4,0,2,2] [0,8,2,2]",
        "2 . 8 2/. 4 . 2/4 . 2 2/. 8 2 2",
    ],
)
def test_a_board_may_be_typed_as_python_octave_or_a_textbook_writes_it(tesela, typed):
    assert tesela(2048, "move", typed, "up", "--json").json["board"] == UP


def test_the_rows_of_a_typed_board_tell_its_shape(tesela):
    hexagon = tesela(2048, "move", "2 0/0 2 0/0 4", "down-right", "--cells", "hex", "--json")
    assert hexagon.json["board"] == [[0, 0], [0, 4, 0], [0, 4]]
    triangle = tesela(2048, "move", "2/2 0 2", "left", "--cells", "triangle", "--json")
    assert triangle.json["board"] == [[2], [4, 0, 0]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["move", "2 0/3 0", "up"], "row 2: found 3; a tile is a power of two"),
        (["move", "2 0/2", "up"], "row 2 needs 2 tiles and has 1"),
        (["move", "2 0/2 0", "up", "--size", 4], "needs 4 rows and has 2"),
        (["move", "2048.txt", "up"], "no such file"),
        (["move", "2 0/2 0", "sideways"], "choose from up, right, down, left"),
        (["move", "2 0/2 0", "left", "--cells", "hex", "--rotations"], "only on flat square"),
        (["play", "--surface", "sphere"], "no sensible game"),
        (["play", "--player", "exact"], "too many cells"),
        (["solve", "--size", 4], "too many cells"),
        (["train", "--games", 1, "--out", "nowhere/w"], "folder does not exist"),
        (["train", "--rate", 7, "--out", "w"], "from 0 to 1"),
        (["auto", "--games", 0, "--player", "random"], "from 1"),
    ],
)
def test_bad_input_gets_one_message(tesela, arguments, message):
    outcome = tesela(2048, *arguments)
    assert outcome.status == 2 and message in outcome.err


def test_the_explanation_shows_the_stop_and_the_double_merge_without_it(tesela):
    right = tesela(2048, "move", "2 2 4 4", "left", "--explain", "--json").json
    wrong = tesela(2048, "move", "2 2 4 4", "left", "--explain", "--no-stop", "--json").json
    assert (right["board"], wrong["board"]) == ([[4, 8, 0, 0]], [[8, 4, 0, 0]])
    assert "Stop moves to 2" in "".join(right["explanation"])
    assert "merges again into 8" in "".join(wrong["explanation"])


@pytest.mark.parametrize("direction", ["up", "right", "down", "left"])
@pytest.mark.parametrize("explain", [game2048.explain_slide, game2048.explain_rotations])
def test_an_explanation_ends_where_the_move_does(explain, direction):
    position = Position([[2, 2, 4], [2, 0, 4]])
    animation = explain(position, direction)
    *steps, last = animation
    assert last.labels == position.move(direction).position.scene().labels
    assert all(step.caption and step.code_line < len(animation.code) for step in steps)


def test_a_hint_is_null_when_the_game_is_over(tesela):
    result = tesela(2048, "hint", "2 4/4 2", "--json").json
    assert result["best"] is None and set(result["values"].values()) == {None}


def test_a_game_through_a_pipe_is_saved_and_goes_on_where_it_was_left(tesela):
    first = tesela(2048, "play", "--seed", 1, "--json", stdin="left\nw, D\nnonsense\nu\n")
    expected = Game(seed=1)
    for direction in ("left", "up", "right"):
        expected.move(direction)
    expected.undo()
    assert first.json["board"] == expected.position.rows and "'nonsense'" in first.err
    expected.redo()
    assert (
        tesela(2048, "play", "--json", stdin="redo q left").json["board"] == expected.position.rows
    )


def test_a_new_game_keeps_the_one_it_replaces(tesela):
    first = tesela(2048, "play", "--seed", 1, "--json", stdin="left down right").json
    kept = tesela(2048, "play", "--seed", 2, stdin="").err.split("kept in ")[1].strip()
    assert game2048.load(kept).position.rows == first["board"]


def test_a_damaged_game_in_progress_is_left_until_a_new_one_is_asked_for(tesela):
    save = Path(tesela(2048, "play", "--json", stdin="").json["save"])
    save.write_text("{")
    assert "--new" in tesela(2048, "play", stdin="left").err and save.read_text() == "{"
    assert tesela(2048, "play", "--new", stdin="").status == 0


def test_the_best_score_outlives_its_game(tesela):
    tesela(2048, "play", "--start", "64 64/0 0", stdin="left")
    result = tesela(2048, "play", "--size", 2, "--new", "--json", stdin="").json
    assert (result["score"], result["best"]) == (0, 128)


def test_a_move_can_win_and_lose_at_once(tesela):
    out = tesela(2048, "play", "--start", "8 8/32 64", "--goal", 128, stdin="left").out
    assert "Game over" in out and "You win" not in out
    assert (
        "You win: you made 16! Game over"
        in tesela(2048, "play", "--start", "8 8", "--goal", 16, stdin="a").out
    )


@pytest.mark.parametrize("extra", [[], ["--new"]])
def test_a_file_that_is_no_save_is_left_as_it_was(tesela, extra):
    Path("essay.txt").write_text("my homework")
    assert tesela(2048, "play", "--save", "essay.txt", *extra, stdin="left").status == 2
    assert Path("essay.txt").read_text() == "my homework"


def test_a_save_is_not_replaced_by_a_game_of_other_rules_unless_asked(tesela):
    tesela(2048, "play", "--save", "game.json", "--size", 3, stdin="left up")
    assert "--new" in tesela(2048, "play", "--save", "game.json", "--size", 5, stdin="").err
    assert len(tesela(2048, "play", "--save", "game.json", "--json", stdin="").json["board"]) == 3


def test_a_played_game_can_be_saved_replayed_drawn_and_reviewed(tesela):
    options = "--size", "2x3", "--player", "random", "--seed", 1, "--json"
    auto = tesela(2048, "auto", *options, "--out", "game.json", "--out", "games.csv").json
    replay = tesela(2048, "replay", "game.json", "--out", "game.gif", "--json").json
    assert (replay["score"], replay["over"]) == (auto["mean_score"], True)
    assert Path("games.csv").read_text().splitlines()[1].split(",")[1] == str(replay["score"])
    with Image.open("game.gif") as gif:
        assert gif.n_frames == replay["moves"] + 1
    worst = tesela(2048, "review", "game.json", "--json").json["worst"][0]
    assert json.loads(Path("game.json").read_text())["moves"][worst["move"] - 1] == worst["played"]


def test_trained_weights_play_on_their_own_board_and_no_other(tesela):
    options = "--size", 3, "--network", "small", "--games", 200, "--curve", "curve.csv"
    assert tesela(2048, "train", *options, "--out", "w", "--json").json["games"] == 200
    assert Path("curve.csv").read_text().splitlines()[-1].startswith("200,")
    assert tesela(2048, "auto", "--weights", "w", "--depth", 1, "--json").json["player"] == "ntuple"
    assert len(tesela(2048, "play", "--weights", "w", "--json", stdin="p").json["board"]) == 3
    assert "another board" in tesela(2048, "hint", HANDOUT, "--weights", "w").err


def test_a_hint_in_a_game_by_lines_says_what_its_values_mean(tesela):
    shown = tesela(2048, "play", "--player", "greedy", "--seed", 1, stdin="hint").out
    assert ").\nEach value is the points that the move gains at once." in shown
