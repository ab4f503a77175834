from pathlib import Path

import pytest

from tesela import lab, rng
from tesela.lab.exercises import answers

BOARD = [(4, 8, 0, 0), (2, 0, 0, 0), (16, 2, 0, 0), (1024, 0, 0, 0)]
PLAIN = "4 8 0 0\n2 0 0 0\n16 2 0 0\n1024 0 0 0\n"
LINES = PLAIN.splitlines()
PATH = [(2, 2), (2, 3), (3, 3)]


@pytest.mark.parametrize(
    "printed",
    [
        PLAIN,
        PLAIN.replace(" ", ","),
        PLAIN.replace(" ", ";"),
        PLAIN.replace(" ", "\t"),
        PLAIN.replace(" ", "\n"),
        PLAIN.replace("\n", " "),
        PLAIN.replace(" ", ".0 "),
        "Enter a 4x4 board: " + PLAIN,
        "Row 1? Row 2? Row 3? Row 4? " + PLAIN + "Score: 12\nPress Enter",
        "ans =\n\n" + PLAIN + "\n",
        "Before:\n" + "2 2 2 2\n" * 4 + "After:\n" + PLAIN,
        str([list(row) for row in BOARD]),
        "[[   4.    8.    0.    0.]\n [2. 0. 0. 0.]\n [16. 2. 0. 0.]\n [1.024e+03 0. 0. 0.]]",
        "[4 8 0 0;2 0 0 0;16 2 0 0;1024 0 0 0]",
        "".join(f"Fila {n}: {line}\n" for n, line in enumerate(PLAIN.splitlines(), 1)),
        "".join(f"+---+\n| {line.replace(' ', ' | ')} |\n" for line in PLAIN.splitlines()),
        "\x1b[2J\x1b[1;1H" + PLAIN,
        PLAIN.replace(" 0", " ."),
        PLAIN.replace(" 0", "\t·") + "Pulse una tecla . . .",
        "".join(f"|{line.replace(' ', '|').replace('|0', '|  ')}|\n" for line in LINES),
        "".join(f"{n}. [2,2,0,8] => [{row.replace(' ', ',')}]\n" for n, row in enumerate(LINES, 1)),
        "".join(f"{n}. [{row.replace(' ', '] [')}]\n" for n, row in enumerate(LINES, 1)),
        "".join(
            f"{n}. [2] [0] [8] [2] [{r.replace(' ', '] [')}]\n" for n, r in enumerate(LINES, 1)
        ),
        "array(" + str([list(row) for row in BOARD]) + ", dtype=int32)",
        " Columns 1 through 3:\n\n4 8 0\n2 0 0\n16 2 0\n1024 0 0\n\n Column 4:\n\n0\n0\n0\n0\n",
    ],
)
def test_a_table_is_found_however_it_is_printed(printed):
    assert answers.table(printed, 4, 4) == BOARD


@pytest.mark.parametrize(
    "printed", ["", "no", PLAIN + "0 0 0 0\n", PLAIN[8:], PLAIN.replace("8", "-8"), "1e999 " * 16]
)
def test_another_table_is_not_taken_for_it(printed):
    assert answers.table(printed, 4, 4) != BOARD


@pytest.mark.parametrize("printed", ["010\n110", ".#.\n##.", "[[False, True, False], [1, 1, 0]]"])
def test_cells_may_be_packed_drawn_or_spelled(printed):
    assert answers.table(printed, 2, 3, binary=True) == [(0, 1, 0), (1, 1, 0)]


@pytest.mark.parametrize(
    "printed",
    [
        "2 2\n2 3\n3 3",
        "Nombre del fichero: 2 2\n2 3\n3 3\nPasos: 2",
        "[(2, 2), (2, 3), (3, 3)]",
        "(2,2) -> (2,3) -> (3,3)",
        "Size: 5 7\n2 2\n2 3\n3 3",
        "Paso 1: 2 2\nPaso 2: 2 3\nPaso 3: 3 3",
        "fila 2 columna 2\nfila 2 columna 3\nfila 3 columna 3",
        "Camino 1: (2,2) (2,3) (3,3)",
        "Path from 2,2 to 3,3. Steps: 2.\n  2,2 2,3 3,3",
        "x=2, y=2\nx=2, y=3\nx=3, y=3",
        "1 1 1 1 1\n1 2 0 1 1\nans =\n\n   2   2\n   2   3\n   3   3\n",
    ],
)
def test_a_path_is_found_however_it_is_printed(printed):
    assert PATH in answers.paths(printed)


@pytest.mark.parametrize("printed", ["", "File: No path.", "-1 -1", "[](0x2)", "Start: 2 2\nNone"])
def test_saying_that_there_is_no_path_is_no_path(printed):
    assert next(answers.paths(printed)) == []


def test_a_line_that_crt_broke_inside_a_number_is_mended():
    line = "".join(f"({n},12) " for n in range(2, 20))
    broken = f"{line[:80]}\n{line[80:]}"
    paths = [path for text in answers.texts(broken) for path in answers.paths(text)]
    assert [(n, 12) for n in range(2, 20)] in paths


def test_teselas_own_output_is_an_answer(tesela):
    slide, life, maze = lab.SlideExercise(), lab.LifeExercise(), lab.MazeExercise()
    for exercise, command in (
        (slide, "2048 move case.txt left"),
        (life, "life run case.txt --size 5 --steps 1"),
        (maze, "maze solve case.txt"),
    ):
        case = next(exercise.cases(rng.stream(1)))
        Path("case.txt").write_text(exercise.text(case))
        assert exercise.verdict(case, tesela(*command.split()).out).problem is None
