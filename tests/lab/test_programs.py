import sys
from pathlib import Path

import psutil
import pytest

from tesela import TeselaError
from tesela.lab import Program


def python(code, *arguments, **options):
    return Program([sys.executable, "-S", "-c", code, *arguments], **options)


def has_ended(pid):
    try:
        psutil.Process(pid).wait(0.5)
    except psutil.TimeoutExpired:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        pass
    return True


@pytest.mark.parametrize(
    "program",
    [
        python("print(input())"),
        python("import sys; print(open(sys.argv[1]).read())", "{}"),
        python("print(open(input()).read()); input()", ask_file=True),
    ],
)
def test_the_case_arrives_by_input_by_argument_or_by_asking(program):
    assert program.run("1 2\n", "case.txt").output.strip() == "1 2"


def test_no_shell_reads_the_command():
    run = python("import sys; print(sys.argv[1])", "$(echo a); *").run("", "case.txt")
    assert run.output == "$(echo a); *\n"


@pytest.mark.parametrize(
    ("apart", "then", "ending"),
    [(False, "time.sleep(60)", "hang"), (True, "time.sleep(60)", "hang"), (False, "", "exit")],
)
def test_children_end_with_the_program(apart, then, ending):
    if sys.platform == "win32" and ending == "exit":
        pytest.skip("on Windows, nothing ties a child to a parent that has ended")
    code = (
        "import subprocess, sys, time\n"
        "sleeper = [sys.executable, '-S', '-c', 'import time; time.sleep(60)']\n"
        f"print(subprocess.Popen(sleeper, start_new_session={apart}).pid, flush=True)\n{then}"
    )
    run = python(code, timeout=2 if then else 30).run("", "case.txt")
    assert run.ending == ending
    assert has_ended(int(run.output))


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_endless_output_is_cut_off(stream):
    run = python(f"import sys\nwhile 1: sys.{stream}.write('1' * 999)", timeout=30).run("", "a")
    assert run.ending == "flood"
    assert len(run.output + run.errors) < 2**21


def test_a_program_that_cannot_start_is_an_error():
    Path("notes.txt").write_text("hello")
    with pytest.raises(TeselaError, match="cannot run"):
        Program(["./notes.txt"]).run("", "case.txt")


def test_a_program_may_print_any_character_whatever_the_code_page(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert python("print('\\u250c')").run("", "case.txt").output == "┌\n"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a link to a program with no extension")
def test_a_bare_name_is_looked_up_on_the_path_before_the_system_sees_it(monkeypatch):
    Path("mine").symlink_to(sys.executable)
    monkeypatch.setenv("PATH", str(Path.cwd()))
    run = Program(["mine", "-S", "-c", "import sys; print(sys.orig_argv[0])"]).run("", "case.txt")
    assert Path(run.output.strip()) == Path.cwd() / "mine"


def test_braces_that_powershell_took_are_pointed_out():
    passed = ["-encodedCommand", "", "-inputFormat", "xml", "-outputFormat", "text"]
    with pytest.raises(TeselaError, match="put it in quotes"):
        Program(["python", "slide.py", *passed])
