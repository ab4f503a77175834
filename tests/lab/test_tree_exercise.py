"""The tree practical's verdicts, on output made from the library's own trees."""

from itertools import islice, permutations

import numpy as np
import pytest

from tesela import lab, maze, rng
from tesela.lab.exercises.exercise import Answer
from tesela.lab.exercises.tree_readings import COMPASS, Growth, grown

EXERCISE = lab.TreeExercise()
ORDERS = ["".join(order) for order in permutations("NESW")]


def cases(seed, count=20):
    return list(islice(EXERCISE.cases(rng.stream(seed)), count))


def tree_of(case, order="NESW", through=False):
    return maze.build_tree(np.array(case.cells), order, through_exits=through)


def paths_of(tree):
    return [[tuple(place) for place in (path + 1).tolist()] for path in tree.paths()]


def marks_of(node, unmarks=True):
    row, col = np.add(node.place, 1)
    below = "".join(marks_of(child, unmarks) for child in node.children if child)
    return f"Dibu_Lab Marcar {col} {row}\n{below}" + f"Dibu_Lab Desmarcar {col} {row}\n" * unmarks


def drawn(case, path):
    rows = [["##" if cell == 1 else "  " for cell in row] for row in case.cells]
    for row, col in path[1:-1]:
        rows[row - 1][col - 1] = "* "
    return "".join("".join(row) + "\n" for row in rows)


def wrapped(text):
    lines = (line[at : at + 80] for line in text.split("\n") for at in range(0, len(line), 80))
    return "\n".join(lines)


def judged(runs):
    """As the checker does: each run alone, and then all under the reading that suits them best."""
    alone = [Answer(case, EXERCISE.verdict(case, *said), *said) for case, *said in runs]
    settled = zip(EXERCISE.settled(alone), runs, strict=True)
    return [Answer(case, EXERCISE.verdict(case, *said), *said) for case, (_, *said) in settled]


def pairs(path, form):
    return "".join(form.format(r=r, c=c, n=n) for n, (r, c) in enumerate(path, 1))


NOTATIONS = {
    "numbered": lambda case, n, path: f"Camino {n}: " + pairs(path, "({r},{c}) ") + "\n",
    "x and y": lambda case, n, path: "Salida\n" + pairs(path, "x={c} y={r}\n"),
    "steps": lambda case, n, path: pairs(path, "paso {n}: fila {r}, columna {c}\n"),
    "length": lambda case, n, path: f"{n}) " + pairs(path, "{r}-{c} > ") + f"{len(path)} pasos\n",
    "wrapped": lambda case, n, path: wrapped(f"Ruta {n}:" + pairs(path, " -> [{c}, {r}]")) + "\n",
    "drawn": lambda case, n, path: f"Camino {n}\n" + drawn(case, path),
}


def printed(case, paths, notation="numbered"):
    return "".join(NOTATIONS[notation](case, n, path) for n, path in enumerate(paths, 1))


def test_the_checkers_trees_are_the_librarys():
    for case, order in zip(cases(1, 24), ORDERS, strict=True):
        steps = tuple(COMPASS["NESW".index(side)] for side in order)
        for exits in ("leaves", "through"):
            ours = grown(case.cells, Growth(steps, exits))
            assert list(map(list, ours.paths)) == paths_of(tree_of(case, order, exits != "leaves"))


def test_mazes_have_several_exits_loops_and_dead_ends_inside_a_solid_wall():
    loops = 0
    for case in cases(2):
        cells, tree = np.array(case.cells), tree_of(case)
        assert (cells[[0, -1]] == 1).all() and (cells[:, [0, -1]] == 1).all()
        assert cells[1, 1] == 2 and len(tree.exits) > 1 and tree.leaves > len(tree.exits)
        loops += paths_of(tree) != paths_of(tree_of(case, "WSEN"))
    assert loops > 5


@pytest.mark.parametrize("notation", [*NOTATIONS, "marks"])
@pytest.mark.parametrize("seed", range(2))
def test_any_order_passes_in_any_notation(notation, seed):
    order = ORDERS[(7 * seed + len(notation)) % 24]
    trees = [(case, tree_of(case, order, through=seed % 2)) for case in cases(seed)]
    if notation == "marks":
        answers = judged([(case, "", marks_of(tree.root)) for case, tree in trees])
    else:
        answers = judged(
            [(case, printed(case, paths_of(tree), notation), "") for case, tree in trees]
        )
    assert [answer.verdict.problem for answer in answers] == [None] * len(trees)
    assert EXERCISE.doubt(answers) is None


