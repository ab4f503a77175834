"""What scripts rely on beyond names and flags: columns, inner keys, and the maze that code gets."""

import json
import re
from contextlib import suppress
from pathlib import Path

import pytest

from tesela import Board, TeselaError, maze
from tesela.errors import TeselaWarning

MANUAL = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")
CLASS = "check slide --cases 2 --seed 1 --no-sandbox --points 5 --each class"


@pytest.fixture
def one_student():
    Path("class").mkdir()
    Path("class/slide.py").write_text("def slide(board):\n    return board\n")


@pytest.mark.parametrize(
    ("command", "heading"),
    [
        (CLASS, "submission,passed,correct,cases,status,mistake,message,seed,grade"),
        ("life census glider", "apgcode,name,kind,period,count,soup"),
    ],
)
def test_a_table_starts_with_these_columns(tesela, one_student, command, heading):
    tesela(*command.split(), "--out", "table.csv")
    assert Path("table.csv").read_text("utf-8").startswith(heading)


def test_each_submission_has_these_keys(tesela, one_student):
    (facts,) = tesela(*CLASS.split(), "--out", "results.json", "--json").json["submissions"]
    of_the_check = {"passed", "cases", "correct", "failure", "seed"}
    assert facts.keys() >= of_the_check | {
        "submission",
        "student",
        "participant",
        "tested",
        "grade",
    }
    assert facts["failure"].keys() >= {"kind", "message", "mistake", "advice", "expected", "actual"}
    assert json.loads(Path("results.json").read_bytes()).keys() >= {"score", "tests"}


@pytest.mark.parametrize(
    ("function", "run"),
    [
        ("a solver", lambda code: maze.solve(maze.from_array([[2, 0, 3]]), method=code)),
        ("a generator", lambda code: maze.generate(Board(1, 2), code, seed=1)),
    ],
)
def test_the_manual_lists_exactly_the_members_of_the_maze_that_code_is_handed(function, run):
    handed = []
    with suppress(TeselaError, TeselaWarning):  # it gives no answer
        run(lambda view: handed.append(view))
    members = {name for name in dir(handed[0]) if not name.startswith("_")}
    (row,) = re.findall(rf"^\| {function} \| (.*)", MANUAL, re.M)
    assert members == set(re.findall(r"`(\w+)`", row))
