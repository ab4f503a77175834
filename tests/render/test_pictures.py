import io
import itertools
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

from tesela import Board, limits, save_picture
from tesela.errors import InputError, LimitError
from tesela.render import layout, picture
from tesela.render.canvas import Window, whole
from tesela.render.page import Page
from tesela.render.palette import Pen, colours, label_inks
from tesela.render.plot import save_curves
from tesela.render.text import Characters, as_text
from tesela.scene import TILES, Animation, Ink, Line, Scene, TreeDiagram, board_scene
from tests.support import every_board


def speckled(board, seed=0):
    return Scene(board, np.random.default_rng(seed).integers(0, 6, len(board)).astype(np.uint8))


def colours_at_centres(image, scene):
    points = Page.fitting(scene).view(scene)(
        layout.centres(scene.board, np.arange(len(scene.board)))
    )
    x, y = points.astype(int).T
    return np.asarray(image.convert("RGB"))[y, x]


@every_board(4, 4)
def test_each_cell_of_a_png_has_its_ink(board):
    scene = speckled(board)
    image = Image.open(io.BytesIO(picture(scene, "png", theme="dark")))
    assert (colours_at_centres(image, scene) == colours("dark")[scene.inks]).all()


@pytest.mark.parametrize("cells", ["square", "hex", "triangle"])
@pytest.mark.parametrize("size", [4, 150])
def test_each_frame_of_a_gif_is_its_scene(cells, size):
    scenes = [speckled(Board(size, cells=cells), seed) for seed in range(3)]
    gif = Image.open(io.BytesIO(picture(Animation(lambda: iter(scenes)), "gif")))
    for frame, scene in zip(ImageSequence.Iterator(gif), scenes, strict=True):
        expected = colours("light")[scene.inks].astype(int)
        assert np.abs(colours_at_centres(frame, scene) - expected).max() <= 6


@every_board()
def test_the_arrows_of_a_seam_point_the_way_it_is_glued(board):
    marks, seams = layout.seam_marks(board), board.seams
    assert len(marks) == 2 * len(board.maps)
    for here, there in zip(marks[::2], marks[1::2], strict=True):
        glued = seams.via == seams.maps.index(board.maps[here.seam])
        leaving = layout.side_ends(board, seams.cell[glued], seams.side[glued]).mean(axis=1)
        arriving = layout.side_ends(board, seams.to_cell[glued], seams.to_side[glued]).mean(axis=1)
        along = leaving @ (here.head - here.tail), arriving @ (there.head - there.tail)
        assert np.corrcoef(*along)[0, 1] > 0.99


@every_board()
def test_a_line_never_jumps_across_the_board(board):
    walk = [0]
    for side in np.random.default_rng(1).integers(0, board.tiling.side_count, 200):
        walk += [cell] if (cell := board.sides[walk[-1], side]) >= 0 else []
    segments = layout.line_segments(board, Line(walk))
    assert len(segments) >= len(walk) - 1
    assert np.hypot(*(segments[:, 1] - segments[:, 0]).T).max() < 1.16


def test_a_users_text_stays_text():
    hostile = "</text><script>alert(1)</script>\x1b[2J\x00"
    scene = replace(board_scene(Board(2)), title=hostile, caption=hostile, labels={0: "<b>"})
    svg = ElementTree.fromstring(picture(scene, "svg"))
    assert {element.tag.split("}")[1] for element in svg.iter()} == {"svg", "rect", "path", "text"}
    assert "<script>" in "".join(svg.itertext())


def test_walls_a_path_and_a_tree_in_plain_text():
    inks = np.array([Ink.ENTRANCE, Ink.EMPTY, Ink.EXIT], np.uint8)
    tree = TreeDiagram(np.array([-1, 0, 0]), inks)
    walls = np.array([0b1101, 0b0101, 0b0111], np.uint8)
    scene = Scene(Board(1, 3), inks, walls=walls, lines=(Line([0, 1, 2]),), tree=tree)
    assert as_text(scene).splitlines() == [
        "+---+---+---+   *--o",
        "| S   *   E |   `--X",
        "+---+---+---+",
    ]


@every_board()
def test_a_window_of_text_is_a_piece_of_the_whole(board):
    characters = Characters(replace(speckled(board), style="outline"), "dark")
    everything, piece = whole(characters), characters.draw(Window(3, 7, 6, 15))
    assert (piece.glyphs == everything.glyphs[3:9, 7:22]).all()
    assert (piece.ground == everything.ground[3:9, 7:22]).all()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_labels_have_the_contrast_that_wcag_asks_of_large_text(theme):
    luminance = (colours(theme) / 255) ** 2.2 @ (0.2126, 0.7152, 0.0722) + 0.05
    inks = [*range(Ink.ABSENT), *range(Ink.TILE, Ink.TILE + TILES)]
    ratio = luminance[inks] / luminance[label_inks(theme)[inks]]
    assert np.maximum(ratio, 1 / ratio).min() > 3
    assert not 1 / 7 < luminance[Pen.TEXT] / luminance[Pen.PAPER] < 7


def test_too_many_frames_are_refused_and_nothing_is_written(monkeypatch):
    monkeypatch.setattr(limits, "FRAMES", limits.FRAMES._replace(most=3))
    for count in (10**6, None):
        endless = Animation(lambda: itertools.repeat(board_scene(Board(2))), count)
        with pytest.raises(LimitError):
            save_picture(endless, "a.gif")
    assert not Path("a.gif").exists()


def test_what_cannot_be_drawn_is_refused():
    with pytest.raises(InputError, match="png, svg, gif, html"):
        save_picture(Board(2), "a.jpeg")
    with pytest.raises(InputError, match="cannot draw a list"):
        save_picture([], "a.png")


def test_a_notebook_gets_a_picture_or_a_player():
    assert Board(2)._repr_mimebundle_()["image/svg+xml"].startswith("<svg")
    endless = Animation(lambda: itertools.repeat(board_scene(Board(2))))
    bundle = endless._repr_mimebundle_()
    assert "<iframe srcdoc=" in bundle["text/html"]
    assert Image.open(io.BytesIO(bundle["image/png"])).format == "PNG"


@pytest.mark.parametrize(("seconds", "milliseconds"), [(1 / 30, 1000), (0.125, 3750), (0, 600)])
def test_a_gif_lasts_as_long_as_its_animation(seconds, milliseconds):
    frames = Animation(lambda: (speckled(Board(4), seed) for seed in range(30)), 30, seconds)
    gif = Image.open(io.BytesIO(picture(frames, "gif")))
    assert sum(frame.info["duration"] for frame in ImageSequence.Iterator(gif)) == milliseconds


def test_curves_are_plotted_with_their_labels():
    save_curves("curve.svg", [0, 1], {"a": [1, 10**30]}, y_label="cost in $ and $")
    assert "cost in $ and $" in Path("curve.svg").read_text()
