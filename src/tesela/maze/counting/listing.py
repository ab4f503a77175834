"""Listing paths one by one, in constant memory, never stepping where no exit can be reached.

A flood from the exits, dammed by the path itself, numbers the cells that can still reach one. The
path backs up, letting the flood in behind it, until its tip has a wet neighbour that it has not
tried. From there ever lower numbers lead to an exit, and that is the next path.
So two paths are never more than one flood apart, and the first is a shortest one.
"""

import sys
from collections.abc import Callable, Container, Iterable, Iterator
from functools import cache
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from tesela.kernels.choice import Compilation, use_compiled
from tesela.maze.model import Maze
from tesela.numbers import checked_count
from tesela.trace import Step, Trace

Path = NDArray[np.int32]

# What plain Python takes for each path: so much for each cell of the maze, and at least so much.
_SECONDS_PER_CELL, _LEAST_SECONDS = 4e-7, 6e-4
_FIRST_PATH_SECONDS_PER_CELL = 2.5e-5


def paths(maze: Maze, limit: int | None = None) -> Iterator[Path]:
    """The cells of each path from the entrance to an exit, made on demand; a shortest one first.

    >>> from tesela import Board
    >>> [path.tolist() for path in paths(Maze(Board(2), exits=(3,)))]
    [[0, 1, 3], [0, 2, 3]]
    """
    most = None if limit is None else min(checked_count(limit, "limit", 0), sys.maxsize)
    return islice(chain.from_iterable(_sources(maze)), most)


def _sources(maze: Maze) -> Iterator[Iterable[Path]]:
    """The first paths come from Python. Whoever wants more gets them from the kernel."""
    if maze.entrance in maze.exits:
        yield [np.array([maze.entrance], np.int32)]
        return
    cells = len(maze.board)
    seconds_a_path = max(cells * _SECONDS_PER_CELL, _LEAST_SECONDS)
    seconds = cells * _FIRST_PATH_SECONDS_PER_CELL
    plain_paths = found_paths(every_path(maze))
    given = 0
    while not use_compiled(seconds + given * seconds_a_path, Compilation("maze paths", 2)):
        path = next(plain_paths, None)
        if path is None:
            return
        yield [path]
        given += 1
    from tesela.maze.counting.compiled.listing import path_batches

    yield islice(chain.from_iterable(path_batches(maze)), given, None)


def found_paths(steps: Trace) -> Iterator[Path]:
    path = []
    for step in steps:
        if step.action == "advance":
            path.append(step.cell)
        elif step.action == "retreat":
            path.pop()
        else:
            yield np.array(path, np.int32)


def every_path(maze: Maze) -> Trace:
    """The steps of a path that takes each of its shapes in turn."""
    beyond, exits = cache(maze.beyond), set(maze.exits)
    path: dict[int, set[int]] = {maze.entrance: set()}  # each cell, and where it has been left for
    wet = _flood(maze.exits, {}, beyond, path)
    yield Step("advance", maze.entrance)
    while path:
        tip = next(reversed(path))
        options = [cell for cell in beyond(tip) if cell in wet and cell not in path[tip]]
        if tip in exits:
            yield Step("found", tip)
            path.popitem()
            yield Step("retreat", tip)
            wet = _flood(maze.exits, {}, beyond, path)
        elif options:
            cell = min(options, key=wet.__getitem__)
            path[tip].add(cell)
            path[cell] = set()
            yield Step("advance", cell, tip)
        else:
            path.popitem()
            yield Step("retreat", tip)
            if any(cell in wet for cell in beyond(tip)):
                _flood([tip], wet, beyond, path)


def _flood(
    springs: Iterable[int],
    wet: dict[int, int],
    beyond: Callable[[int], list[int]],
    dam: Container[int],
) -> dict[int, int]:
    """Number the dry cells that the springs reach, nearest first."""
    queue = list(springs)
    for cell in queue:
        wet[cell] = len(wet)
    for cell in queue:
        for other in beyond(cell):
            if other not in wet and other not in dam:
                wet[other] = len(wet)
                queue.append(other)
    return wet
