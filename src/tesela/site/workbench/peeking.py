"""Code for an exercise calls nothing of ours, so what it is doing is read from its variables."""

from collections import deque
from itertools import islice, pairwise
from types import FrameType
from typing import Any, TypeGuard

from tesela.scene import Ink, Scene
from tesela.site import limits
from tesela.site.workbench import pictures
from tesela.site.workbench.recording import Recorder
from tesela.site.workbench.variables import own_variables

_ROW_AND_COL = (("row", "col"), ("fila", "col"), ("fila", "columna"), ("r", "c"), ("f", "c"))
_ALSO_IN_LOOPS = (("i", "j"), ("y", "x"))
_COLLECTIONS = (list, deque, set, dict)


def named_place(frame: FrameType) -> tuple[int, int] | None:
    """The row and the column that a frame is at, if it has variables with the usual names."""
    held = frame.f_locals
    pairs = ((held.get(row), held.get(col)) for row, col in _ROW_AND_COL + _ALSO_IN_LOOPS)
    return next(filter(_is_place, pairs), None)


def _is_place(value: Any) -> TypeGuard[tuple[int, int]]:
    return type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int


class SearchViewer:
    """Makes a step whenever a collection of places changes.

    A set or a dictionary is taken for the cells visited, a list that joins up for a path, and any
    other list for the cells that wait their turn. Places count from 1.
    """

    def __init__(self, maze: Scene, recorder: Recorder) -> None:
        self.maze, self.recorder = maze, recorder
        self.visited: set[int] = set()
        self._sizes: list[tuple[int, object]] = []
        self._places: dict[str, Any] = {}
        self._current: Any = None

    def look(self, frame: FrameType) -> None:
        held = dict(own_variables(frame))
        self._follow({**held, "": named_place(frame)})
        collections = list(filter(self._holds_places, held.values()))
        sizes = [(len(one), one[-1] if isinstance(one, list) else None) for one in collections]
        if sizes and sizes != self._sizes:
            self._sizes = sizes
            with self.recorder.off_the_clock():
                scene = self._scene(collections)
            self.recorder.step(scene, self._cells([self._current]))
        self.recorder.marks = self._cells([self._current])

    def _follow(self, held: dict[str, Any]) -> None:
        """The current cell is the place that changed last."""
        places = {name: value for name, value in held.items() if _is_place(value)}
        changed = [place for name, place in places.items() if self._places.get(name) != place]
        self._places, self._current = places, changed[-1] if changed else self._current

    def _holds_places(self, value: Any) -> bool:
        """One with every cell in it is the maze itself."""
        if not isinstance(value, _COLLECTIONS) or not 0 < len(value) < len(self.maze.board):
            return False
        return _is_place(next(iter(value)))

    def _cells(self, places: Any) -> list[int]:
        some = filter(_is_place, islice(places, limits.WORKBENCH_CELLS.most))
        return pictures.cells_at(self.maze.board, some, first=1)

    def _scene(self, collections: list[Any]) -> Scene:
        lists = [self._cells(one) for one in collections if isinstance(one, list | deque)]
        for one in collections:
            self.visited.update(self._cells(one) if isinstance(one, set | dict) else ())
        scene = pictures.inked(self.maze, list(self.visited), Ink.VISITED)
        for cells in lists:
            steps = (abs(one - other) for one, other in pairwise(cells))
            if all(step in (1, self.maze.board.cols) for step in steps):
                scene = pictures.with_route(scene, cells)
            else:
                scene = pictures.inked(scene, cells, Ink.FRONTIER)
        return scene
