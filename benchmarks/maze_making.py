"""Making mazes, and listing and counting paths, beside SciPy, rustworkx and graphillion."""

import json
import sys
from collections import deque

import numpy as np
from timing import SEED, best_times, main, peak_megabytes, process, report

from tesela import Board, maze

COUNT_WITH_GRAPHILLION = """
from graphillion import GraphSet
n = 13
edges = [(a, b) for a in range(n * n) for b in (a + 1, a + n) if b < n * n and (b > a + 1 or b % n)]
GraphSet.set_universe(edges, traversal="as-is")
count = GraphSet.paths(0, n * n - 1).len()
"""
COUNT_WITH_TESELA = """
from tesela import Board, maze
count = maze.count_paths(maze.Maze(Board(13), exits=(168,)))
"""
CHECKED_COUNT = "assert count == 64528039343270018963357185158482118"


def generating():
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import minimum_spanning_tree

    cells = np.arange(1000**2).reshape(1000, 1000)
    ends = np.append(cells[:, :-1], cells[:-1]), np.append(cells[:, 1:], cells[1:])
    weights = 1 + np.random.default_rng(SEED).random(len(ends[0]))
    grid = coo_array((weights, ends), shape=(cells.size, cells.size)).tocsr()
    scipy, backtracker, kruskal = best_times(
        lambda: minimum_spanning_tree(grid),
        lambda: maze.generate(Board(1000), "backtracker", seed=SEED),
        lambda: maze.generate(Board(1000), "kruskal", seed=SEED),
    )
    for name, ours in (("backtracker", backtracker), ("Kruskal", kruskal)):
        measured = f"{scipy / ours:.1f}x SciPy's spanning tree ({ours * 1000:.0f} ms)"
        report(f"generate 1000x1000, warm: {name}", measured)


def listing():
    import rustworkx

    grid, room = rustworkx.generators.grid_graph(6, 6), maze.Maze(Board(6), exits=(35,))
    theirs, ours = best_times(
        lambda: rustworkx.all_simple_paths(grid, 0, 35),
        lambda: deque(maze.paths(room), maxlen=0),
        repeats=3,
    )
    script = (
        "from tesela import Board, maze;"
        "assert sum(1 for path in maze.paths(maze.Maze(Board(6), exits=(35,)))) == 1_262_816"
    )
    megabytes = peak_megabytes(sys.executable, "-c", script)
    measured = f"{theirs / ours:.1f}x rustworkx ({ours:.2f} s), {megabytes:.0f} MB"
    report("list the 1,262,816 paths of an open 6x6, warm", measured)


def counting():
    """Each has one thread."""
    python = "env", "OMP_NUM_THREADS=1", sys.executable, "-c"
    scripts = COUNT_WITH_GRAPHILLION, COUNT_WITH_TESELA
    commands = [(*python, script + CHECKED_COUNT) for script in scripts]
    theirs, ours = best_times(*(process(*command) for command in commands), repeats=3)
    their_peak, our_peak = (peak_megabytes(*command) for command in commands)
    measured = (
        f"{theirs / ours:.1f}x graphillion ({ours:.2f} s), "
        f"{our_peak / their_peak:.2f} of its memory ({our_peak:.0f} MB)"
    )
    report("count the paths of an open 13x13, whole process", measured)


def huge():
    script = f"""
import resource, time
from tesela import Board, maze
job = lambda side: maze.solve(maze.generate(Board(side), seed={SEED}))
def per_cell(side):
    began = time.perf_counter()
    assert job(side).found
    return (time.perf_counter() - began) / side**2 * 1e9
small, large = min(per_cell(1001) for _ in range(5)), per_cell(10001)
print([small, large, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024])
"""
    small, large, megabytes = _printed(script)
    measured = f"{megabytes:,.0f} MB; {large:.0f} ns a cell, against {small:.0f} at 1001x1001"
    report("10001x10001 maze generated and solved", measured)


def _printed(script):
    """What a script prints. A process starts with its parent's peak, so a small one launches it."""
    launch = "import subprocess, sys; subprocess.run(sys.argv[1:], check=True)"
    return json.loads(process(sys.executable, "-c", launch, sys.executable, "-c", script)().stdout)


if __name__ == "__main__":
    main(generating, listing, counting, huge)
