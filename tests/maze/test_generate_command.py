"""`tesela maze generate`, and the files that its masks come from."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tesela import Board, maze

ELL = np.array([[1, 0, 0], [1, 0, 0], [1, 1, 1]], bool)


def test_the_saved_maze_is_the_one_the_library_makes(tesela):
    board = "--size", "6x8", "--cells", "hex", "--surface", "klein"
    told = tesela("maze", "generate", *board, "--method", "PRIM", "--out", "m.json", "--json").json
    again = maze.generate(Board(6, 8, cells="hex", surface="klein"), "prim", seed=told["seed"])
    assert (maze.load("m.json").walls == again.walls).all()
    dead_ends = sum(len(again.beyond(cell)) == 1 for cell in range(48))
    assert (told["cells"], told["passages"], told["dead_ends"]) == (48, 47, dead_ends)


def test_a_generated_labe_dat_has_one_path(tesela):
    assert tesela("maze", "generate", "--size", "4x5", "--out", "labe.dat").status == 0
    assert Path("labe.dat").read_text().split()[:2] == ["9", "11"]
    assert tesela("maze", "count", "labe.dat", "--json").json == {"count": 1}


def test_pictures_with_and_without_the_solution_and_in_motion(tesela):
    make = "maze", "generate", "--size", 4, "--seed", 1
    assert "*" not in tesela(*make).out
    assert "*" in tesela(*make, "--solution").out
    assert tesela(*make, "--out", "m.gif").status == 0
    assert Image.open("m.gif").n_frames > 15
    told = tesela(*make, "--explain", "--json").json["explanation"]
    assert sum(line.startswith("Dig") for line in told) == 15


@pytest.mark.parametrize(
    "contents",
    [
        b"#\n#\n###\n",
        b"The letter L\r\n\r\nx..\r\nX..\r\nxxx\r\n",
        b"100\n100\n111",
        b"Mask\n1;0;0\n\n1;0;0\n1;1;1\n",
        "#  \n#  \n###\n".encode("utf-16"),
    ],
)
def test_a_mask_in_text(contents):
    Path("mask.txt").write_bytes(contents)
    assert maze.load_mask("mask.txt").tolist() == ELL.tolist()


@pytest.mark.parametrize("ink", [(0, 0, 0, 255), (255, 220, 0, 255)])
def test_a_picture_on_clear_paper_is_stretched_to_the_board(ink):
    pixels = np.kron(ELL, np.ones((30, 30), bool))[..., None] * np.array(ink, np.uint8)
    Image.fromarray(pixels).save("mask.png")
    assert (maze.load_mask("mask.png", Board(6, 9)) == np.kron(ELL, np.ones((2, 3)))).all()


def test_a_mask_sets_the_size_unless_one_is_given(tesela):
    Path("mask.txt").write_text("#\n#\n###\n")
    make = "maze", "generate", "--mask", "mask.txt", "--json"
    assert tesela(*make).json["cells"] == 5
    assert tesela(*make, "--invert-mask").json["cells"] == 4
    assert tesela(*make, "--size", 6).json["cells"] == 20


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ("##\n#?\n", "mask.txt, line 2: found '?' in column 2"),
        ("1 1\n1 2\n", "mask.txt, line 2: found 2"),
        ("#.\n#oo\n##\n", "mask.txt, line 2: found 'o'"),
        ("\n", "mask.txt: found no shape"),
        ("..\n..\n", "leaves no cell"),
    ],
)
def test_a_bad_mask_is_explained(tesela, contents, message):
    Path("mask.txt").write_text(contents)
    outcome = tesela("maze", "generate", "--mask", "mask.txt")
    assert outcome.status == 2
    assert message in outcome.err
