import csv
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import tesela as package
from tesela import lab, maze, rng
from tesela.lab.checking.marking import planned
from tesela.lab.checking.replay import replay
from tesela.lab.classroom.checker import Checker
from tesela.scene import Ink
from tests.support import PAIRS, debian

STARTERS = Path(package.__file__).with_name("examples") / "starters"
SOLUTIONS = STARTERS / "solutions"
PYTHON = (sys.executable, "-S")
TOOLS = {"m": ("octave-cli", "octave"), "pas": ("fpc", "fp-compiler")}

TORUS = """
import sys
b = [[int(x) for x in line.split()] for line in sys.stdin]
R, C = len(b), len(b[0])
new = [row[:] for row in b]
for r in range(R):
    for c in range(C):
        near = [(r + i, c + j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]
        n = sum(b[i % R][j % C] for i, j in near)
        new[r][c] = int(n == 3 or n == 2 and b[r][c])
for row in new: print(*row)
"""


def changed(exercise, old, new, name="student.py"):
    source = TORUS if exercise == "life" else (SOLUTIONS / f"{exercise}.py").read_text()
    assert old in source
    Path(name).write_text(source.replace(old, new))
    return name


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("name", sorted(path.name for path in SOLUTIONS.glob("*.*")))
def test_each_solution_passes_and_its_starter_runs_but_does_not(tesela, name, language):
    if tool := TOOLS.get(name.partition(".")[2]):
        debian(*tool)
    starter, solution = ((folder / name).read_text() for folder in (STARTERS, SOLUTIONS))
    assert starter == re.sub(r"(starts here.*\n)(?s:.*?)(.*Your code ends)", r"\1\2", solution)
    tesela("examples", ".", "--lang", language)
    written = Path("starters", name).read_text("utf-8")
    assert ("Your code starts" in written) == (language == "en")
    advised = re.search(r"tesela (check .*) -- ", written)[1].replace(" --watch", "").split()
    command = *advised, "--cases", 5, "--seed", 1, "--json", "--"
    if language == "es":
        solved = tesela(*command, Path("starters/solutions", name))
        assert solved.json == {"passed": True, "cases": 5, "correct": 5, "failure": None, "seed": 1}
    else:
        begun = tesela(*command, Path("starters", name))
        assert (begun.status, begun.json["failure"]["kind"]) == (1, "wrong")


def test_starters_can_be_written_again_in_the_other_language_but_not_over_work(tesela):
    tesela("examples", ".")
    Path("starters/life.py").write_text("mine")
    assert "life.py" in tesela("examples", ".", "--lang", "es").err
    assert Path("starters/life.py").read_text() == "mine"
    assert "Aquí empieza tu código" in Path("starters/slide.py").read_text("utf-8")


def test_dibu_lab_draws_for_the_student_and_records_for_the_checker(tesela):
    fpc = debian(*TOOLS["pas"])
    tesela("examples", ".")
    shutil.copy("starters/Dibu_Lab.pas", ".")
    source = (SOLUTIONS / "laberi.pas").read_text()
    Path("laberi.pas").write_text(re.sub(r"Delay\(\d+\)", "Delay(0)", source))
    subprocess.run([fpc, "laberi.pas"], check=True, capture_output=True)
    drawn = subprocess.run("./laberi", input=b"starters/walled.dat\r", capture_output=True).stdout
    cells = Path("starters/walled.dat").read_text().split()[2:]
    assert drawn.count(b"##") == cells.count("1")
    assert drawn.count(b"* ") == cells.count("0")
    assert tesela("check", "tree", "--cases", 3, "--", "./laberi").status == 0


def test_a_programs_marks_are_replayed():
    debian(*TOOLS["pas"])
    checker = Checker(lab.TreeExercise(), planned(1, 1), lab.Program(()), sandboxed=False)
    outcome = checker.source(SOLUTIONS / "laberi.pas")
    first, *scenes = replay(outcome)
    tree = maze.build_tree(np.array(outcome.trials[0].case.cells), through_exits=True)
    marking = [scene for scene in scenes if scene.caption.startswith("Marcar")]
    assert [scene.inks.tolist().index(Ink.CURRENT) for scene in marking] == tree.cells.tolist()
    assert (scenes[-1].inks == first.inks).all()


