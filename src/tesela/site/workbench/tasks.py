"""What the workbench offers to write."""

from typing import NamedTuple

from tesela import i18n
from tesela.i18n import N_, _
from tesela.lab import limits, starters
from tesela.render import wire


class Task(NamedTuple):
    title: str
    game: str
    starter: str  # among the example files
    setup: wire.Data  # its usual board, as a link of its game gives it
    fields: tuple[str, ...]  # those that the student may change
    advice: str
    is_exercise: bool = True  # of the same name, for `tesela check`

    @property
    def file_name(self) -> str:
        return self.starter.rpartition("/")[2]


_GLIDER = {"pattern": "glider", "rows": 16, "cols": 16, "surface": "plane"}
_BLOCKS = {"walls": "block", "rows": 11, "cols": 15, "loops": 20, "seed": 1}

TASKS = {
    "solver": Task(
        N_("Write a solver"),
        "maze",
        "workbench/solver.py",
        {"rows": 12, "cols": 16, "surface": "klein", "seed": 3},
        ("board", "seed"),
        N_(
            "The maze has start, exits, is_exit(cell), neighbours(cell), mark(cell) and "
            "unmark(cell). A cell is a (row, col) pair, from 0."
        ),
        is_exercise=False,
    ),
    "rule": Task(
        N_("Write a rule"),
        "life",
        "workbench/rule.py",
        {"pattern": "soup", "rows": 32, "cols": 32, "surface": "torus", "seed": 1},
        ("pattern", "board", "seed"),
        N_("The neighbours come clockwise: 8 on squares and 6 on hexagons. Triangles have 12."),
        is_exercise=False,
    ),
    "player": Task(
        N_("Write a player"),
        "2048",
        "workbench/player.py",
        {"seed": 1},
        ("board", "seed"),
        N_("A position has rows, largest, legal_moves and move(direction)."),
        is_exercise=False,
    ),
    "life": Task(
        N_("Life: the next generation"),
        "life",
        "starters/life.py",
        _GLIDER,
        ("pattern", "rule", "board", "seed"),
        N_("Run has your code make each generation from its last. Wrong cells get a frame."),
    ),
    "insert-figure": Task(
        N_("Life: insert a figure"),
        "life",
        "starters/insert_figure.py",
        _GLIDER,
        ("pattern",),
        N_("Run has your code put the pattern in several places. Wrong cells get a frame."),
    ),
    "maze": Task(
        N_("Maze: find a path"),
        "maze",
        "starters/maze.py",
        _BLOCKS,
        ("seed",),
        N_("Run draws the (row, col) pairs in your variables, and then the path that you print."),
    ),
    "tree": Task(
        N_("Maze: the tree and its paths"),
        "maze",
        "workbench/tree.py",
        {"text": (starters.EXAMPLES / "starters" / "walled.dat").read_text("utf-8"), "seed": 1},
        (),
        N_("Run draws the (row, col) pairs in your variables, and then the paths that you print."),
    ),
    "slide": Task(
        N_("2048: slide to the left"),
        "2048",
        "starters/slide.py",
        {"seed": 1},
        ("seed",),
        N_("Run plays a game with your slide, turning the board for the other moves."),
    ),
    "moves": Task(
        N_("2048: all four moves"),
        "2048",
        "starters/moves.py",
        {"seed": 1},
        ("seed",),
        N_("Run plays a game with your four moves. Wrong tiles get a frame."),
    ),
}


def for_the_page() -> wire.Data:
    """Written with the site, so that the editor is there before Python is."""
    described = {}
    for language in i18n.LANGUAGES:
        with i18n.speaking(language):
            described[language] = {name: _described(task) for name, task in TASKS.items()}
    return {"tasks": described, "largestCode": limits.SOURCE_BYTES.most}


def _described(task: Task) -> wire.Data:
    words = {"title": _(task.title), "advice": _(task.advice), "code": starters.text(task.starter)}
    board = {"game": task.game, "setup": task.setup, "fields": task.fields}
    return {**words, **board, "file": task.file_name, "isExercise": task.is_exercise}
