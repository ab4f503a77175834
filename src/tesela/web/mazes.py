"""From the page's fields and tools to mazes."""

from dataclasses import replace

import numpy as np

from tesela import maze as mazes
from tesela import progress
from tesela.documents.maze import MazeRecipe
from tesela.i18n import _
from tesela.limits import Limit
from tesela.maze import Maze
from tesela.maze.generators.making import generators_for
from tesela.web import limits
from tesela.web.request import Request

USUAL_SIZE = 15, 21


def size_limit(blocks: bool) -> Limit:
    """Thin walls are drawn one by one, which takes far longer than a pixel for each block."""
    return limits.MAZE_CELLS if blocks else limits.THIN_MAZE_CELLS


def recipe_in(request: Request) -> MazeRecipe:
    blocks, blank = request.choice("walls", ("thin", "block")) == "block", request.flag("blank")
    board = request.board(size_limit(blocks), USUAL_SIZE)
    generator, able = request.choice("generator", mazes.GENERATORS), generators_for(board)
    if blocks and not blank and board.cells != "square":
        progress.note(_("Only squares are generated as blocks. Here, draw your own."))
        blank = True
    loops = request.number("loops", 0, 0, 100)
    generator = generator if generator in able else able[0]
    return MazeRecipe(board, generator, blocks, loops, request.seed(), blank)


def with_blocks(maze: Maze, cells: list[int], wall: bool) -> Maze:
    """With these cells filled or freed. A stroke passes over the entrance and the exits."""
    blocked = np.zeros(len(maze.board), bool) if maze.blocked is None else maze.blocked.copy()
    blocked[cells] = wall
    blocked[[maze.entrance, *maze.exits]] = False
    if maze.costs is None:
        return replace(maze, blocked=blocked)
    priced = (maze.costs > 0) & (maze.costs < np.inf)  # what was a wall may have had no cost
    return replace(maze, blocked=blocked, costs=np.where(priced, maze.costs, 1))


def with_walls(maze: Maze, cells: list[int], sides: list[int], wall: bool) -> Maze:
    """With these sides closed or opened, on both of the cells that share each."""
    walls, beyond = ~maze.openings, maze.board.cross(cells, sides)
    inside = beyond.cell >= 0
    both = np.append(cells, beyond.cell[inside])
    bits = (1 << np.append(sides, beyond.side[inside])).astype(np.uint8)
    if wall:
        np.bitwise_or.at(walls, both, bits)
    else:
        np.bitwise_and.at(walls, both, ~bits)
    return replace(maze, walls=walls & np.uint8(2**maze.board.tiling.side_count - 1))
