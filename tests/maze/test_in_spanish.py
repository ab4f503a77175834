"""In Spanish, E is the entrada, S a salida, and O the oeste."""

from pathlib import Path

import pytest

from tesela import maze
from tests.maze.samples import ROOM


@pytest.fixture(autouse=True)
def room():
    maze.save(maze.from_array(ROOM), "room.dat")


@pytest.mark.parametrize(("language", "entrance", "exit"), [("en", "S", "E"), ("es", "E", "S")])
def test_the_ends_bear_the_letters_of_the_language(tesela, language, entrance, exit):
    rows = tesela("maze", "solve", "room.dat", "--lang", language).out.splitlines()
    assert (rows[1][2], rows[3][2]) == (entrance, exit)


def test_a_maze_drawn_in_spanish_is_read_back_the_same_way_round(tesela):
    shown = tesela("maze", "generate", "--size", 3, "--seed", 1, "--lang", "es").out
    drawing = shown[: shown.index("Celdas")]
    assert drawing.endswith("E: entrada; S: salida\n")
    path = tesela("maze", "solve", "-", "--json", stdin=drawing).json["path"]
    assert (path[0], path[-1]) == ([1, 1], [3, 3])


def test_a_saved_file_has_the_same_letters_in_any_language(tesela):
    tesela("maze", "convert", "room.dat", "en.txt")
    said = tesela("maze", "convert", "room.dat", "es.txt", "--lang", "es").err
    assert Path("es.txt").read_text() == Path("en.txt").read_text()
    assert "marca la entrada con S" in said


def test_west_is_o(tesela):
    tree = "maze", "tree", "room.dat", "--lang", "es"
    listed = tesela(*tree, "--nodes", "--order", "NESO").out
    assert "O 4,3" in listed and "W" not in listed
    assert "W" not in tesela(*tree, "--explain").out
    assert "como en NESO" in tesela(*tree, "--order", "NES").err
