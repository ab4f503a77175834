"""The workbench's Python, in this process."""

import builtins
import os
import sys
import time
from pathlib import Path

import pytest

from tesela import Board, life, maze
from tesela.lab import limits as lab_limits
from tesela.lab.running.programs import Program
from tesela.site import limits
from tesela.site.workbench import exercises, functions
from tesela.site.workbench.hosting import WorkbenchDispatcher
from tesela.site.workbench.tasks import TASKS
from tesela.web.request import Request
from tests.web.programs import (
    BACKTRACKER,
    DOUBLE_MERGE,
    STUBBORN_LOOP,
    filled_in,
    solution,
    starter,
)

EXERCISES = [name for name, task in TASKS.items() if task.is_exercise]
ASKS_FOR_EVER = "while True:\n    try:\n        input()\n    except:\n        pass\n"


@pytest.fixture(autouse=True)
def short_runs(monkeypatch):
    for module in (exercises, functions):
        monkeypatch.setattr(module, "_GENERATIONS", 6)
        monkeypatch.setattr(module, "_MOVES", 12)


def reply(action, task, code="", setup=None, is_cancelled=lambda: False, **fields):
    sent = []
    asked = {"action": action, "task": task, "setup": setup or TASKS[task].setup, **fields}
    WorkbenchDispatcher(sent.append, is_cancelled).answer(Request(asked, code.encode()))
    return sent[-1]


def ask(*request, **fields):
    answered = reply(*request, **fields)
    assert "result" in answered, answered
    return answered["result"]


@pytest.mark.parametrize("task", EXERCISES)
def test_an_exercises_solution_runs_right_and_its_starter_is_shown_wrong(task):
    assert ask("run", task, solution(task))["isGood"]
    run = ask("run", task, starter(task))
    assert run["isGood"] is False
    assert len(run["moments"]) > 1


@pytest.mark.parametrize(
    ("task", "code", "setup", "mistake"),
    [
        ("slide", DOUBLE_MERGE, None, "merging-twice"),
        ("life", solution("life"), {"pattern": "glider", "surface": "klein"}, "edges-not-glued"),
        ("maze", solution("maze").replace("insert(0, ", "append("), None, "backwards"),
        ("tree", solution("tree"), None, None),
        ("slide", ASKS_FOR_EVER, None, None),
        ("moves", filled_in("moves", "    board = bored\n"), None, None),
    ],
    ids=lambda value: value if value in list(TASKS) else "",
)
def test_check_says_what_its_command_says(tesela, task, code, setup, mistake):
    verdict = ask("check", task, code, setup, seed=7)
    Path(TASKS[task].file_name).write_text(code)
    _tesela, *words = verdict["command"].split()
    printed = tesela(*words[:2], "--json", *words[2:]).json
    report = verdict["report"]
    failure = report.pop("failure") or {}
    assert report.items() <= printed.items()
    for key in failure.keys() - {"expected", "actual"}:
        assert failure[key] == printed["failure"][key]
    assert failure.get("mistake") == mistake
    assert len(verdict["panels"]) == {"wrong": 3, "crash": 2}.get(failure.get("kind"), 0)


def test_a_solver_walks_a_klein_bottle_to_the_librarys_answer():
    run = ask("run", "solver", BACKTRACKER)
    bottle = maze.generate(Board(12, 16, surface="klein"), seed=3, ends="longest")
    assert run["conclusion"].startswith(str(maze.solve(bottle)))
    assert {moment["line"] for moment in run["moments"][1:-1]} >= {3, 9}


def test_lines_come_in_stretches_that_join_up():
    first = ask("run", "solver", BACKTRACKER, step=0, line=0)
    assert [moment["line"] for moment in first["moments"][:8]] == [None, 1, 2, 3, 3, 4, 5, 6]
    assert "ways" in dict(first["moments"][8]["variables"])
    second = ask("run", "solver", BACKTRACKER, **first["more"])
    across = ask("run", "solver", BACKTRACKER, step=first["moments"][-20]["step"], line=0)
    joined, unbroken = (
        [(moment["step"], moment["line"]) for moment in moments]
        for moments in (first["moments"][-5:] + second["moments"][:5], across["moments"])
    )
    assert str(joined)[1:-1] in str(unbroken)


@pytest.mark.parametrize("cells", ["square", "hex", "triangle"])
def test_a_rule_is_shown_the_neighbours_that_the_library_gives_it(cells):
    code = "def rule(alive, neighbours):\n    return neighbours[1]\n"
    setup = {"pattern": "soup", "seed": 1, "rows": 6, "cols": 6, "cells": cells, "surface": "klein"}
    lines = ask("run", "rule", code, setup, step=0, line=0)["moments"]
    soup = life.soup(Board(6, cells=cells, surface="klein"), 0.35, seed=1)
    later = life.run(soup, 1, rule=lambda alive, neighbours: neighbours[1]).array().ravel()
    calls = [moment for moment in lines if moment["step"] == 0 and moment["function"] == "rule"]
    assert len(calls) == (later != soup.array().ravel()).sum()
    for call in calls:
        neighbours = dict(call["variables"])["neighbours"].strip("()").split(",")
        assert int(neighbours[1]) == later[call["marks"][0]]


def test_a_player_plays_and_what_it_prints_is_timed():
    code = "def player(position):\n    print('é')\n    return position.legal_moves[0]\n"
    run = ask("run", "player", code, {"cells": "hex", "seed": 1})
    assert run["printed"] == "é\n" * 12
    assert [moment["printed"] for moment in run["moments"]] == list(range(0, 26, 2))


def test_a_search_is_drawn_from_its_variables():
    run = ask("run", "maze", solution("maze"))
    marked = {cell for moment in run["moments"] for cell in moment["marks"]}
    assert len(marked) > 50


