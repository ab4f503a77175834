from pathlib import Path

import pytest

from tests.support import every_board


@every_board()
def test_board_reports_its_topology_and_draws_its_seams(tesela, board):
    named = ["--size", "{}x{}".format(*board.size), "--cells", board.cells]
    named += ["--surface", board.surface]
    expected = {"cells": len(board), "euler": board.euler, "orientable": board.orientable}
    assert tesela("board", *named, "--json").json == expected
    drawing = "".join(tesela("board", *named).out.splitlines()[:-1])
    assert {letter for letter in "abc" if letter in drawing} == set("abc"[: len(board.maps)])


def test_tables_of_a_moebius_strip(tesela):
    result = tesela("board", "--size", "2x3", "--surface", "Moebius", "--tables", "--json").json
    assert result["sides"][0] == [None, [1, 3, False], [3, 0, False], [5, 1, True]]
    assert sorted(result["neighbours"][0]) == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--size 0", "whole numbers from 1"),
        ("--size big", "ROWSxCOLS"),
        ("--size 1000000000", "the limit is"),
        ("--size 3x4 --surface sphere", "3x3, 4x4"),
        ("--shape hexagon", "needs hex or triangle"),
        ("--out a.jpg", ".png, .svg"),
        ("--out nowhere/a.png", "folder does not exist"),
        ("--size 0 --lang es", "filas y columnas"),
    ],
)
def test_bad_input_is_one_message_and_status_2(tesela, arguments, message):
    outcome = tesela("board", *arguments.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_examples_never_overwrite_a_students_work(tesela):
    tesela("examples", "work")
    Path("work/labe.dat").write_text("mine")
    outcome = tesela("examples", "work")
    assert Path("work/labe.dat").read_text() == "mine"
    assert "left as it is" in outcome.err
    assert Path("work/glider.txt").read_text().split() == list("010100111")
