import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from tesela.lab.starters import EXAMPLES

EXAMPLE = EXAMPLES / "labe.dat"
ROOM = "5 5 " + " ".join("11111 12001 10001 13001 11111".replace(" ", ""))


def test_solve_counts_from_one(tesela):
    result = tesela("maze", "solve", "-", "--json", stdin=ROOM).json
    assert result["path"] == [[2, 2], [3, 2], [4, 2]]
    assert (result["found"], result["steps"], result["cost"]) == (True, 2, 2)
    moved = tesela("maze", "solve", "-", "--from", "2,4", "--diagonal", "--json", stdin=ROOM).json
    assert moved["path"] == [[2, 4], [3, 3], [4, 2]]


def test_no_path_is_status_one(tesela):
    outcome = tesela("maze", "solve", "-", "--json", stdin="1 3 2 1 3")
    assert (outcome.status, outcome.json["found"], outcome.json["steps"]) == (1, False, None)
    assert tesela("maze", "solve", "-", "--surface", "torus", stdin="1 3 2 1 3").status == 0


def test_costs_and_distances(tesela):
    Path("costs.csv").write_text("1,9,1\n1,1,1\n")
    options = "--costs", "costs.csv", "--distances", "--json"
    result = tesela("maze", "solve", "-", *options, stdin="2 3 2 0 3 0 0 0").json
    assert (result["cost"], result["distances"]) == (4, [[0, 9, 4], [1, 2, 3]])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([EXAMPLE, "--from", "1,1"], "the entrance, at 1,1, is in a wall"),
        ([EXAMPLE, "--to", "10,1"], "off the board"),
        ([EXAMPLE, "--surface", "sphere"], "nearest sizes"),
        ([EXAMPLE, "--costs", "a.map"], "a.map"),
        (["missing.dat"], "no such file"),
        (["a.map"], "give --from and --to"),
        ([], "name a maze file"),
    ],
)
def test_bad_input_is_status_two(tesela, arguments, words):
    Path("a.map").write_text("type octile\nheight 1\nwidth 2\nmap\n..\n")
    outcome = tesela("maze", "solve", *arguments)
    assert outcome.status == 2 and words in outcome.err


def test_tree(tesela):
    result = tesela("maze", "tree", "-", "--order", "SENW", "--json", stdin=ROOM).json
    assert (result["nodes"], result["paths"]) == (9, [[[2, 2], [3, 2], [4, 2]]])
    assert "`- E 4,7" in tesela("maze", "tree", EXAMPLE, "--nodes").out
    assert "Stack, top first: 2,3  2,2" in tesela("maze", "tree", EXAMPLE, "--explain").out


def test_compare(tesela):
    steps = {
        row["method"]: row["steps"]
        for row in tesela("maze", "compare", "-", "--json", stdin=ROOM).json["methods"]
    }
    assert (len(steps), steps["tree"], steps["bfs"]) == (9, 8, 2)


@pytest.mark.parametrize("name", ["m.json", "m.dat", "m.txt", "m.png", "m.dat.gz"])
def test_a_converted_maze_has_the_same_path(tesela, name):
    assert tesela("maze", "convert", EXAMPLE, name).status == 0
    paths = [tesela("maze", "solve", file, "--json").json["path"] for file in (EXAMPLE, name)]
    assert paths[0] == paths[1]


def test_a_picture_gets_its_answer_drawn_on_it(tesela):
    tesela("maze", "convert", EXAMPLE, "print.png", "--format", "png")
    assert tesela("maze", "solve", "print.png", "--out", "answer.png").status == 0
    puzzle, answer = Image.open("print.png"), Image.open("answer.png")
    assert puzzle.size == answer.size and puzzle.width > 100
    assert puzzle.convert("RGB").tobytes() != answer.tobytes()


def test_walk_takes_keys_from_a_pipe(tesela):
    Path("room.dat").write_text(ROOM)
    assert "Your steps: 4; the fewest: 2" in tesela("maze", "walk", "room.dat", stdin="wdssa").out


def test_a_small_maze_does_not_load_numba():
    code = (
        "import sys; from tesela.cli import main\n"
        f"for name in 'solve', 'tree', 'compare': main(['maze', name, {str(EXAMPLE)!r}])\n"
        "print('numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("False\n")
