"""Solving mazes, beside pyastar2d. The scenario rows read the public files in TESELA_SHARED."""

import os
from pathlib import Path

import numpy as np
import pyastar2d
from timing import SEED, TESELA, best_times, main, process, report

from tesela import Board, maze
from tesela.maze.formats.movingai import problem_rows, read_problem

SHARED = Path(os.environ.get("TESELA_SHARED") or Path(__file__).parents[2] / "shared")
PEER_QUERIES = 300  # pyastar2d answers an evenly spaced sample; all of them would take minutes


def weights_of(walls):
    return np.where(walls, np.inf, 1).astype(np.float32)


def one_path(work, walls, start, end):
    """Tesela starts from the bare array; pyastar2d is handed its weights ready made."""
    weights = weights_of(walls)
    jobs = (
        lambda: maze.shortest_path(walls, start, end),
        lambda: pyastar2d.astar_path(weights, start, end),
    )
    assert len(jobs[0]()) == len(jobs[1]())
    ours, theirs = best_times(*jobs)
    measured = f"{theirs / ours:.1f}x pyastar2d ({ours * 1000:.0f} ms against {theirs * 1000:.0f})"
    report(f"array to shortest path, 2001x2001, warm: {work}", measured)


def perfect():
    for method in ("backtracker", "kruskal"):
        walls = maze.to_array(maze.generate(Board(1000), method, seed=SEED)) == 1
        one_path(f"a perfect maze ({method})", walls, (1, 1), (1999, 1999))


def random_walls():
    random = np.random.default_rng(SEED)
    while True:  # a corner is sometimes walled in
        walls = random.random((2001, 2001)) < 0.25
        walls[:3, :3] = walls[-3:, -3:] = False
        if maze.shortest_path(walls, (0, 0), (2000, 2000)) is not None:
            return one_path("25% random walls", walls, (0, 0), (2000, 2000))


def scenarios():
    for name, diagonal in (("maze512-1-0", False), ("32room_000", True)):
        scenario(SHARED / "data" / "movingai" / f"{name}.map", diagonal)


def scenario(path, diagonal):
    """A router prepares the map, which pyastar2d does not; so single queries are timed too."""
    walls = maze.to_array(maze.load(path)) == 1
    problems = [read_problem(row) for row in problem_rows(Path(f"{path}.scen").read_text())]
    stride = len(problems) // PEER_QUERIES
    sample, weights = problems[SEED % stride :: stride], weights_of(walls)

    def routed():
        router = maze.Router(walls, diagonal=diagonal)
        for problem in problems:
            assert len(router.solve(problem.start, problem.end).path)

    def singly():
        for problem in sample:
            maze.shortest_path(walls, problem.start, problem.end, diagonal=diagonal)

    def peer():
        for problem in sample:
            pyastar2d.astar_path(weights, problem.start, problem.end, allow_diagonal=diagonal)

    command = process(TESELA, "maze", "scenarios", f"{path}.scen")
    jobs = {
        "all scenarios, whole process": (command, problems),
        "all scenarios, warm, preparing included": (routed, problems),
        "single queries, warm": (singly, sample),
    }
    theirs, *times = best_times(peer, *(job for job, _asked in jobs.values()), repeats=3)
    theirs /= len(sample)
    for (work, (_job, asked)), seconds in zip(jobs.items(), times, strict=True):
        ours = seconds / len(asked)
        each = f"{ours * 1e6:,.0f} µs a query against {theirs * 1e6:,.0f}"
        report(f"{path.stem}, {work}", f"{theirs / ours:.1f}x pyastar2d ({each})")


if __name__ == "__main__":
    main(perfect, random_walls, scenarios)
