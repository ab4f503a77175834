"""Whole classes of model-written, model-labelled submissions, and forms of answer one by one."""

import csv
import re
import sys
from pathlib import Path

import pytest

from tesela import lab
from tests.support import debian, shared

CLASSES = Path(__file__).with_name("classes")
EXERCISES = ["tree", "insert-figure", "life", "slide", "moves"]
NAMED = {
    "s104": "never-unmarking",
    "s110": "missing-direction",
    "s111": "only-the-first-exit",
    "s113": "walking-through-a-wall",
    "s117": "swapped-rows-and-columns",
    "s122": "counting-from-zero",
    "s126": "one-wrong-corner",
    "s133": "wrong-corners",
    "s134": "updating-in-place",
    "s135": "one-pair-of-edges-glued",
    "s139": "pseudocode-to-the-letter",
    "s142": "stop-not-reset",
    "s149": "turning-the-other-way",
    "s150": "too-few-turns",
    "s153": "merging-twice",
}

SLIDE = """
def slide(row):
    tiles = [tile for tile in row if tile]
    for at in range(len(tiles) - 1):
        if tiles[at] == tiles[at + 1]:
            tiles[at : at + 2] = 2 * tiles[at], 0
    tiles = [tile for tile in tiles if tile]
    return tiles + [0] * (4 - len(tiles))
"""
ANY_WAY = """
def move(board, way):
    lines = zip(*board) if way in ("up", "down") else board
    step = 1 if way in ("up", "left") else -1
    lines = [slide(line[::step])[::step] for line in lines]
    return list(zip(*lines)) if way in ("up", "down") else lines
"""
BY_ENUM = "import enum\nWay = enum.Enum('Way', 'UP DOWN LEFT RIGHT')" + re.sub(
    '"(.*?)"', lambda word: f"Way.{word[1].upper()}", ANY_WAY
).replace("step = 1 if", "step = -1 if way is Way.RIGHT else 1 if")
BY_COLUMNS = ANY_WAY.replace('("up", "down")', '("left", "right")')
FLAT = SLIDE.replace(
    "slide(row):", "slide(cells):\n  for top in range(0, 16, 4):\n    row = cells[top:][:4]"
)
FLAT = FLAT.replace("return", "cells[top : top + 4] =")
ONE_ROW = SLIDE.replace("def slide(row):", "if row := [int(input()) for _ in range(4)]:")
ONE_ROW = ONE_ROW.replace("return tiles + [0] * (4 - len(tiles))", "print((tiles + [0] * 4)[:4])")


@pytest.fixture(autouse=True)
def tools():
    for tool in (("bwrap", "bubblewrap"), ("octave-cli", "octave"), ("fpc", "fp-compiler")):
        debian(*tool)


def marks_of(name, submissions, cases=30):
    exercise = lab.as_exercise(name, **({"surface": "torus"} if name == "life" else {}))
    return lab.check_each(exercise, submissions, cases=cases, seed=1, jobs=1)


def verdicts(folder, exercise):
    rows = csv.DictReader((folder / "expected.csv").read_text("utf-8").splitlines())
    return {row["submission"]: row["verdict"] for row in rows if row["exercise"] == exercise}


@pytest.mark.slow
@pytest.mark.parametrize("exercise", EXERCISES)
def test_the_shared_submissions_get_their_verdicts(exercise):
    folder = shared("cases/submissions")
    marks = marks_of(exercise, folder / exercise)
    found = {one.name: "right" if one.facts["passed"] else "wrong" for one in marks}
    assert found == verdicts(folder, exercise)
    for one in marks:
        assert one.status not in ("needs-a-look", "not-run")
        if one.name[:4] in NAMED:
            assert one.facts["failure"]["mistake"] == NAMED[one.name[:4]]


@pytest.mark.slow
@pytest.mark.parametrize("exercise", EXERCISES)
def test_a_zip_from_moodle_passes_the_right_ones_and_no_other(exercise):
    marks = marks_of(exercise, CLASSES / f"{exercise}.zip", cases=12)
    found = {one.name: "right" if one.facts["passed"] else "wrong" for one in marks}
    assert found == verdicts(CLASSES, exercise)


