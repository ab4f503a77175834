"""What the page says of files and mistakes suits the page, in either language."""

import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import tesela
from tesela import Board, game2048, i18n, maze
from tesela.maze.formats import to_bytes
from tesela.web.remedies import for_the_page
from tests.documents.tabs import DirectTab

EXAMPLES = Path(tesela.__file__).with_name("examples")
GAMES = ("life", "maze", "2048")


def png(levels):
    out = io.BytesIO()
    Image.fromarray(np.asarray(levels, np.uint8)).save(out, "PNG")
    return out.getvalue()


SMALL_MAZE = maze.generate(Board(4), seed=1)
SEALED = png(np.pad(np.full((30, 30), 255), 5))
FILES = [
    ("life", "glider.txt", (EXAMPLES / "glider.txt").read_bytes()),
    ("life", "glider.rle", b"x = 3, y = 3\nbo$2bo$3o!"),
    ("life", "pasted text", b"x = 3, y = 3\nbo$2bo$3o!"),
    ("life", "pasted text", b".O.\n..O\nOOO"),
    ("maze", "labe.dat", (EXAMPLES / "labe.dat").read_bytes()),
    ("maze", "maze.json", to_bytes(SMALL_MAZE)),
    ("maze", "maze.txt", to_bytes(SMALL_MAZE, "thin")),
    ("maze", "maze.txt", b"#####\n#S.E#\n#####"),
    ("maze", "maze.png", to_bytes(SMALL_MAZE, "bitmap")),
    ("2048", "2048.txt", (EXAMPLES / "2048.txt").read_bytes()),
    ("2048", "game.json", game2048.to_text(game2048.Game(seed=1)).encode()),
]


@pytest.mark.parametrize(("own", "name", "contents"), FILES, ids=[one[1] for one in FILES])
def test_a_file_opens_in_its_own_game_and_the_others_offer_it_there(own, name, contents):
    for game in GAMES:
        reply = DirectTab(game).reply("load", contents, name=name)
        assert "result" in reply if game == own else reply["offer"]["game"] == own, reply


def test_a_table_of_0_and_1_can_be_opened_as_a_maze_anyway():
    tab, table = DirectTab("maze"), b"0 0 1\n1 0 1\n1 0 0"
    assert tab.reply("load", table, name="a.txt")["offer"]["doubtful"]
    assert tab.ask("load", table, name="a.txt", anyway=True)["own"]


@pytest.mark.parametrize(
    ("game", "text"), [("life", b"3o$?!?"), ("maze", b"2 2  0 7 2 3"), ("2048", b"2 2\n0 3")]
)
def test_a_typing_mistake_gets_its_own_games_message(game, text):
    reply = DirectTab(game).reply("load", text, name="pasted text")
    assert "found" in reply["error"] and "offer" not in reply


def test_a_photograph_is_refused_and_the_maze_stays():
    tab, slope = DirectTab("maze"), np.add.outer(np.arange(120), np.arange(120))
    before = tab.ask("link")
    assert "photograph" in tab.refusal("load", png(slope), name="garden.png")
    assert tab.ask("link") == before


def test_a_picture_of_2001_cells_each_way_opens_and_is_solved():
    levels = np.zeros((2001, 2001))
    levels[1::2, 1:-1] = levels[:-1, 1] = levels[1:, -2] = 255  # a comb, open at two corners
    tab = DirectTab("maze")
    assert tab.ask("load", png(levels), name="large.png")["setup"]["rows"] == 2001
    assert "Steps: 3,998." in tab.ask("solve", method="bfs")["scene"]["caption"]


def test_a_number_out_of_range_is_named_in_the_readers_language():
    assert "para la densidad" in DirectTab("life").refusal("start", density=-1, lang="es")


def test_how_a_picture_was_read_is_told():
    tab = DirectTab("maze")
    tab.ask("load", to_bytes(SMALL_MAZE, "bitmap"), name="maze.png")
    assert "read as 9x9 cells" in tab.notes


@pytest.mark.parametrize("lang", i18n.LANGUAGES)
@pytest.mark.parametrize(
    ("game", "setup", "action", "fields", "remedy"),
    [
        ("maze", {}, "save", {"format": "map"}, "Entrance and Exits|Entrada y Salidas"),
        ("maze", {"surface": "torus"}, "save", {"format": "dat"}, "JSON"),
        ("maze", {}, "load", {"upload": SEALED}, "in green.|en verde."),
        ("life", {}, "change", {"rule": "B2/S34H:K20*,20"}, "under Board|en Tablero"),
        (
            "life",
            {},
            "load",
            {"upload": b"x=1,y=1,rule=LifeHistory\nF!"},
            "another rule|otra regla",
        ),
        ("2048", {"rows": 5}, "hint", {"player": "ntuple"}, "another player|otro jugador"),
        ("2048", {}, "load", {"upload": b"2 " * 9}, "a line of its own|su propia línea"),
        ("2048", {}, "load", {"upload": b"2 2\n0 0 0\n2 2"}, "under Board|en Tablero"),
    ],
)
def test_no_message_names_an_option(lang, game, setup, action, fields, remedy):
    tab = DirectTab(game)
    tab.ask("start", **setup)
    said = tab.reply(action, lang=lang, **fields).get("error", "") + tab.notes
    assert "--" not in said and any(words in said for words in remedy.split("|")), said


def test_the_users_own_words_are_left_alone():
    message = "found 'a; b --size'; write a whole number."
    assert for_the_page(message) == message
