"""Our own format: JSON that holds any maze on any board. See docs/reference/maze-files.md."""

import json
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tesela import files
from tesela.errors import FileError, quoted
from tesela.geometry import Board
from tesela.i18n import _
from tesela.maze import limits
from tesela.maze.arrays import Draft
from tesela.maze.model import Maze

FORMAT, VERSION = "tesela-maze", 1


def write(maze: Maze) -> str:
    saved = {
        "format": FORMAT,
        "version": VERSION,
        "board": maze.board.to_json(),
        "entrance": (maze.places(maze.entrance) + 1).tolist(),
        "exits": (maze.places(maze.exits) + 1).tolist(),
    }
    lines = [f" {json.dumps(key)}: {json.dumps(value)}" for key, value in saved.items()]
    spellings: dict[str, Callable[[NDArray[Any]], object]] = {
        "blocked": lambda row: (row.view(np.uint8) + ord("0")).tobytes().decode(),
        "walls": lambda row: row.tobytes().hex(),
        "costs": lambda row: np.where(np.isfinite(row), row, 0).tolist(),  # walls may cost anything
    }
    for key, spell in spellings.items():
        if (values := getattr(maze, key)) is not None:
            rows = np.split(values, maze.board.outline.firsts[1:])
            listed = ",\n".join(f"  {json.dumps(spell(row))}" for row in rows)
            lines.append(f' "{key}": [\n{listed}\n ]')
    return "{\n" + ",\n".join(lines) + "\n}\n"


def read(text: str) -> Draft:
    damaged = _("this is not a saved maze, or it is damaged; choose another file.")
    with files.saved_json(text, FORMAT, VERSION, damaged) as saved:
        return _draft(saved)


def _draft(saved: Any) -> Draft:
    board = Board.from_json(saved["board"])
    limits.CELLS.check(len(board))
    blocked = _per_cell(saved, "blocked", board, _bits)
    walls = _per_cell(saved, "walls", board, lambda row: np.frombuffer(bytes.fromhex(row), "u1"))
    costs = _per_cell(saved, "costs", board, lambda row: np.array(row, float))
    entrance, *exits = ((row - 1, col - 1) for row, col in [saved["entrance"], *saved["exits"]])
    return Draft(board, blocked, walls, entrance, exits, costs)


def _bits(row: str) -> NDArray[np.bool_]:
    if str.strip(row, "01"):
        raise ValueError
    return np.frombuffer(row.encode(), np.uint8) == ord("1")


def _per_cell(saved: Any, key: str, board: Board, decode: Callable[[Any], NDArray[Any]]) -> Any:
    if saved.get(key) is None:
        return None
    rows = [decode(row) for row in saved[key]]
    if [row.shape for row in rows] != [(length,) for length in board.outline.lengths.tolist()]:
        message = _("the rows of {key} do not match the board; give a value for each cell.")
        raise FileError(message.format(key=quoted(key)))
    return np.concatenate(rows)
