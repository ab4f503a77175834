import re
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from tesela import TeselaError, lab
from tesela.lab.worksheets.questions import named_exercise, worksheet
from tesela.scene import Ink
from tests.poppler import pdf_image, pdf_pages, pdf_size

each_exercise = pytest.mark.parametrize("exercise", ["slide", "life", "maze", "tree", "stop"])


@each_exercise
@pytest.mark.parametrize("extension", ["html", "txt"])
def test_a_seed_gives_one_sheet_with_its_key(tesela, exercise, extension):
    texts = []
    for seed in (1, 1, 2):
        assert tesela("worksheet", exercise, "--seed", seed, "--out", f"a.{extension}").status == 0
        texts.append(Path(f"a.{extension}").read_text("utf-8").split("answer key"))
    assert texts[0] == texts[1] and texts[0][0] != texts[2][0]
    assert len(texts[0]) == 2


def test_the_key_can_go_in_a_file_of_its_own(tesela):
    tesela("worksheet", "slide", "--versions", 2, "--out", "sheet.html", "--key", "key.txt")
    assert "answer key" not in Path("sheet.html").read_text("utf-8")
    assert Path("key.txt").read_text("utf-8").count("answer key") == 2


def test_the_key_to_life_on_a_torus_is_right():
    for question in worksheet(lab.LifeExercise(surface="torus"), seed=3)[0].questions:
        given, solved = (
            s.inks.reshape(6, 6) == Ink.LIVE for s in (question.given, question.solved)
        )
        block = sum(np.roll(given, (r, c), (0, 1)) for r in (-1, 0, 1) for c in (-1, 0, 1))
        assert (solved == (block == 3) | (given & (block == 4))).all()
        assert question.answer.endswith(f": {solved.sum()}")


@pytest.mark.parametrize(
    "options", [("--questions", 0), ("--versions", 10**9), ("--key", "a.html")]
)
def test_a_senseless_worksheet_is_refused(tesela, options):
    assert tesela("worksheet", "slide", "--out", "a.html", *options).status == 2
    assert not Path("a.html").exists()


def test_an_unknown_exercise_is_an_error():
    with pytest.raises(TeselaError, match="choose from slide"):
        lab.worksheet("sudoku")


def preorder(inks, place, visited):
    """The handout's recursion, on a drawn maze."""
    if inks[place] == Ink.WALL or place in visited:
        return []
    visited.add(place)
    row, col = place
    names = [f"{row + 1},{col + 1}"]
    if inks[place] != Ink.EXIT:
        for beside in (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1):
            names += preorder(inks, beside, visited)
    return names


@pytest.mark.parametrize("size", [None, *product((5, 6, 7), repeat=2)])
def test_the_key_to_a_tree_is_its_preorder(size):
    for question in worksheet(named_exercise("tree", size=size), seed=3)[0].questions:
        inks = question.given.inks.reshape(question.given.board.size)
        expected = preorder(inks, (1, 1), set())
        assert question.answer.split()[1:] == expected
        assert list(question.solved.tree.labels) == expected
        assert question.given.tree is None


def traced(row, with_stop):
    """The handout's slide, as the lines of a worksheet's table."""
    row, stop, lines = list(row), 0, []
    for place, tile in enumerate(list(row)):
        if not tile:
            continue
        target = max(place - 1, stop)
        while target > stop and not row[target]:
            target -= 1
        if row[target] not in (0, tile):
            target += 1
        if target != place:
            if row[target] and with_stop:
                stop = target + 1
            row[target], row[place] = row[target] + tile, 0
        lines.append((place + 1, tile, target + 1, str(row).replace(" ", ""), stop + 1))
    return [tuple(map(str, line)) for line in lines]


def test_the_key_to_the_stop_follows_the_handout():
    assert traced([2, 2, 4, 4], True)[-1][3] == "[4,8,0,0]"
    assert traced([2, 2, 4, 4], False)[-1][3] == "[8,4,0,0]"
    questions = worksheet("stop", questions=40, seed=5)[0].questions
    for number, question in enumerate(questions, 1):
        row = [int(question.given.labels.get(cell, 0)) for cell in range(4)]
        lines, unstopped = traced(row, True), traced(row, False)[-1][3]
        assert list(question.solved_table[1:]) == lines
        assert list(question.blank_table[1:]) == [(*line[:2], "", "", "") for line in lines]
        assert question.answer.endswith(unstopped)
        assert number % 2 or unstopped != lines[-1][3]


@each_exercise
def test_a_pdf_is_black_on_white_with_its_key_apart(tesela, exercise):
    options = "--seed", 98765, "--questions", 2, "--paper", "letter", "--lang", "es"
    assert tesela("worksheet", exercise, *options, "--out", "a.pdf", "--key", "k.pdf").status == 0
    (questions,), (key,) = pdf_pages("a.pdf"), pdf_pages("k.pdf")
    assert "Nombre" in questions and "soluciones" not in questions and "98765" not in questions
    assert "soluciones" in key and "98765" in key and "?" not in questions + key
    for path in ("a.pdf", "k.pdf"):
        image = pdf_image(path)
        assert pdf_size(path) == (612, 792)
        assert (image.min(axis=2) == image.max(axis=2)).all() and np.median(image) == 255


def test_in_one_pdf_every_key_comes_after_every_sheet(tesela):
    tesela("worksheet", "slide", "--questions", 7, "--versions", 2, "--out", "a.pdf")
    pages = pdf_pages("a.pdf")
    assert ["answer key" in page for page in pages] == [False] * 4 + [True] * 4
    assert [re.search(r"Version (\d)", page)[1] for page in pages] == list("11221122")
    assert [len(re.findall(r"\d\. +Slide", page)) for page in pages] == [6, 1] * 4


@pytest.mark.parametrize("size", [(), ("--size", "10x12"), ("--size", 5)])
def test_every_printed_maze_shows_its_entrance_and_its_exit(tesela, size):
    tesela("worksheet", "maze", "--seed", 7, *size, "--out", "a.pdf")
    for page in pdf_pages("a.pdf"):
        assert page.count("Entrance") == 6
        assert page.count("Exit") + page.count("B: exit") == 6  # an inner exit has a legend
    assert len(re.findall(r"Steps: [1-9]", page)) == 6


def test_a_worksheet_on_standard_output_is_plain_ascii(tesela):
    shown = tesela("worksheet", "tree", "--seed", 1).out
    assert shown.isascii() and "answer key" in shown


@pytest.mark.parametrize(
    ("arguments", "said"),
    [("tree --size 9", "up to 7x7"), ("stop --size 5", "--size does not apply to stop")],
)
def test_an_option_that_does_not_suit_the_worksheet_is_refused(tesela, arguments, said):
    outcome = tesela("worksheet", *arguments.split())
    assert outcome.status == 2 and said in outcome.err
