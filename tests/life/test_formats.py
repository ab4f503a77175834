import gzip
import tracemalloc
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tesela import Board, TeselaError, life
from tesela.errors import LimitError, TeselaWarning
from tests.life.golly import read_rle, write_rle
from tests.support import boards, every_board

GLIDER = [[0, 1, 0], [1, 0, 0], [1, 1, 1]]
FORMATS = ["rle", "cells", "lif", "mc"]
quietly = pytest.mark.filterwarnings("ignore::tesela.errors.TeselaWarning")


@pytest.mark.parametrize(
    "text",
    [
        "x = 3, y = 3, rule = B3/S23\nbo$o$3o!\n",
        "A glider\n\n#C first\n\nX=3,Y=3,Rule=b3/s23\n\nb o $\n# halfway!\no2b$ooo\n! and a remark",
        "x = 3, y = 3\nBO$O$3O!",
        "   bo$o$3o!  ",
        "#N Glider x = 3, y = 3, rule = B3/S23 bo$o$3o!",
        "> > x = 3, y = 3\n> > bo$o$\n> > 3o!\n",
        "[code]\nx = 3, y = 3\nbo$o$3o!\n[/code]\n",
        "[[0, 1, 0], [1, 0, 0], [1, 1, 1]]",
        "x = 3, y = 3, rule = Life\n.A$A$3A!",
        "!Name: Glider\n.O\nO\nOOO\n",
        "\n\t.*.\n\t*..\n\t***\n\n",
        "The glider:\n    .o.\n    o..\n    ooo\n",
        ".O.\n    O..\n    OOO\n",
        ". O .\nO . .\nO O O\n",
        "#Life 1.05\n#D Glider\n#N\n#P -1 -1\n.*\n*\n#P -1 1\n***\n",
        "#life 1.06\n0 -1\n\n-1\t0\n-1, 1\n0 1\n1 1\n",
        "[M2] (golly 3.3)\n#R B3/S23\n.*$*$***$\n4 0 0 0 1\n",
        "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$A\n#L $3A\n",
        "0 1 0\n1 0 0\n1 1 1",
        "010\n100\n111\n",
        "Glider\n\n0;1;0\n1;0;0\n\n1;1;1\n",
        "# name: B\n# rows: 3\n 0.00000000e+00 1.00000000e+00 0\n1 0 0\n1 1 1\n",
    ],
)
@pytest.mark.parametrize("saved", ["utf-8", "utf-8-sig", "utf-16", "crlf", "cr", "gzip"])
def test_a_glider_as_people_save_it(text, saved):
    ends = {"crlf": "\r\n", "cr": "\r"}
    data = text.replace("\n", ends.get(saved, "\n")).encode(saved if "utf" in saved else "ascii")
    Path("glider.any").write_bytes(
        gzip.compress(data) if saved == "gzip" else data + b"\x1a" * (saved in ends)
    )
    assert life.load("glider.any").array().tolist() == GLIDER


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("hello", "no pattern"),
        ("<html><body>404</body></html>", "no pattern"),
        ("x = 3, y = 3\nbo$o$3", "line 2: there is no final !"),
        ("x = 3, y = 3\nbo$\no?$3o!", "line 3: found '\\?'"),
        ("x = 3, y = 3\nbo$o$3!", "line 2: found '!'"),
        ("x = 3\n3o!", "line 1: found 'x = 3'"),
        ("#C\nx = 1, y = 1, rule = WiredWorld\nC!", "line 2: found the rule 'WiredWorld'"),
        ("x = 1, y = 1, rule = B3/S23\nC!", "state 3"),
        ("x = 9, y = 1, rule = B3/S23:P5,5\n9o!", "does not fit"),
        ("x = 1, y = 1, rule = B2/S34H:K8*,8\no!", "only squares"),
        ("x = 1, y = 1, rule = B3/S23:S8,9\no!", "nearest sizes"),
        ("x = 1, y = 1, rule = B3/S23:board2,klein,rectangle,4x4\no!", "newer Tesela"),
        ("#C Tesela 2: generation=4\nx = 1, y = 1\no!", "newer Tesela"),
        (".O.\nO.X\n", "line 2: found 'O.X'"),
        (" O\n  O\nOOO\n", "spaced unevenly"),
        ("#DIV/0!,1,0\n1,0,0\n", "line 1: found '#DIV/0!'"),
        ("0 1\n1 2\n", "line 2: found 2"),
        ("0 1\n1 0 1\n", "line 2: this row has 3"),
        ("#Life 1.06\n0 0\n1\n", "line 3: found '1'"),
        ("[M2]\n4 1 0 0 0\n", "line 2"),
        ("#MCell 4\n#GAME Cyclic CA\n#RULE 2/3/4\n#L A\n", "Cyclic CA"),
        ("xs6_69", "cut short"),
    ],
)
def test_a_bad_file_gets_its_line_and_cause(text, message):
    with pytest.raises(TeselaError, match=message):
        life.parse(text, "bad.rle")


