"""The command as a real process: its console, its pipes, its signals and its shell."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import click
import psutil
import pytest

from tesela import i18n
from tesela.cli import placeholders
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
        assert eventually(lambda: has_written(process))
        process.send_signal(getattr(signal, name))
        assert process.wait() == status
    assert Path("kept.csv").read_text() == "before"
    if sys.platform == "linux":
        assert sorted(os.listdir()) == ["kept.csv", "room"]  # noqa: PTH208


def has_written(process):
    if sys.platform == "linux":  # where a draft has no name
        return psutil.Process(process.pid).io_counters().write_chars > 2**20
    return any(draft.stat().st_size for draft in Path().glob(".kept*"))


def shell(line, **environment):
    """Run a line of shell, in which `tesela` is this Python's."""
    script = f'tesela() {{ "{sys.executable}" -m tesela "$@"; }}; {line}'
    env = os.environ | environment
    return subprocess.run(["sh", "-c", script], capture_output=True, text=True, env=env, timeout=90)


@posix
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_standard_output_by_name_is_appended_to(name):
    shell(f"echo before > log; tesela life convert block {name} --format rle >> log")
    assert Path("log").read_text().startswith("before\n")
    assert Path("log").read_text().endswith("2o$2o!\n")


@posix
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_that_is_cut_short_is_a_failure(unbuffered):
    line = "ulimit -f 8; tesela life run --size 200 --steps 0 --seed 1 --format rle > cut"
    done = shell(line, PYTHONUNBUFFERED=unbuffered)
    assert done.returncode == 2
    assert done.stderr == "tesela: the output cannot be written: File too large.\n"


@posix
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("tesela life identify glider >&-", "closed"),
        ("tesela life identify - <&-", "standard input: it is closed"),
        ("ln -s a.rle a.rle; tesela life convert glider a.rle", "symbolic links"),
        ("tesela life convert glider a.rle; tesela life convert - a.rle < a.rle", "overwrite"),
    ],
)
def test_a_stream_or_file_that_cannot_be_used_is_named_in_one_line(line, cause):
    done = shell(line)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cause in done.stderr


@posix
def test_a_closed_standard_error_changes_no_answer():
    done = shell("tesela life run --size 5 2>&- && tesela life run missing.rle 2>&-")
    assert done.returncode == 2 and "population" in done.stdout


@posix
@pytest.mark.parametrize("module", ["tesela.i18n", "click", "numpy"])
def test_ctrl_c_during_the_imports_is_quiet(module):
    program = f"""
import signal, sys
def interrupt(event, details):
    if event == "import" and details[0] == "{module}":
        signal.raise_signal(signal.SIGINT)
sys.addaudithook(interrupt)
from tesela.cli import run
run()
"""
    done = subprocess.run([sys.executable, "-c", program, "board"], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


def test_an_output_replaces_an_input_only_when_told_to(tesela):
    Path("a.rle").write_text("x = 3, y = 1\n3o!")
    refused = tesela("life", "run", "a.rle", "--steps", 1, "--out", "./a.rle")
    assert refused.status == 2 and "--overwrite" in refused.err
    assert Path("a.rle").read_text().endswith("3o!")
    assert tesela("life", "run", "a.rle", "--steps", 1, "--out", "a.rle", "--overwrite").status == 0
    assert "o$o$o!" in Path("a.rle").read_text()


def test_control_codes_in_the_arguments_are_not_echoed(tesela):
    assert "\x1b" not in tesela("board", "\x1b[2J").err
    assert "\x1b" not in tesela("life", "run", "\x1b[2J.rle").err


@posix
def test_a_file_sent_to_a_terminal_cannot_command_it():
    from tesela import TeselaError, files

    screen, terminal = os.openpty()
    files.write(f"/dev/fd/{terminal}", "a\x1b[2Jb")
    assert os.read(screen, 100).decode() == "a\ufffd[2Jb"
    with pytest.raises(TeselaError, match="not text"):
        files.write(f"/dev/fd/{terminal}", b"\x89PNG")
    os.close(screen), os.close(terminal)


def test_no_english_is_left_in_clicks_messages(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")  # a pipe on Windows would get cp1252
    usage = run("life run --jobs x --lang es", text=True, encoding="utf-8").stderr
    assert "Uso: tesela life run [OPCIONES] [PATRÓN]" in usage
    assert "'x' no es un número entero válido" in usage
    assert "--size FILASxCOLUMNAS" in run("board --help --lang es", encoding="utf-8").stdout


def test_every_placeholder_can_be_translated():
    from tesela.cli.commands import root

    def words(command, context):
        for parameter in command.params:
            if not getattr(parameter, "is_flag", False):
                yield from re.findall(r"\b[A-Z]{2,}\w*", parameter.make_metavar(context))
        for name in command.list_commands(context) if hasattr(command, "commands") else ():
            yield from words(command.get_command(context, name), context)

    with i18n.speaking("es"):  # a command that was imported in Spanish has these
        spanish = set(map(i18n._, placeholders.WORDS))
    assert set(words(root, click.Context(root))) <= set(placeholders.WORDS) | spanish


@pytest.mark.parametrize(
    ("priorities", "spoken"), [("ca:es", "es"), ("ca:en:es", "en"), ("et_EE", "en"), ("", "en")]
)
def test_the_first_language_known_in_the_list_is_spoken(monkeypatch, priorities, spoken):
    monkeypatch.setenv("LANGUAGE", priorities)
    monkeypatch.setenv("LC_ALL", "en_GB.UTF-8")
    assert i18n.language() == spoken
