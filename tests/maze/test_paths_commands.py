"""`tesela maze paths` and `tesela maze count`, on a room with 11 paths, one of them of 2 steps."""

from pathlib import Path

import pytest
from PIL import Image


@pytest.fixture(autouse=True)
def mazes(isolated):
    Path("room.txt").write_text("#####\n#S  #\n#   #\n#E  #\n#####\n")
    Path("shut.txt").write_text("#####\n#S#E#\n#####\n")


@pytest.mark.parametrize(("limit", "listed"), [(0, 0), (10, 10), (11, 11), ("1e30", 11)])
def test_the_limit_and_whether_the_list_is_complete(tesela, limit, listed):
    outcome = tesela("maze", "paths", "room.txt", "--limit", limit, "--json")
    assert (outcome.status, len(outcome.json["paths"])) == (0, listed)
    assert outcome.json["complete"] == (listed == 11)
    assert outcome.json["paths"][:1] == [[[2, 2], [3, 2], [4, 2]]][:listed]


def test_a_hundred_are_listed_unless_all_are_asked_for(tesela):
    Path("open.txt").write_text("S...\n....\n....\n...E\n")
    assert "Paths listed: 100. There are more" in tesela("maze", "paths", "open.txt").out
    assert len(tesela("maze", "paths", "open.txt", "--all", "--json").json["paths"]) == 184
    assert tesela("maze", "paths", "open.txt", "--all", "--limit", 3).status == 2


def test_paths_are_saved_and_shown(tesela):
    outcome = tesela(
        "maze", "paths", "room.txt", "--out", "p.csv", "--out", "p.gif", "--out", "p.svg"
    )
    assert outcome.out == "Paths listed: 11. There are no others.\n"
    rows = Path("p.csv").read_text().splitlines()
    assert (rows[:2], rows[-1]) == (["path,row,col", "1,2,2"], "11,4,2")
    assert Image.open("p.gif").n_frames == 11
    assert "Paths: 11." in Path("p.svg").read_text()


def test_counts(tesela):
    assert tesela("maze", "count", "room.txt", "--json").json == {"count": 11}
    assert tesela("maze", "count", "room.txt", "--shortest").out == "Shortest paths: 1.\n"
    assert tesela("maze", "count", "room.txt", "--to", "4,4", "--json").json == {"count": 12}
    assert tesela("maze", "count", "room.txt", "--to", "2,2", "--json").json == {"count": 1}


@pytest.mark.parametrize(
    ("command", "told"), [("paths", {"paths": [], "complete": True}), ("count", {"count": 0})]
)
def test_no_path_is_the_answer_no(tesela, command, told):
    outcome = tesela("maze", command, "shut.txt", "--json")
    assert (outcome.status, outcome.json) == (1, told)