@pytest.mark.parametrize("language", ["py", "m", "pas"])
def test_the_maze_programs_also_ask_for_a_file(tesela, language):
    if language in TOOLS:
        debian(*TOOLS[language])
    source = SOLUTIONS / f"maze.{language}"
    assert tesela("check", "maze", "--ask-file", "--cases", 4, "--", source).status == 0


@pytest.mark.parametrize(
    ("exercise", "old", "new", "mistake"),
    [
        ("slide", "if tiles and", "while tiles and", "merging-twice"),
        (
            "slide",
            "print(*slide_left([int(word) for word in input().split()]))",
            "print(*sorted(slide_left([*map(int, input().split())][::-1])[::-1], key=(0).__eq__))",
            "merging-from-the-wrong-end",
        ),
        ("slide", "tiles[0] == tile", "False", "not-merging"),
        ("life", "[row[:] for row in b]", "b", "updating-in-place"),
        ("life", "in near)", "in near if 0 <= i < R or 0 <= j < C)", "wrong-corners"),
        ("life", "in near)", "in near if 0 <= i < R and 0 <= j < C)", "edges-not-glued"),
        ("life", "in new:", "in zip(*new):", "swapped-rows-and-columns"),
        ("life", " if i or j", "", "counting-itself"),
        ("maze", "maze[beyond] != WALL", "beyond in maze", "walking-through-a-wall"),
        ("maze", "print(*place)", "print(*place[::-1])", "swapped-rows-and-columns"),
        ("maze", "print(*place)", "print(place[0] - 1, place[1] - 1)", "counting-from-zero"),
        ("maze", "path.insert(0, place)", "path.append(place)", "backwards"),
        ("maze", "return path", "return path and queue[: queue.index(path[-1]) + 1]", None),
    ],
)
def test_a_classic_mistake_is_named(tesela, exercise, old, new, mistake):
    options = ["--surface", "torus"] * (exercise == "life")
    command = *PYTHON, changed(exercise, old, new)
    outcome = tesela(
        "check", exercise, *options, "--cases", 8, "--seed", 2, "--json", "--", *command
    )
    assert outcome.status == 1
    assert outcome.json["failure"]["mistake"] == (mistake or "keeping-dead-ends")


def test_a_failure_is_shrunk_and_its_difference_marked(tesela):
    name = changed("slide", "if tiles and", "while tiles and")
    out = tesela("check", "slide", "--cases", 5, "--seed", 1, "--", *PYTHON, name).out
    table = out.split("Actual\n")[1].splitlines()
    assert sorted(table[0].split()[:4]) == ["0", "2", "2", "4"]
    assert table[0].split()[4:] == ["[4][4]", "0", "0", "[8][0]", "0", "0"]
    assert set(" ".join(table[1:4]).split()) == {"0"}


def test_any_path_passes_unless_the_shortest_is_asked_for():
    room = np.array([[1] * 5, [1, 2, 3, 0, 1], [1, 0, 0, 0, 1], [1] * 5])
    detour, direct = "2 2\n3 2\n3 3\n2 3\n", "2 2\n2 3\n"
    assert lab.MazeExercise().verdict(room, detour).problem is None
    assert "shortest takes 1" in lab.MazeExercise(shortest=True).verdict(room, detour).problem
    assert lab.MazeExercise(shortest=True).verdict(room, detour + direct).problem is None
    assert "none was printed" in lab.MazeExercise().verdict(room, "").problem


def test_mazes_are_as_the_handout_has_them_and_some_have_no_path():
    exercise = lab.MazeExercise()
    cases = [case for case, _ in zip(exercise.cases(rng.stream(5)), range(40), strict=False)]
    for case in [*cases, *exercise.simpler(cases[5])]:
        assert case[1, 1] == 2 and (case == 3).sum() == 1
        assert (case[[0, -1]] == 1).all() and (case[:, [0, -1]] == 1).all()
    assert sum(not exercise.expected(case) for case in cases) == 10


