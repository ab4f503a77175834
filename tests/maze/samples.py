"""Random mazes on every board, and a plain reference to judge their solutions by."""

import numpy as np
from hypothesis import strategies as st

from tesela import Board
from tesela.geometry import Map
from tesela.maze import Maze
from tests.support import boards

ODD_BOARDS = [
    *(
        Board(4, cells=cells, shape=shape)
        for cells in ("hex", "triangle")
        for shape in ("rhombus", "hexagon", "triangle")
    ),
    Board(6, cells="hex", shape="rhombus", surface="torus"),
    Board(2, 19, surface="torus", maps=[Map(dx=19), Map(dx=5, dy=2)]),
]
any_board = boards() | st.sampled_from(ODD_BOARDS)

ROOM = [[1, 1, 1, 1, 1], [1, 2, 0, 0, 1], [1, 0, 0, 0, 1], [1, 3, 0, 0, 1], [1, 1, 1, 1, 1]]
CORRIDOR = [[1] * 7, [1, 2, 0, 3, 0, 3, 1], [1] * 7]


def random_maze(board, seed, costs=None):
    random, cells = np.random.default_rng(seed), len(board)
    ends = random.integers(0, cells, random.integers(2, 4))
    blocked = random.random(cells) < random.choice([0, 0.15, 0.3])
    blocked[ends] = False
    walls = np.bitwise_and.reduce(random.integers(0, 64, (3, cells))) if seed % 2 else None
    priced = seed % 3 == 0 if costs is None else costs
    tolls = random.choice([0.5, 1, 3, 7], cells) if priced else None
    return Maze(board, blocked, walls, ends[0], tuple(ends[1:]), tolls)


def mazes(costs=None):
    return st.builds(random_maze, any_board, st.integers(0, 10**6), st.just(costs))


def reference_moves(maze, diagonal):
    """The length of each move, from the board's own tables and its folding rule."""
    board, lengths = maze.board, {}

    def is_open(x, y, to_x, to_y):
        fold = board.fold(x, y)
        if fold.cell < 0:
            return False
        home = fold.maps[fold.via]
        side = board.tiling.side_towards(*map(np.array, (*home(x, y), *home(to_x, to_y))))
        return maze.openings[fold.cell] >> side & 1

    for cell in range(len(board)) if diagonal else ():
        x, y = map(int, board.position(cell))
        for dx, dy in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            ring = [(x, y), (x + dx, y), (x + dx, y + dy), (x, y + dy)]
            if all(is_open(*ring[index - 1], *ring[index]) for index in range(4)):
                lengths[cell, int(board.fold(x + dx, y + dy).cell)] = 2**0.5
    for (cell, side), other in np.ndenumerate(board.sides):
        if maze.openings[cell] >> side & 1:
            lengths[cell, other] = 1
    return lengths


def reference_costs(maze, moves):
    """Bellman and Ford's method."""
    costs, before = np.full(len(maze.board), np.inf), None
    costs[maze.entrance] = 0
    while not np.array_equal(costs, before):
        before = costs.copy()
        for (cell, other), length in moves.items():
            toll = 1 if maze.costs is None else maze.costs[other]
            costs[other] = min(costs[other], costs[cell] + length * toll)
    return costs
