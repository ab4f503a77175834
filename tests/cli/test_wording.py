"""What a command says beside its result, and what it leaves unsaid."""

from pathlib import Path

import pytest


@pytest.mark.parametrize(
    "command",
    [
        "life census --rule WireWorld",
        "check slide --each missing.zip",
        "worksheet slide --questions 0",
    ],
)
def test_a_refused_command_tells_no_seed(tesela, command):
    refused = tesela(*command.split())
    assert refused.status == 2
    assert len(refused.err.splitlines()) == 1
    assert "--seed" not in refused.err + tesela("board").err


def test_a_drawn_seed_is_told_when_the_users_code_fails(tesela):
    Path("dig.py").write_text("def dig(maze):\n    return 1 / 0\n")
    failed = tesela("maze", "generate", "--method", "dig.py")
    assert "repeat this run with --seed" in failed.err
    assert "ZeroDivisionError" in failed.err


@pytest.mark.parametrize("command", ["life census", "sweep ships --out ships.csv"])
def test_a_file_is_refused_as_the_folder_to_keep_patterns_in(tesela, command):
    Path("notes").write_text("mine")
    refused = tesela(*command.split(), "--keep", "notes")
    assert refused.status == 2
    assert "'notes' is a file" in refused.err


def test_one_of_a_thing_is_singular(tesela):
    assert "1 cell;" in tesela("board", "--size", 1).out
    assert "1 row in" in tesela("sweep", "mazes", "--size", 2, "--limit", 1, "--out", "a.csv").out


def test_a_rule_that_no_file_could_supply_is_not_sent_looking_for_one(tesela):
    refused = tesela("life", "run", "glider", "--rule", "Hutton32")
    assert "cannot run it" in refused.err
    assert "--rules" not in refused.err
