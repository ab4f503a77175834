"""A data folder that version 1 of the page's documents wrote opens, with its undo and its redo."""

import os
import shutil
from pathlib import Path

import pytest

from tesela import Board
from tesela.documents.folder import FolderStore
from tests.documents.tabs import DirectTab


@pytest.fixture
def latest():
    shutil.copytree(Path(__file__).with_name("samples") / "data-v1", os.environ["TESELA_DATA"])
    return lambda game: DirectTab(game, FolderStore()).another()


def test_a_pattern_opens(latest):
    tab = latest("life")
    pattern = tab.saved()
    assert (pattern.board, pattern.rule.name) == (Board(6, 8, surface="klein"), "B36/S23")
    assert (pattern.generation, pattern.live_cells().tolist()) == (1, [[1, 2], [2, 2], [3, 2]])
    tab.ask("redo")
    assert tab.saved().live_cells().tolist() == [[-70000, 90000], [0, 0]]
    tab.ask("undo")
    assert tab.ask("undo")["setup"]["surface"] == "torus"
    tab.ask("rewind")
    assert tab.saved().live_cells().tolist() == [[2, 1], [2, 2], [2, 3]]


def test_a_maze_and_its_walk_open(latest):
    tab = latest("maze")
    assert tab.saved().board == Board(2, 3, surface="cylinder")
    assert tab.shown["scene"]["walls"].tolist()[:2] == [0b0011, 0b1001]
    assert [tab.shown["walker"], tab.ask("redo")["walker"]] == [3, 4]
    assert [tab.ask("undo")["own"] for _change in range(3)] == [True, True, False]


def test_a_game_and_its_best_score_open(latest):
    tab = latest("2048")
    assert (tab.shown["score"], tab.shown["moves"]) == (12, 3)
    assert tab.saved().position.rows == [[2, 0, 0], [0, 8, 2]]
    tab.ask("redo")
    assert tab.saved().position.rows == [[64, 0, 0], [0, 8, 2]]
    assert tab.ask("start", rows=2, cols=3)["best"] == 12
