"""The census as a sweep, its reports, and the search for ships."""

import csv
from pathlib import Path

import pytest

from tesela import Board, lab, life
from tesela.errors import FileError, InputError

HEXES = {"rule": "B245/S3H", "prefix": "a"}


def test_workers_and_a_kill_change_nothing():
    expected = life.census(soups=2100, **HEXES)
    assert lab.take_census(2100, jobs=2, resume="work.csv", **HEXES) == expected
    whole = Path("work.csv").read_bytes()
    Path("work.csv").write_bytes(whole[: len(whole) // 2])
    assert lab.take_census(2100, jobs=1, resume="work.csv", **HEXES) == expected
    assert Path("work.csv").read_bytes() == whole


def test_a_resumed_census_finds_its_prefix_and_refuses_other_settings(tesela):
    command = "life", "census", "--soups", 30, "--cells", "hex", "--resume", "work.csv", "--json"
    assert tesela(*command).json == tesela(*command).json
    with pytest.raises(FileError, match="these settings"):
        lab.take_census(31, cells="hex", resume="work.csv")


def test_the_reports(tesela):
    outputs = "--out", "table.csv", "--out", "gallery.html", "--keep", "rare"
    said = tesela("life", "census", "--soups", 30, "--prefix", "<b>x", *outputs, "--json").json
    rows = list(csv.DictReader(Path("table.csv").read_text().splitlines()))
    assert {row["apgcode"]: int(row["count"]) for row in rows} == said["objects"]
    assert said["names"]["xs4_33"] == "block"
    page = Path("gallery.html").read_text()
    assert page.count("<figure>") == len(rows)
    assert "&lt;b&gt;x" in page
    assert "<b>x" not in page
    kept = {path.name.rpartition("-")[0]: life.load(path) for path in Path("rare").iterdir()}
    assert kept == {code: life.parse(text) for code, text in said["rare"].items()}
    assert kept


def test_a_search_finds_the_glider_and_saves_it(tesela):
    family = "--min-rule", "B3/S2", "--max-rule", "B23/S23", "--soups", 20, "--seed", 1
    said = tesela("sweep", "ships", *family, "--out", "rules.csv", "--json").json
    assert (said["rows"], said["fates"]["explodes"], list(said["ships"])) == (4, 2, ["B3/S23"])
    assert life.identify("rules-ships/B3S23.rle").apgcode == "xq4_153"


@pytest.mark.parametrize(
    "family",
    [{"min_rule": "B36/S23", "max_rule": "B3/S23"}, {"min_rule": "tlife"}, {"max_rule": "/2/3"}],
)
def test_what_is_no_family_is_refused(family):
    with pytest.raises(InputError):
        lab.ShipStudy(**family)


def test_the_families_of_hexes_and_triangles_are_whole():
    assert [len(lab.ShipStudy(cells)) for cells in ("hex", "triangle")] == [2**14, 2**26]


@pytest.mark.parametrize(
    ("name", "period", "shift"),
    [
        ("hex-ship", 10, (-2, -2)),
        ("hex-b0-ship", 4, (1, 1)),
        ("triangle-ship", 3, (1, 1)),
        ("triangle-small-ship", 8, (1, -3)),
        ("triangle-slow-ship", 20, (-1, -3)),
    ],
)
def test_a_named_ship_flies(name, period, shift):
    ship = life.load(name)
    assert life.run(ship, period, engine="plain") == ship.shifted(*shift)
    assert life.identify(ship)[:3] == ("spaceship", period, shift)


def test_a_ship_comes_round_a_klein_bottle_mirrored():
    ship = life.load(
        "triangle-ship", board=Board(10, 24, cells="triangle", surface="klein"), at=(2, 8)
    )
    assert life.run(ship, 30).same_shape(ship.mirrored())
