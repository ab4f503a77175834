"""The slide as a textbook teaches it: one line with a stop variable, and the rest by rotation.

These work on tile values, not ranks. `engine` is faster, and the tests hold the two equal.
"""

from collections.abc import Iterable, Iterator, Sequence

from tesela.trace import Step, Trace

Grid = list[list[int]]

TURNS = {"up": 0, "left": 1, "down": 2, "right": 3}  # clockwise, to make that side the top


def slide_steps(line: list[int], stop: bool = True) -> Trace:
    """Slide a line towards its start, in place. A step is (action, place, target, stop position).

    Without the stop variable, a tile that was just made can merge again.
    """
    stop_at = 0
    for place, tile in enumerate(line):
        if tile == 0:
            continue
        yield Step("pick", place, -1, stop_at)
        target = max(place - 1, stop_at)
        while target > stop_at and line[target] == 0:
            target -= 1
        yield Step("look", place, target, stop_at)
        if line[target] not in (0, tile):
            target += 1
            yield Step("differs", place, target, stop_at)
        if target == place:
            yield Step("stay", place, target, stop_at)
            continue
        line[target] += tile
        line[place] = 0
        merged = line[target] != tile
        yield Step("merge" if merged else "move", place, target, stop_at)
        if merged and stop:
            stop_at = target + 1
            yield Step("stop", place, target, stop_at)


def slide_line(line: Iterable[int], stop: bool = True) -> list[int]:
    """The line slid left.

    >>> slide_line([2, 2, 4, 4]), slide_line([2, 2, 4, 4], stop=False)
    ([4, 8, 0, 0], [8, 4, 0, 0])
    """
    slid = list(line)
    for _step in slide_steps(slid, stop):
        pass
    return slid


def rotated(grid: Sequence[Sequence[int]]) -> Grid:
    """A quarter turn clockwise, as seen on the screen."""
    return [list(column) for column in zip(*reversed(grid), strict=True)]


def slid_up(grid: Sequence[Sequence[int]], stop: bool = True) -> Grid:
    columns = [slide_line(column, stop) for column in zip(*grid, strict=True)]
    return [list(row) for row in zip(*columns, strict=True)]


def rotation_steps(grid: Grid, direction: str, stop: bool = True) -> Iterator[tuple[str, Grid]]:
    """Any move is a slide up among four quarter turns. Each step, with the grid after it."""
    for _turn in range(TURNS[direction]):
        yield "turn", (grid := rotated(grid))
    yield "slide", (grid := slid_up(grid, stop))
    for _turn in range(-TURNS[direction] % 4):
        yield "turn back", (grid := rotated(grid))


def slide_grid(grid: Grid, direction: str, stop: bool = True) -> Grid:
    """The grid after a move.

    >>> slide_grid([[2, 2], [0, 4]], "left")
    [[4, 0], [4, 0]]
    """
    *_earlier, (_action, last) = rotation_steps(grid, direction, stop)
    return last