@pytest.mark.parametrize(
    "text",
    [
        "x = 1, y = 1\n1000000000000000000o!",
        "x = 1, y = 1\n999999999999999999o!",
        "x = 1, y = 1, rule = B3/S23:T1000000000,1000000000\no!",
        "x = 1, y = 1, rule = /2/3\n999999999999B!",
    ],
)
def test_a_file_past_a_limit_is_refused(text):
    with pytest.raises(TeselaError, match=r"too many|digits"):
        life.parse(text)


def test_the_size_in_a_header_takes_no_memory():
    assert life.parse("x = 1000000000, y = 1000000000\n3o!").population == 3
    with pytest.raises(LimitError):
        life.parse("o999999999$999999999bo!").array()


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("x = 4, y = 1, rule = LifeHistory\nABCE!", "History"),
        ("#Life 1.06\n0 0\n1 0\n2 0", "cut short"),
        ("O..\n\n.O.\n\n..O\n", "blank lines"),
    ],
)
def test_a_doubtful_file_is_read_with_a_note(text, note):
    with pytest.warns(TeselaWarning, match=note):
        assert life.parse(text).population == 3


def facts(pattern):
    board = pattern.board
    return (
        pattern,
        pattern.rule,
        board,
        board and board.surface,
        pattern.full_rule,
        pattern.generation,
        pattern.name,
        pattern.comments,
    )


@quietly
@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    "rule",
    [
        "B3/S23",
        "B2/S34H:T12+5,14",
        "B4/S345L",
        "B0135/S012",
        "B3/S23:K12,14*+1",
        "B3/S23:T0,30",
        "bosco",
    ],
)
def test_everything_survives_a_round_trip(format, rule):
    soup = np.random.default_rng(1).integers(0, 2, (9, 9))
    start = life.run(life.parse(write_rle(soup, rule, (-5, -4))), 3)
    start = replace(
        start, generation=10**30 + 1, name="Año <b>", comments=("Author: A", "", " x = 1!")
    )
    life.save(start, f"saved.{format}.gz")
    assert facts(life.load(f"saved.{format}.gz")) == facts(start)


@quietly
@every_board(7, 9)
def test_every_board_survives_a_round_trip(board):
    soup = life.soup(board, 0.1, seed=1)
    for format in FORMATS:
        assert facts(life.parse(life.to_text(soup, format))) == facts(soup)


@pytest.mark.parametrize("cells", ["hex", "triangle"])
@pytest.mark.parametrize("shape", ["hexagon", "triangle", "rhombus"])
def test_other_outlines_survive_a_round_trip(cells, shape):
    soup = life.soup(Board(5, cells=cells, shape=shape), seed=1)
    assert facts(life.parse(life.to_text(soup))) == facts(soup)
    assert life.parse(life.to_text(soup, "txt"), board=soup.board) == soup


def test_a_name_or_comment_cannot_break_out_of_its_line():
    comments = "b\r3o!", "Tesela 1: rule=B36/S23", "c\x1cTesela 2: generation=5"
    start = replace(life.load("block"), name="a\nx = 9, y = 1\n9o!", comments=comments)
    assert all(life.parse(life.to_text(start, format)) == start for format in FORMATS)


@pytest.mark.parametrize("states", [2, 256])
def test_large_rle_is_read_and_written_as_a_plain_reader_would(states):
    chance = np.random.default_rng(states)
    array = np.repeat(chance.integers(0, states, (400, 900)), chance.integers(1, 4, 900), axis=1)
    array[100:130] = 0
    array[0, 0] = array[-1, -1] = 1
    text = life.to_text(life.Pattern.of(array, f"/2/{states}"))
    assert max(map(len, text.splitlines())) <= 70
    assert np.array_equal(read_rle(text), array)
    assert np.array_equal(life.parse(text).array(), array)


def test_many_states_are_read_from_macrocell_and_not_written_to_plaintext():
    pattern = life.parse("[M2]\n#R 345/2/4\n1 1 2 0 3\n2 0 0 0 1\n")
    assert pattern.array().tolist() == [[1, 2], [0, 3]]
    with pytest.raises(TeselaError, match=r"use \.rle"):
        life.to_text(pattern, "cells")


def test_the_widest_list_of_cells_that_is_written_is_read_back():
    far = life.load("cell") | life.load("cell").shifted(2**61, -(2**60))
    assert life.parse(life.to_text(far, "lif")) == far
    with pytest.raises(TeselaError, match="from side to side"):
        life.parse(f"#Life 1.06\n0 {2**63}\n")


@pytest.mark.parametrize("format", ["rle", "mc"])
def test_a_very_long_row_is_handled_in_parts(format):
    long_rows = life.parse("3b3000000o5b1500000o$o!")
    tracemalloc.start()
    text = life.to_text(long_rows, format)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    again = life.parse(text)
    assert (again.population, again.box[2:]) == (4_500_001, (2, 4_500_008))
    assert again == long_rows
    assert peak < 100 * 2**20


@quietly
@given(boards(), st.integers(0, 999), st.sampled_from([*FORMATS, "txt"]))
def test_any_soup_reads_back_the_same(board, seed, format):
    soup = life.soup(board, 0.4, seed=seed)
    where = {"board": board} if format == "txt" else {}  # a table holds only the cells
    assert life.parse(life.to_text(soup, format), **where) == soup
