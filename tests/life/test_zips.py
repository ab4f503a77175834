"""Patterns and their rules in zip files."""

import zipfile
from pathlib import Path

import pytest

from tesela import TeselaError, life
from tesela.errors import LimitError

RULE = "@RULE T\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"
CELL = "x = 1, y = 1, rule = T\nA!\n"


def zipped(entries, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile("set.zip", "w", method) as archive:
        for name, text in entries.items():
            archive.writestr(name, text)
    return "set.zip"


def test_the_only_pattern_opens_with_its_rule_and_nothing_is_run_or_installed(tesela):
    litter = dict.fromkeys(["__MACOSX/._cell.rle", ".DS_Store", "README", "a.html", "T.icons"], "?")
    script = {"start.py": "open('ran', 'w')"}
    zipped({"cell.rle": CELL, "../rules/T.rule": RULE, **litter, **script})
    outcome = tesela("life", "run", "set.zip", "--steps", 1, "--out", "-", "--format", "txt")
    assert outcome.out == "2\n"
    assert "'start.py' is not run" in outcome.err
    assert [path.name for path in Path().iterdir()] == ["set.zip"]


def test_several_patterns_are_listed_and_one_is_chosen(tesela):
    zipped({"b/two.rle": "2o!", "a/one.rle": "o!", "a/two.rle": "3o!"})
    listing = tesela("life", "run", "set.zip")
    assert listing.status == 2
    assert "1  a/one.rle\n   2  a/two.rle\n   3  b/two.rle" in listing.err
    chosen = [life.load("set.zip", entry=entry).population for entry in ("ONE", 2, "b/two.rle")]
    assert chosen == [1, 3, 2]
    for vague in "two", "4":
        assert "picks no single pattern" in tesela("life", "run", "set.zip", "--entry", vague).err


def test_an_error_names_the_entry():
    with pytest.raises(TeselaError, match=r"set.zip/T.rule, line 6: found '5'"):
        life.load(zipped({"cell.rle": CELL, "T.rule": RULE.replace(",2", ",5")}))


def test_what_is_no_sound_zip_of_patterns_is_refused():
    with pytest.raises(TeselaError, match=r"no pattern, only 'make\.lua'"):
        life.load(zipped({"make.lua": ""}))
    with pytest.raises(TeselaError, match="unusual way"):
        life.load(zipped({"cell.rle": "o!"}, zipfile.ZIP_BZIP2))
    with pytest.raises(LimitError, match="bytes in a rule file"):
        life.load(zipped({"cell.rle": CELL, "T.rule": RULE + " " * 2**24}))
    Path("set.zip").write_bytes(Path("set.zip").read_bytes()[:-30])
    with pytest.raises(TeselaError, match="damaged"):
        life.load("set.zip")
    with pytest.raises(TeselaError, match="no zip"):
        life.load("glider", entry=1)
