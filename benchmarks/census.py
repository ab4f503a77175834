"""The census against lifelib and a NumPy loop, its memory, and the time that `identify` takes."""

import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from timing import SEED, TESELA, best_times, main, peak_megabytes, process, report

from tesela import life

SOUPS, LOOPED_SOUPS, BOARD = 100_000, 60, 128
PREFIX = f"{SEED}_"


def census(soups, *options):
    return TESELA, "life", "census", "--soups", soups, "--prefix", PREFIX, "--jobs", 1, *options


def squares():
    headers = Path(find_spec("lifelib").origin).parent
    if not (headers / "avxlife/lifelogic/iterators_b3s23.h").exists():
        import lifelib

        lifelib.load_rules("b3s23")  # which writes that header
    with tempfile.TemporaryDirectory() as folder:
        source, rival = Path(__file__).with_name("lifelib_census.cpp"), Path(folder, "rival")
        build = ["g++", "-O3", "-march=native", "-std=c++11", "-w", f"-I{headers}"]
        subprocess.run([*build, source, "-o", rival], check=True)
        process(*census(20))()  # compiles
        jobs = process(*census(SOUPS)), process(rival, PREFIX, SOUPS)
        ours, theirs = best_times(*jobs, repeats=2)
    measured = (
        f"{theirs / ours:.2f}x lifelib ({SOUPS / ours:,.0f} and {SOUPS / theirs:,.0f} a second)"
    )
    report(f"{SOUPS:,} soups of B3/S23, one core, whole process", measured)


def numpy_loop(rule):
    """Soups on a padded board of bytes, each until a state comes back. It separates nothing."""
    random, padded = np.random.default_rng(SEED), np.zeros((BOARD + 4, BOARD + 4), np.uint8)
    dx, dy = np.moveaxis(rule.offsets, -1, 0)
    dx = (dx + dy) // 2 if rule.cells == "hex" else dx
    points_down = np.indices((BOARD, BOARD)).sum(axis=0) % 2 == 1
    table = rule.lives.astype(np.uint8).ravel()

    def count(kind):
        around = zip(dy[kind] + 2, dx[kind] + 2, strict=True)
        return sum(padded[row : row + BOARD, col : col + BOARD] for row, col in around)

    for _soup in range(LOOPED_SOUPS):
        cells, seen = np.pad(random.integers(0, 2, (16, 16), np.uint8), BOARD // 2 - 8), set()
        while (state := hash(cells.tobytes())) not in seen and len(seen) < 2000:
            seen.add(state)
            padded[2:-2, 2:-2] = cells
            counts = np.where(points_down, count(1), count(0)) if len(dx) == 2 else count(0)
            cells = table.take(counts + cells * np.uint8(rule.top_score + 1))


def other_cells():
    for name, soups in (("B2/S34H", 100_000), ("B45/S34L", 30_000), ("B4/S345L", 1000)):
        rule = life.parse_rule(name)
        life.census(soups=20, rule=rule)  # start-up aside
        prefixes = iter(
            [f"a{SEED}_", f"b{SEED}_"]
        )  # new soups each time, since clusters are remembered

        def ours(rule=rule, soups=soups, prefixes=prefixes):
            life.census(soups=soups, rule=rule, prefix=next(prefixes), steps=2000)

        fast, slow = best_times(ours, lambda rule=rule: numpy_loop(rule), repeats=2)
        ratio = soups / fast / (LOOPED_SOUPS / slow)
        report(
            f"Soups of {name}, warm", f"{ratio:.0f}x a NumPy loop ({soups / fast:,.0f} a second)"
        )


def memory(sizes=(20_000, 200_000)):
    small, large = (peak_megabytes(*census(soups)) for soups in sizes)
    work = "Peak memory at {:,} soups; at {:,}".format(*sizes)
    report(work, f"{small:.0f} MB; {large:.0f} MB")


def million():
    memory((100_000, 1_000_000))


def identify():
    names = "gosper-gun", "acorn"
    jobs = [process(TESELA, "life", "identify", name) for name in names]
    for name, seconds in zip(names, best_times(*jobs), strict=True):
        report(f"Identifying {name}, whole process", f"{seconds:.2f} s")


if __name__ == "__main__":
    if not sys.argv[1:]:  # a million soups take minutes, so they are only run by name
        sys.argv += ["squares", "other_cells", "memory", "identify"]
    main(squares, other_cells, memory, million, identify)
