"""What students type into the workbench."""

from tesela.lab import starters
from tesela.site.workbench.tasks import TASKS

BACKTRACKER = """\
def solve(maze):
    path, seen = [maze.start], {maze.start}
    maze.mark(maze.start)
    while path and not maze.is_exit(path[-1]):
        ways = [way for way in maze.neighbours(path[-1]) if way not in seen]
        if ways:
            seen.add(ways[0])
            path.append(ways[0])
            maze.mark(ways[0])
        else:
            maze.unmark(path.pop())
    return path
"""
DOUBLE_MERGE = """\
def slide_left(row):
    result = []
    for tile in row:
        if tile and result and result[-1] == tile:
            result[-1] *= 2
        elif tile:
            result.append(tile)
    return result + [0] * (4 - len(result))
"""
STUBBORN_LOOP = """\
def solve(maze):
    turns = 0
    while True:
        try:
            while True:
                turns += 1
        except:
            pass
"""
_GROW = """\
    if maze[place] != WALL and place not in visited:
        visited.add(place)
        node, (row, col) = Node(place), place
        for beyond in (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1):
            node.children.append(grow(maze, beyond, visited))
"""
_WALK = """\
    if node:
        if maze[node.place] == EXIT:
            print([*path, node.place])
        for child in node.children:
            walk(maze, child, [*path, node.place])
"""


def starter(task):
    return starters.text(TASKS[task].starter, "en")


def filled_in(task, *parts):
    """The starter, with these lines where it asks for the student's code."""
    code = starter(task)
    for part in parts:
        code = code.replace("    # Your code starts here.\n", part, 1)
    return code


def solution(task):
    if task == "tree":
        return filled_in(task, _GROW, _WALK)
    return starters.text(f"starters/solutions/{TASKS[task].file_name}", "en")
