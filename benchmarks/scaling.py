"""Time and memory of each reader and engine, at a usual size and at ten times the work."""

import tempfile
import time
import tracemalloc
import warnings
from functools import partial
from pathlib import Path

from timing import best_times, main, report

from tesela import Board, game2048, life, maze
from tesela.errors import TeselaWarning

SIDES = 300, 949  # ten times the cells


def measured(job):
    """Seconds, and megabytes at the peak. Arrays count; Numba's own small allocations do not."""
    job()
    (seconds,) = best_times(job, repeats=2, clock=time.process_time)
    tracemalloc.start()
    job()
    megabytes = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    return seconds, megabytes


def compare(work, job_of, sizes=SIDES):
    (seconds, held), (longer, more) = (measured(job_of(size)) for size in sizes)
    figures = f"{seconds * 1000:,.0f} ms, then {longer / seconds:.1f}x; "
    report(work, figures + f"{held:.1f} MB, then {more / held:.1f}x", "about 10x")


def soup(side, **options):
    return life.soup(Board(side, surface="torus"), seed=1, **options)


def labyrinth(side):
    return maze.generate(Board(side), "kruskal", seed=1, braid=0.1)


def readers():
    for format in ("rle", "cells", "lif", "mc", "txt"):
        compare(
            f"read Life, `{format}`",
            lambda side, format=format: partial(life.parse, life.to_text(soup(side), format)),
        )
    for format in ("dat", "block", "thin", "map", "bitmap", "json"):
        compare(
            f"read a maze, `{format}`",
            lambda side, format=format: partial(maze.parse, maze.to_bytes(labyrinth(side), format)),
        )

    def saved(moves):
        game = game2048.Game(Board(6), seed=1)
        list(game2048.play_on(game, "greedy", moves))
        return partial(game2048.parse, game2048.to_text(game))

    compare("read a 2048 game", saved, (200, 2000))
    with tempfile.TemporaryDirectory() as folder:

        def stored(shapes):
            network = game2048.Network(shapes=[range(5)] * shapes)
            network.weights[::3] = 1
            game2048.save(network, path := Path(folder, f"{shapes}.weights"))
            return partial(game2048.load_network, path)

        compare("read weights", stored, (2, 20))


def engines():
    for engine, steps in ("plain", 5), ("packed", 5000):
        compare(
            f"Life, `{engine}`",
            lambda side, e=engine, n=steps: partial(life.run, soup(side), n, engine=e, jobs=1),
        )
    hashed = partial(life.run, steps=200, engine="hashlife")
    compare("Life, `hashlife`", lambda side: partial(hashed, soup(side).placed(None)))
    compare("generate a maze", lambda side: partial(labyrinth, side))
    for method in ("bfs", "dijkstra", "tree"):
        compare(
            f"solve a maze, `{method}`",
            lambda side, method=method: partial(maze.solve, labyrinth(side), method=method),
        )
    compare(
        "count the paths of an open 6xN",
        lambda cols: partial(maze.count_paths, maze.Maze(Board(6, cols), exits=(6 * cols - 1,))),
        (100, 1000),
    )
    compare(
        "play 2048",
        lambda games: partial(game2048.play_games, "random", games, seed=1, jobs=1),
        (2000, 20_000),
    )


if __name__ == "__main__":
    warnings.simplefilter("ignore", TeselaWarning)  # notes on what a format cannot hold
    main(readers, engines)
