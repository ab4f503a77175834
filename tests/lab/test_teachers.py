"""A teacher's own exercise, and rubrics."""

from pathlib import Path

import pytest

from tests.support import debian

LARGEST = """
POINTS = 4
def case(random):
    return [random.randint(1, 99) for _ in range(5)], random.randint(1, 4)
def solution(numbers, count):
    return sorted(numbers)[-count:]
def smallest(numbers, count):
    '''taking the wrong end.'''
    return sorted(numbers)[:count]
MISTAKES = [smallest]
RUBRIC = {"smallest": 1}
"""
ANSWERS = {
    "function.py": ("def top(v, n):\n v.sort()\n return v[len(v) - n :]", 4),
    "mayores.m": ("function r = mayores(v, n)\n r = sort(v)(end - n + 1:end)';", 4),
    "program.py": ("v = sorted(map(int, input().split()))\nprint(*v[-int(input()) :])", 4),
    "wrong end.py": ("def f(v, n): return sorted(v)[:n]", 1),
    "wrong size.py": ("def f(v, n): return v * 2", 0),
}


def grades(tesela, exercise, answers):
    Path("class").mkdir()
    Path("class/largest.py").write_text(exercise)  # the teacher's file is no submission
    for name, code in answers.items():
        Path("class", name).write_text(code)
    marked = tesela("check", "class/largest.py", "--each", "class", "--seed", 1, "--json").json
    return {one["submission"]: one["grade"] for one in marked["submissions"]}


def test_one_short_file_marks_functions_and_programs(tesela):
    debian("octave-cli", "octave")
    found = grades(tesela, LARGEST, {name: code for name, (code, _grade) in ANSWERS.items()})
    assert found == {name: grade for name, (_code, grade) in ANSWERS.items()}


def test_a_printed_fraction_may_be_rounded(tesela):
    exercise = "POINTS = 1\ndef case(r): return r.randint(10, 99)\ndef solution(n): return n / 7"
    answers = {"a.py": "print(f'{int(input()) / 7:.4f}')", "b.py": "print(int(input()) // 7 + 0.5)"}
    assert grades(tesela, exercise, answers) == {"a.py": 1, "b.py": 0}


def test_a_rubric_can_be_given_to_one_of_our_exercises(tesela):
    exercise = 'EXERCISE = "life"\nOPTIONS = {"surface": "torus"}\nRUBRIC = {"edges-not-glued": 3}'
    tesela("examples", ".")
    on_the_plane = Path("starters/solutions/life.py").read_text()
    assert grades(tesela, exercise, {"a.py": on_the_plane}) == {"a.py": 3}


def test_the_example_exercise_passes_its_own_solution_and_names_its_mistake(tesela):
    tesela("examples", ".")
    source = Path("neighbours.py").read_text()
    Path("right.py").write_text(source)
    Path("wrong.py").write_text(source.replace(" - board[row][col]", ""))
    assert tesela("check", "neighbours.py", "--", "right.py").status == 0
    failure = tesela("check", "neighbours.py", "--json", "--", "wrong.py").json["failure"]
    assert failure["mistake"] == "counting-itself"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("def solution", "def solve", "no function 'solution'"),
        ("sorted(numbers)[-count:]", "str(numbers)", "line 5: solution gave"),
        ("sorted(numbers)[-count:]", "numbers[9]", "line 6: IndexError"),
        ('"smallest": 1', '"smalest": 1', "choose from smallest, wrong"),
        ('"smallest": 1', '"smallest": 5', "give from 0 to 4"),
        ("POINTS = 4", "POINT = 4", "did you mean POINTS"),
        ("POINTS = 4", "POINTS = 'four'", "give a number above 0"),
        ("POINTS = 4", "EXERCISE = 'lief'", "choose from slide"),
    ],
)
def test_a_slip_in_the_teachers_file_is_pointed_out(tesela, old, new, said):
    Path("largest.py").write_text(LARGEST.replace(old, new))
    outcome = tesela("check", "largest.py", "--", "anything")
    assert outcome.status == 2 and said in outcome.err and "largest.py" in outcome.err
