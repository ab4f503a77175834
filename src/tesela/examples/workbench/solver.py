"""A solver for any maze, on any surface.

Try it with: tesela maze solve labe.dat --method solver.py:solve --watch
"""


def solve(maze):
    """Return the cells from maze.start to an exit, or None."""
    path = [maze.start]
    seen = {maze.start}
    while not maze.is_exit(path[-1]):
        cell = path[-1]
        maze.mark(cell)
        ways = [way for way in maze.neighbours(cell) if way not in seen]
        if not ways:
            # A dead end. Can you turn back, and not give up?
            return None
        seen.add(ways[0])
        path.append(ways[0])
    return path
