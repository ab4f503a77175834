"""The command as a real process: its console, its pipes, its signals and its shell."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import eventually

TESELA = [sys.executable, "-m", "tesela"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


def run(command, **options):
    return subprocess.run([*TESELA, *command.split()], capture_output=True, **options)


def test_a_console_that_knows_only_ascii_still_gets_its_answer():
    done = run(
        "life run glider --steps 4 --lang es", env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"Generaci?n 4: poblaci?n 5" in done.stdout


def test_a_shell_completes_commands_and_choices():
    def offered(typed):
        words = {"COMP_WORDS": typed, "COMP_CWORD": str(len(typed.split()) - 1)}
        done = run("", env=os.environ | words | {"_TESELA_COMPLETE": "bash_complete"})
        return [line.partition(",")[2] for line in done.stdout.decode().split()]

    assert offered("tesela maze co") == ["count", "compare", "convert"]
    assert offered("tesela life run --surface k") == ["klein"]


@posix
def test_a_closed_pipe_ends_an_endless_run_quietly():
    command = [*TESELA, "life", "run", "--watch", "--seed", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@posix
def test_a_disk_that_fills_leaves_the_earlier_file_whole():
    import resource

    Path("kept.txt").write_text("before")
    done = run(
        "life run --size 200 --steps 0 --seed 1 --out kept.txt",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)),
    )
    assert done.returncode == 2 and b"kept.txt: cannot be written" in done.stderr
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("kept.txt", "before")]


@posix
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_signal_in_the_middle_of_a_write_leaves_the_earlier_file_whole(name, status):
    Path("kept.csv").write_text("before")
    Path("room").write_text("9 9 2" + " 0" * 79 + " 3")
    command = [*TESELA, "maze", "paths", "room", "--all", "--out", "kept.csv"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        assert eventually(lambda: any(draft.stat().st_size for draft in Path().glob(".kept*")))
        process.send_signal(getattr(signal, name))
        assert process.wait() == status
    assert Path("kept.csv").read_text() == "before"