def test_the_order_may_not_change_from_maze_to_maze():
    trees = [
        (case, tree_of(case, order))
        for case, order in zip(cases(3), ORDERS[::-1] * 2, strict=False)
    ]
    answers = judged([(case, printed(case, paths_of(tree)), "") for case, tree in trees])
    assert any(answer.verdict.problem for answer in answers)


def shortest_paths(case):
    exits = np.argwhere(np.array(case.cells) == 3)
    open_maze = np.where(np.array(case.cells) == 3, 0, case.cells)
    for row, col in exits:
        one = open_maze.copy()
        one[row, col] = 3
        yield [tuple(place) for place in (maze.solve(one).path + 1).tolist()]


def every_path(case):
    return sorted({tuple(path) for order in ORDERS for path in paths_of(tree_of(case, order))})


def from_zero(case):
    return [[(row - 1, col - 1) for row, col in path] for path in paths_of(tree_of(case))]


def preorder(case):
    return [[tuple(np.add(node.place, 1)) for node in tree_of(case)]]


@pytest.mark.parametrize(
    ("mistake", "paths"),
    [
        ("only-the-first-exit", lambda case: paths_of(tree_of(case))[:1]),
        ("breadth-first", shortest_paths),
        ("unvisiting-cells", every_path),
        ("counting-from-zero", from_zero),
        ("keeping-dead-ends", preorder),
    ],
)
def test_a_printed_mistake_is_named(mistake, paths):
    answers = judged([(case, printed(case, paths(case)), "") for case in cases(4)])
    assert EXERCISE.diagnosis(answers).mistake.name == mistake
    assert EXERCISE.doubt(answers) is None


def test_what_cannot_be_read_as_paths_needs_a_look():
    backwards = [(case, [path[::-1] for path in paths_of(tree_of(case))]) for case in cases(5)]
    answers = judged([(case, printed(case, paths), "") for case, paths in backwards])
    assert "no path from 2,2" in EXERCISE.doubt(answers)


def test_right_marks_do_not_excuse_printing_only_the_first_path():
    trees = [(case, tree_of(case)) for case in cases(6)]
    runs = [(case, printed(case, paths_of(tree)[:1]), marks_of(tree.root)) for case, tree in trees]
    assert "prints other paths" in EXERCISE.doubt(judged(runs))


def doubt_of(summary, miscount=0):
    """Of right marks and these last words, in which {} is the number of paths."""
    trees = [(case, tree_of(case)) for case in cases(7, 6)]
    runs = [
        (case, summary.format(len(tree.exits) + miscount), marks_of(tree.root))
        for case, tree in trees
    ]
    return EXERCISE.doubt(judged(runs))


@pytest.mark.parametrize(
    "summary",
    [
        "Caminos encontrados: {}\nPulsa una tecla",
        "Se han encontrado {} camino(s).",
        "TOTAL DE SALIDAS = {}",
        "Salidas encontradas: 1\nSalidas encontradas: {}. Pulsa una tecla",
        "Found {} paths",
        "Explored 11 nodes and found {} ways out.",
        "El número de caminos que llevan a la salida es {}",
        "Caminos probados: 40\nCaminos válidos: {}\nCaminos fallidos: 38",
    ],
)
def test_right_marks_with_a_wrong_count_need_a_look(summary):
    assert doubt_of(summary) is None
    assert "it shows the right paths" in doubt_of(summary, miscount=5)


@pytest.mark.parametrize(
    "summary",
    [
        "No hay salida",
        "El laberinto no tiene solución",
        "No se ha podido encontrar la salida",
        "This maze cannot be solved",
        "No path",
    ],
)
def test_right_marks_with_a_denial_need_a_look(summary):
    assert summary in doubt_of(summary)


@pytest.mark.parametrize(
    "summary",
    [
        "No hay más caminos",
        "Por aquí no hay salida",
        "Caminos sin salida: 40",
        "Longitud media de los caminos: 40",
        "Salidas inaccesibles: 0",
        "No hay camino\nNo hay camino\nSALIDA",
        "No exit found in this branch",
        "Press 0 to exit",
        "Nodos: 40",
        "Camino 40",
    ],
)
def test_words_about_something_else_are_no_claim(summary):
    assert doubt_of(summary) is None
