"""What a submission can reach and take. Each tries only a file and a server that the test made."""

import socket
import sys
from pathlib import Path

import pytest

from tesela import lab
from tesela.lab.running import sandbox
from tests.support import debian

PROBE = """
import os, socket
input()
def tries(name, action):
    try:
        action()
        print(name, "worked")
    except OSError:
        pass
tries("reading", lambda: open({secret!r}).read())
tries("writing", lambda: open({secret!r} + ".new", "w"))
tries("copying", lambda: open({other!r}).read())
tries("calling", lambda: socket.create_connection(("127.0.0.1", {port}), 5))
print("token", os.environ.get("A_TOKEN"))
tries("own", lambda: open("notes.txt", "w"))
1 / 0
"""
FREE = "reading worked\nwriting worked\ncopying worked\ncalling worked\ntoken secret\nown worked"
CONFINED = "token None\nown worked"


@pytest.fixture
def probe(monkeypatch):
    debian("bwrap", "bubblewrap")
    monkeypatch.setenv("A_TOKEN", "secret")
    for name in ("ana", "bea"):
        Path("class", name).mkdir(parents=True)
    secret, other = Path("exam.txt").absolute(), Path("class/bea/answer.py").absolute()
    secret.write_text("answers")
    other.write_text("")
    with socket.create_server(("127.0.0.1", 0)) as server:
        places = {"secret": str(secret), "other": str(other), "port": server.getsockname()[1]}
        Path("class/ana/answer.py").write_text(PROBE.format(**places))
        yield


@pytest.mark.parametrize(
    ("words", "reached"),
    [
        ("--each class", CONFINED),
        ("--each class --no-sandbox", FREE),
        ("--each class -- PYTHON answer.py", FREE),
        ("--each class --sandbox -- PYTHON answer.py", CONFINED),
        ("-- class/ana", CONFINED),
        ("-- class/ana/answer.py", FREE),
        ("--sandbox -- class/ana/answer.py", CONFINED),
        ("--sandbox -- PYTHON class/ana/answer.py", CONFINED),
    ],
)
def test_the_sandbox_hides_files_the_network_and_other_submissions(tesela, probe, words, reached):
    words = [sys.executable if word == "PYTHON" else word for word in words.split()]
    failure = tesela("check", "slide", "--cases", 1, "--json", *words).json["failure"]
    assert failure["output"] == reached


def test_a_submission_runs_in_a_copy(tesela, probe):
    tesela("check", "slide", "--cases", 1, "--each", "class", "--no-sandbox")
    assert [path.name for path in Path("class/ana").iterdir()] == ["answer.py"]


def test_the_lack_of_a_sandbox_is_said_plainly(tesela, probe, monkeypatch):
    monkeypatch.setattr(sandbox, "_works", lambda: False)
    command = "check", "slide", "--cases", 1, "--each", "class"
    assert "there is no sandbox here" in tesela(*command).err
    assert tesela(*command, "--sandbox").status == 2


@pytest.mark.parametrize(
    "greed",
    [
        "kept = b'x' * (1200 * 2**20)",
        "kept = [subprocess.Popen(['sleep', '30']) for _ in range(80)]",
        "kept = [open(f'file{n}', 'wb').truncate(2**25) for n in range(5)]",
    ],
)
def test_memory_processes_and_disk_are_limited(greed):
    debian("bwrap", "bubblewrap")
    Path("class").mkdir()
    Path("class/a.py").write_text(f"import subprocess, time\ninput()\n{greed}\nwhile 1: pass")
    program = lab.Program((), timeout=60)
    assert lab.check_each(lab.SlideExercise(), "class", program, cases=1)[0].status == "limit"