@pytest.mark.parametrize(("cells", "surface"), PAIRS)
def test_life_can_be_set_and_shrunk_on_every_board(cells, surface):
    exercise = lab.LifeExercise(cells=cells, surface=surface)
    case = next(exercise.cases(rng.stream(1)))
    for table in [case, *list(exercise.simpler(case))[:3]]:
        right = exercise.solve(table)
        assert exercise.verdict(table, exercise.text(right)).problem is None
        assert exercise.verdict(table, exercise.text(1 - right)).problem


@pytest.mark.parametrize(
    ("code", "kind"),
    [("1 / 0", "crash"), ("while 1: print('1' * 999)", "flood"), ("print('\\x1b[2J\\a')", "wrong")],
)
def test_a_misbehaving_program_fails_with_the_reason(tesela, code, kind):
    command = "check", "slide", "--cases", 1, "--", *PYTHON, "-c", code
    assert tesela(*command[:2], "--json", *command[2:]).json["failure"]["kind"] == kind
    assert "\x1b" not in tesela(*command).out


def test_a_class_in_mixed_states_gives_one_row_each(tesela):
    debian("bwrap", "bubblewrap")
    folder = Path("class")
    for name in ("bea", "empty", "__MACOSX"):
        (folder / name).mkdir(parents=True)
    shutil.copy(SOLUTIONS / "slide.py", folder / "=ana.py")
    shutil.copy(SOLUTIONS / "slide.py", folder / "bea" / "main.py")
    (folder / "bea" / "helpers.py").write_text("")
    changed("slide", "if tiles and", "while tiles and", "class/carl.py")
    (folder / "dan.py").write_text("def (")
    (folder / "eva.zip").write_text("PK")
    command = "check", "slide", "--each", folder, "--cases", 2, "--reports", "notes"
    for _again in range(2):
        assert tesela(*command, "--out", folder / "marks.csv").status == 1
    rows = csv.DictReader((folder / "marks.csv").read_text().splitlines())
    assert [(row["submission"], row["status"], row["mistake"]) for row in rows] == [
        ("'=ana.py", "passed", ""),
        ("bea", "passed", ""),
        ("carl.py", "wrong", "merging-twice"),
        ("dan.py", "crash", ""),
        ("empty", "not-run", ""),
        ("eva.zip", "not-run", ""),
    ]
    assert "SyntaxError" in Path("notes/dan.py.txt").read_text()


@pytest.mark.parametrize("words", [(), ("{submission}",), ("{}",)])
def test_one_command_can_run_every_submission(tesela, words):
    Path("class").mkdir()
    shutil.copy(SOLUTIONS / "slide.py", "class/ana")
    command = "check", "slide", "--each", "class", "--cases", 1, "--json", "--", *PYTHON, *words
    assert tesela(*command).json["passed"] is True


def test_a_program_that_does_not_compile_fails_with_the_compilers_words(tesela):
    debian(*TOOLS["pas"])
    Path("bad.pas").write_text("begin x := 1 end.")
    failure = tesela("check", "slide", "--json", "--", "bad.pas").json["failure"]
    assert failure["kind"] == "does-not-compile" and "bad.pas(1," in failure["message"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["slide"],
        ["slide", "--", "no-such-program"],
        ["slide", "--shortest", "--", "a"],
        ["life", "--rule", "nonsense", "--", "a"],
        ["life", "--size", "9999", "--", "a"],
        ["maze", "--size", "2", "--", "a"],
        ["maze", "--each", "nowhere"],
        ["tree", "--size", "30", "--", "a"],
        ["slide", "--watch", "--", "a"],
        ["slide", "--moodle", "grades.csv", "--", "a"],
        ["nowhere.py", "--", "a"],
    ],
)
def test_bad_usage_is_refused(tesela, arguments):
    assert tesela("check", *arguments).status == 2