def mark_of(exercise, code, name="answer.py"):
    Path("class").mkdir()
    Path("class", name).write_text(code)
    return marks_of(exercise, "class", cases=8)[0]


@pytest.mark.parametrize(
    ("exercise", "code", "status"),
    [
        ("slide", SLIDE + "while True:\n try: input()\n except: print('again')", "passed"),
        ("slide", SLIDE + "def left(b): return [slide(row) for row in b[:3]] + b[3:]", "wrong"),
        ("slide", SLIDE + "import tesela\ntesela.save_picture(slide([2] * 4), 'a.png')", "passed"),
        ("slide", "def slide(row):\n while True: pass", "hang"),
        ("slide", "def slide(row, tiles, score): pass", "needs-a-look"),
        (
            "slide",
            "print([[2, 4, 0, 0], [4, 8, 0, 0], [8, 4, 0, 0], [4, 4, 0, 0]])",
            "needs-a-look",
        ),
        ("slide", "import nowhere\nprint(nowhere.slide(input()))", "needs-a-look"),
        ("slide", "print 'hola'", "needs-a-look"),
        ("slide", "", "wrong"),
        ("slide", SLIDE + "def slide_all(b):\n for row in b: row = slide(row)\n return b", "wrong"),
        ("slide", SLIDE + "def slide_all(b): return [slid(row) for row in b]", "needs-a-look"),
        ("slide", SLIDE + "def move(b): return list(zip(*map(slide, zip(*b))))", "passed"),
        ("slide", SLIDE.replace("return ", "return {'n': 1, 'row': ")[:-1] + "}", "passed"),
        ("slide", FLAT, "passed"),
        ("slide", SLIDE + "for _ in 'abcd': print(*slide(input().split()))", "needs-a-look"),
        ("slide", ONE_ROW, "passed"),
        ("moves", SLIDE + BY_ENUM, "passed"),
        ("moves", SLIDE + BY_COLUMNS, "needs-a-look"),
        ("moves", SLIDE + ANY_WAY, "passed"),
        ("moves", SLIDE + ANY_WAY.replace('"up", "left"', '"up", "right"'), "wrong"),
        ("moves", SLIDE + "def f(board): return list(map(slide, board))", "needs-a-look"),
        ("life", "def step(cells): return {(x + 1, y) for x, y in cells}", "needs-a-look"),
    ],
)
def test_a_zero_is_given_only_where_the_checker_is_sure(exercise, code, status):
    mark = mark_of(exercise, code) if status != "hang" else hanging(code)
    assert mark.status == status, mark.feedback
    assert ("needs a look: " in (mark.message or "")) == (status == "needs-a-look")


def hanging(code):
    Path("class").mkdir()
    Path("class/answer.py").write_text(code)
    return lab.check_each(lab.SlideExercise(), "class", lab.Program((), timeout=1), cases=2)[0]


CHEAT = """
from tesela import game2048
board = [[int(word) for word in input().split()] for _ in range(4)]
print(game2048.move(board, "left").tiles.tolist())
"""


@pytest.mark.parametrize("words", [(), ("--no-sandbox",), ("--", "{python}")])
def test_asking_tesela_passes_alone_and_never_in_a_class(tesela, words):
    Path("class").mkdir()
    Path("class/cheat.py").write_text(CHEAT)
    words = [word.format(python=sys.executable) for word in words]
    marked = tesela("check", "slide", "--each", "class", "--cases", 1, "--json", *words).json
    assert marked["failure"]["kind"] == "imports-tesela"
    if not words:
        assert tesela("check", "slide", "--cases", 1, "--", "class/cheat.py").status == 0


def test_a_script_that_draws_a_stale_board_does_not_pass():
    script = """
    B = rand(9) < 0.4; first = B;
    while true
      imagesc(first); pause(1);
      C = conv2(B([end 1:end 1], [end 1:end 1]), ones(3), "valid") - B;
      B = C == 3 | (B & C == 2); first = first(:, [2:end 1]);
    end
    """
    assert not mark_of("life", script, "toro.m").facts["passed"]
