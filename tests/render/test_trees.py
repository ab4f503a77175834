"""The tree's picture names its branches and shows its empty children."""

from collections import Counter
from xml.etree import ElementTree

import pytest

from tesela import i18n, maze
from tesela.render import picture
from tesela.render.text import as_text
from tesela.render.text_tree import TreeCharacters
from tests.maze.samples import CORRIDOR

FORK = [[1, 1, 1, 1, 1], [1, 0, 2, 0, 1], [1, 1, 1, 3, 1], [1, 1, 1, 1, 1]]


def test_a_small_tree_in_spanish_text():
    with i18n.speaking("es"):
        lines = as_text(maze.build_tree(FORK).scene()).splitlines()
    assert lines == [
        "##########   *2,3-E-*2,4-S-X3,4",
        "##  E * ##   |N/    |N/    |N/",
        "######S ##   |S/    |E/    |E/",
        "##########   |      `O/    |S/",
        "             |             `O/",
        "             `----O-o2,2",
        "                    |N/",
        "                    |E/",
        "                    |S/",
        "                    `O/",
        "E: entrada; S: salida",
        "Una rama que no lleva a ningún nodo es un hijo vacío. X es una salida.",
    ]


def test_the_example_tree_shows_every_empty_child_within_80_columns(tesela):
    tesela("examples", ".")
    shown = tesela("maze", "tree", "labe.dat").out
    nodes = 58
    assert shown.count("/") == 4 * nodes - (nodes - 1)
    assert max(len(line) for line in shown.splitlines() if "/" in line) <= 80


@pytest.mark.parametrize(
    ("language", "west", "legend"), [("en", "W", "empty child"), ("es", "O", "hijo vacío")]
)
def test_a_drawn_tree_names_each_node_and_branch(language, west, legend):
    with i18n.speaking(language):
        drawing = ElementTree.fromstring(picture(maze.build_tree(FORK), "svg"))
    words = Counter(text.text for text in drawing.findall(".//{*}text"))
    assert words == Counter(["2,3", "2,4", "3,4", "2,2", "E", "S", west, legend])


def test_a_child_is_shown_empty_only_once_its_side_has_been_tried():
    frames = maze.animate_tree(maze.build_tree(CORRIDOR), explain=True)
    empties = [as_text(scene).count("/") for scene in frames]
    assert empties == sorted(empties)
    assert empties[0] == 0 and empties[-1] == 4 * 3 - 2


def test_with_no_room_for_empty_children_the_current_nodes_are_listed():
    frames = maze.animate_tree(maze.build_tree(FORK), explain=True)
    notes = [TreeCharacters.fitting(scene.tree, None, 2, 80).footnote() for scene in frames]
    assert "Children of 2,4. N: empty; E: empty; S: ?; W: ?" in notes
    assert "Children of 2,3. N: empty; E: 2,4; S: empty; W: 2,2" in notes
    assert notes[-1] == "The empty children are left out, for lack of room."