@pytest.mark.parametrize(
    "code",
    [
        solution("slide").replace("    result = list(row)\n", "    print(row)\n"),
        solution("slide").partition("for _ in")[0].replace("slide_left", "f"),
        solution("slide").replace("input()", "next(lines)").replace("def", "lines = open(0)\ndef"),
    ],
    ids=["prints to debug", "a function alone", "opens its input"],
)
def test_a_slide_is_run_whatever_its_form(code):
    assert ask("run", "slide", code)["isGood"]


@pytest.mark.parametrize("answer", ["[3, -1, 0.5, 1e99]", "[2]", "[2] * 500", "['x'] * 4"])
def test_a_strange_answer_is_drawn_and_is_wrong(answer):
    code = filled_in("slide", f"    result = {answer}\n")
    assert ask("run", "slide", code)["isGood"] is False
    assert not ask("check", "slide", code, seed=1)["report"]["passed"]


@pytest.mark.parametrize(
    ("task", "code", "line", "spanish"),
    [
        ("solver", "def solve(maze)\n    pass\n", 1, "Faltan los dos puntos"),
        ("solver", "def solve(maze):\n\n    return pth\n", 3, "se llame pth"),
        ("solver", "def solve(maze):\n    maze.mark((99, 0))\n", 2, "fuera del tablero"),
        ("solver", "\ndef solve(maze):\n    return [maze.start]\n", 2, "no es una salida"),
        ("solver", "def solve(maze):\n    return solve(maze)\n", 2, "a sí misma"),
        ("player", "import random\ndef player(p):\n    random.choice([])\n", 3, "lista vacía"),
        ("rule", "import pandas_\ndef rule(a, b): pass\n", 1, "módulo pandas_"),
        ("slide", filled_in("slide", "    row[4]\n"), 10, "Un índice se pasa"),
        ("slide", filled_in("slide", "      row = 1\n"), 10, "sangría"),
        ("slide", filled_in("slide", "    exit(3)\n"), 10, "estado de salida 3"),
        ("slide", "", None, "recibe el tablero"),
        ("slide", ASKS_FOR_EVER, 3, "más entrada de la que hay"),
        ("maze", filled_in("maze", "    maze[0, 0]\n"), 15, "no contiene (0, 0)"),
    ],
    ids=lambda value: value if str(value).isalpha() else "",
)
def test_an_error_is_told_at_their_line_in_their_language(task, code, line, spanish):
    fault = ask("run", task, code, lang="es")["fault"]
    assert spanish in fault["text"]
    assert fault["line"] == line


def test_check_points_at_the_line_of_a_crash():
    fault = ask("check", "slide", filled_in("slide", "    row[4]\n"))["fault"]
    assert (fault["line"], fault["detail"]) == (10, "IndexError: list index out of range")


def test_a_loop_that_swallows_every_exception_is_stopped(monkeypatch):
    monkeypatch.setattr(Program, "timeout", 0.1)
    run = ask("run", "solver", STUBBORN_LOOP)
    assert "too long" in run["fault"]["text"]
    assert run["fault"]["line"] in (5, 6)
    assert int(dict(run["moments"][-1]["variables"])["turns"]) >= 0


def test_stop_ends_a_run_where_it_is():
    asked = iter([False, False])
    run = ask("run", "solver", STUBBORN_LOOP, is_cancelled=lambda: next(asked, True))
    assert run["fault"]["text"] == "You stopped the code here."


def test_endless_printing_is_stopped():
    code = filled_in("slide", "    while True: print('again' * 99)\n")
    run = ask("run", "slide", code)
    assert (run["fault"]["line"], len(run["printed"])) == (10, limits.SHOWN_PRINTING.most)
    assert "printed without end" in run["fault"]["text"]


def test_a_run_leaves_the_process_as_it_was():
    def settings():
        hooks = time.sleep, os.system, sys.gettrace(), sys.stdin, sys.stdout, dict(vars(builtins))
        return hooks, sys.path[:], sys.meta_path[:], sys.getrecursionlimit(), Path.cwd()

    before = settings()
    meddling = "import builtins, pygame, sys\nsys.setrecursionlimit(5000)\nbuiltins.round = 0\n"
    assert ask("run", "solver", meddling + BACKTRACKER)["isGood"]
    assert settings() == before
    assert "pygame" not in sys.modules


@pytest.mark.parametrize(
    ("task", "setup", "said"),
    [
        ("solver", {"rows": 1000, "cols": 1000}, "the limit is 4,096"),
        ("life", {"surface": "unbounded"}, "a board with edges"),
        ("maze", {"cells": "hex"}, "a flat maze of squares"),
        ("slide", {"rows": 3, "cols": 3}, "4x4"),
        ("rule", {"partial": 1}, "too large for a link"),
    ],
)
def test_a_board_that_a_task_cannot_use_is_refused(task, setup, said):
    assert said in reply("show", task, setup=setup)["error"]


def test_too_much_code_is_refused():
    assert "the limit is" in reply("run", "rule", "#" * (lab_limits.SOURCE_BYTES.most + 1))["error"]


def test_a_file_that_fails_before_it_takes_a_board_is_shown_where():
    fault = ask("run", "slide", "rows = 4\nprint(rows / 0)\n")["fault"]
    assert (fault["text"], fault["line"]) == ("This divides by zero.", 2)
    assert "No code here" in ask("run", "slide", "rows = 4\n")["fault"]["text"]


def test_check_names_the_function_that_it_tested():
    alone = solution("slide").partition("for _ in")[0]
    assert ask("check", "slide", alone, seed=1)["tested"] == "Tested: slide_left in slide.py."
