"""PDFs, as Poppler reads and draws them."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tesela import Board, maze, save_picture
from tesela.errors import InputError
from tesela.scene import Scene
from tests.maze.samples import ROOM
from tests.poppler import pdf_image, pdf_pages, pdf_size
from tests.support import every_board

A4, LETTER = (595, 842), (612, 792)  # in points


def flooded_from_outside(image):
    """The light pixels that can be reached from the paper's corner, and all the light ones."""
    ndimage = pytest.importorskip("scipy.ndimage")
    light = image.mean(axis=2) > 128
    regions, _count = ndimage.label(light)
    return regions == regions[0, 0], light


@pytest.mark.parametrize(("paper", "size"), [((), A4), (("--paper", "letter"), LETTER)])
def test_a_maze_prints_on_the_paper_chosen(tesela, paper, size):
    assert tesela("maze", "generate", "--size", "9x6", "--out", "a.pdf", *paper).status == 0
    assert pdf_size("a.pdf") == size


def test_a_wide_maze_turns_the_paper(tesela):
    tesela("maze", "generate", "--size", "6x20", "--out", "a.pdf")
    assert pdf_size("a.pdf") == A4[::-1]


@pytest.mark.parametrize("cells", ["square", "hex", "triangle"])
def test_a_printed_maze_is_black_on_white_and_open_to_the_outside(cells):
    save_picture(maze.generate(Board(7, 8, cells=cells), seed=1), "a.pdf")
    image = pdf_image("a.pdf")
    assert (image.min(axis=2) == image.max(axis=2)).all()
    assert image.min() == 0 and np.median(image) == 255
    reached, light = flooded_from_outside(image)
    assert reached.sum() > 0.995 * light.sum()  # all but the insides of letters
    assert pdf_pages("a.pdf")[0].split() == ["Entrance", "Exit"]


def test_a_wall_of_blocks_is_opened_beside_each_end(tesela):
    maze.save(maze.from_array(ROOM), "room.dat")
    tesela("maze", "convert", "room.dat", "a.pdf", "--lang", "es")
    ndimage = pytest.importorskip("scipy.ndimage")
    regions, _count = ndimage.label(pdf_image("a.pdf").mean(axis=2) < 128)
    areas = np.bincount(regions.ravel())[1:]
    assert (areas > areas.max() / 10).sum() == 2  # two gaps cut a ring in two
    assert pdf_pages("a.pdf")[0].split() == ["Entrada", "Salida"]


def test_ends_with_no_outer_wall_get_letters_and_a_legend(tesela):
    tesela("maze", "generate", "--size", 5, "--surface", "torus", "--out", "a.pdf", "--lang", "es")
    assert pdf_pages("a.pdf")[0].split() == ["E", "S", "E:", "entrada;", "S:", "salida"]


def test_the_solution_is_on_a_page_of_its_own(tesela):
    generate = "maze", "generate", "--size", 8, "--seed", 1
    tesela(*generate, "--out", "plain.pdf")
    tesela(*generate, "--solution", "--out", "solved.pdf")
    assert ["Answer key" in page for page in pdf_pages("solved.pdf")] == [False, True]
    assert np.array_equal(pdf_image("solved.pdf"), pdf_image("plain.pdf"))
    path_pixels = [(pdf_image("solved.pdf", page) == 150).sum() for page in (1, 2)]
    assert path_pixels[1] > 10 * path_pixels[0]


@every_board(4, 4)
def test_every_board_prints(board):
    inks = (np.arange(len(board)) % 3 == 0).astype(np.uint8)
    save_picture(Scene(board, inks, title="Año 1"), "a.pdf")
    assert pdf_pages("a.pdf")[0].strip() == "Año 1"
    assert (pdf_image("a.pdf") == 0).mean() > 0.01


def test_a_title_stays_text():
    title = r"a) Tj (b \ {nb} **c** 迷"
    save_picture(Scene(Board(3), np.zeros(9, np.uint8), title=title), "a.pdf")
    assert pdf_pages("a.pdf")[0].strip() == title.replace("迷", "?")


def test_a_theme_keeps_its_colours_in_a_pdf():
    room = maze.from_array(ROOM)
    save_picture(room, "a.pdf", theme="light")
    save_picture(room, "a.png", theme="light")
    commonest = sorted(Image.open("a.png").convert("RGB").getcolors(10**6))[-5:]
    for _count, colour in commonest:
        assert (pdf_image("a.pdf") == colour).all(axis=2).any()


def test_an_unknown_paper_is_refused():
    with pytest.raises(InputError, match="a4, letter"):
        save_picture(Board(3), "a.pdf", paper="a3")
    assert not Path("a.pdf").exists()


def test_without_its_extra_a_pdf_is_refused_before_anything_is_written():
    script = "import sys; sys.modules['fpdf'] = None; from tesela.cli import run; run()"
    arguments = "board", "--out", "a.svg", "--out", "a.pdf"
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True
    )
    assert done.returncode == 2 and "[class]" in done.stderr
    assert not Path("a.svg").exists()
