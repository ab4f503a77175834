"""Life's engine for finite boards, against NumPy, Golly and an earlier release.

A *warm* figure leaves out starting Python and loading the kernels.
"""

import multiprocessing
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from timing import SEED, TESELA, best_times, main, peak_megabytes, process, released, report

from tesela import Board, life
from tesela.geometry import SURFACES
from tesela.life.engines.compiled.packed import Packed
from tesela.life.rules import parse_rule
from tesela.life.storage.grid import Grid

LIFE = "B3/S23"
SIDES = 512, 1024, 2048, 4096, 8192

# Both releases run this. It prints the least processor time for 2**29 updates at each side.
STEPPING = """
import sys, time, timeit
import numpy as np
from tesela import Board, life

seed, *sides = map(int, sys.argv[1:])
for side in sides:
    cells = np.random.default_rng(seed).integers(0, 2, (side, side), np.uint8)
    soup = life.Pattern.of(cells, "B3/S23", Board(side, surface="torus"))
    simulation = life.Simulation(soup, 10**6, engine="packed", jobs=1)
    job = lambda: simulation.advance(2**29 // side**2)
    print(min(timeit.repeat(job, timer=time.process_time, number=1, repeat=30)))
"""


def soup(rows, cols=None):
    return np.random.default_rng(SEED).integers(0, 2, (rows, cols or rows), np.uint8)


def stepping(rule, side, steps, surface="torus", jobs=1):
    """A job that advances a soup, with everything compiled beforehand."""
    rule = parse_rule(rule)
    board = Board.near(side, side, cells=rule.cells, surface=surface)
    engine = Packed(board, rule, Grid.of(soup(board.rows, board.cols)), jobs)
    engine.advance(max(steps, 2**31 // side**2) if rule.radius == 1 else 1)
    return lambda: engine.advance(steps)


def one_thread(*jobs):
    return best_times(*jobs, repeats=25, clock=time.process_time)


def numpy_step(cells):
    padded = np.pad(cells, 1, "wrap")
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    neighbours = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] - cells
    return ((neighbours == 3) | ((neighbours == 2) & (cells == 1))).view(np.uint8)


def against_numpy():
    np.ones(31 * 2**20, np.uint8)  # once this is freed, glibc keeps NumPy's pages between steps
    rules = LIFE, "B36/S23", "B3678/S34678", "B0248/S1367", "B2/S34H", "B4/S345L"
    cells = soup(2048)
    jobs = [stepping(rule, 2048, 200) for rule in rules]
    baseline, *times = one_thread(lambda: [numpy_step(cells) for _ in range(4)], *jobs)
    report("NumPy, 2048x2048 torus", f"{4 * cells.size / baseline / 1e9:.2f} billion cells/s")
    for rule, seconds in zip(rules, times, strict=True):
        ratio = baseline / 4 / (seconds / 200)
        report(f"{rule}, 2048x2048 torus, one thread, warm", f"{ratio:.0f}x NumPy")


def against_release():
    arguments = "-c", STEPPING, SEED, *SIDES
    jobs = process(sys.executable, *arguments), released(*arguments)
    turns = [[job().stdout.split() for job in jobs] for _ in range(5)]
    for side, ours, theirs in zip(SIDES, *np.array(turns, float).min(axis=0), strict=True):
        measured = f"{theirs / ours:.2f}x the release ({2**29 / ours / 1e9:.0f} billion cells/s)"
        report(f"{LIFE}, {side}x{side} torus, one thread, warm", measured)


def surfaces():
    for rule in (LIFE, "B2/S34H", "B4/S345L"):
        jobs = [stepping(rule, 2048, 100, surface) for surface in SURFACES]
        times = dict(zip(SURFACES, one_thread(*jobs), strict=True))
        slowest = max(times, key=times.get)
        ratio = times["torus"] / times[slowest]
        report(f"{rule}, slowest surface ({slowest}), warm", f"{ratio:.2f}x the torus")


def _step_on_request(pipe):
    job = stepping(LIFE, 8192, 300)
    while pipe.recv():
        pipe.send(job())


def threads():
    context = multiprocessing.get_context("spawn")
    pipes = [context.Pipe() for _ in range(2)]
    for _ours, theirs in pipes:
        context.Process(target=_step_on_request, args=(theirs,), daemon=True).start()

    def two_processes():
        for ours, _theirs in pipes:
            ours.send(True)
        return [ours.recv() for ours, _theirs in pipes]

    jobs = [stepping(LIFE, 8192, 300, jobs=count) for count in (1, 2)]
    one, two, apart = best_times(*jobs, two_processes, repeats=7)
    for ours, _theirs in pipes:
        ours.send(False)
    gain, possible = one / two, 2 * one / apart
    measured = f"{gain / possible:.0%} ({gain:.2f}x against {possible:.2f}x)"
    report("two threads at 8192x8192, share of two processes' gain, warm", measured)


def write_rle(path, cells, rule, suffix=""):
    """A soup as RLE with its runs counted, placed so that it fills a bounded board."""
    side = len(cells)
    with path.open("w") as file:
        file.write(f"#CXRLE Pos={-side // 2},{-side // 2}\n")
        file.write(f"x = {side}, y = {side}, rule = {rule}{suffix}\n")
        words = np.array(
            [[f"{n if n > 1 else ''}{tag}" for n in range(99)] for tag in "bo"], object
        )
        for row in cells:
            starts = np.flatnonzero(np.diff(row, prepend=2))
            runs = words[row[starts], np.diff(starts, append=side)].tolist()
            file.write("\n".join("".join(runs[at : at + 32]) for at in range(0, len(runs), 32)))
            file.write("$\n")
        file.write("!\n")
    return path


def golly(path, steps, algorithm="QuickLife"):
    """In one step, which is its fastest way, and with enough memory."""
    options = "-q", "-q", "-a", algorithm, "-M", 4000, "-m", steps, "-i", max(steps, 1)
    return process("bgolly", *options, path)


def other_rules():
    """Golly's time leaves out loading, and is that of its faster mode, bounded or not."""
    rows = [
        ("B3/S23-a4ei6", "QuickLife", 100),
        ("B2-a/S12", "QuickLife", 100),
        ("345/2/4", "Generations", 6),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life", 30),
        ("R10,C0,M1,S70..130,B75..115,NN", "Larger than Life", 20),
        ("R10,C0,M1,S110..190,B115..170,NC", "Larger than Life", 10),
        ("R100,C0,M1,S9900..20200,B9900..20200,NM", "Larger than Life", 10),
    ]
    with tempfile.TemporaryDirectory() as folder:
        for rule, algorithm, steps in rows:
            modes = {"open.rle": "", "torus.rle": ":T1024,1024"}
            paths = [write_rle(Path(folder, name), soup(1024), rule, modes[name]) for name in modes]
            jobs = [golly(path, count, algorithm) for path in paths for count in (steps, 0)]
            ours, *times = best_times(stepping(rule, 1024, steps), *jobs, repeats=2)
            theirs = min(np.subtract(times[::2], times[1::2]))
            report(f"{rule}, 1024x1024 torus, one thread, warm", f"{theirs / ours:.1f}x bgolly")


def against_quicklife(side, steps):
    """QuickLife has one thread, and gets the soup on the unbounded plane, where it is faster."""
    with tempfile.TemporaryDirectory() as folder:
        torus = write_rle(Path(folder, "torus.rle"), soup(side), LIFE, f":T{side},{side}")
        command = process(TESELA, "life", "run", torus, "--steps", steps, "--jobs", 1, "--json")
        quicklife = golly(write_rle(Path(folder, "open.rle"), soup(side), LIFE), steps)
        ours, theirs = best_times(command, quicklife, repeats=3)
    work = f"whole process: {side}x{side} torus from RLE, {steps:,} generations, one thread"
    report(work, f"{theirs / ours:.2f}x QuickLife ({ours:.2f} s against {theirs:.2f} s)")


def whole_process():
    against_quicklife(4096, 1000)


def short_run():
    against_quicklife(64, 100)


def unbounded():
    with tempfile.TemporaryDirectory() as folder:
        path = write_rle(Path(folder, "open.rle"), soup(2048), LIFE)
        pattern = life.load(path)
        ours, theirs, loading = best_times(
            lambda: life.run(pattern, 1000, jobs=1), golly(path, 1000), golly(path, 0), repeats=3
        )
    measured = f"{(theirs - loading) / ours:.1f}x QuickLife"
    report("2048x2048 soup, unbounded, 1,000 generations, one thread, warm", measured)


def memory():
    command = (
        TESELA,
        "life",
        "run",
        "--size",
        16384,
        "--random",
        0.5,
        "--seed",
        SEED,
        "--steps",
        100,
    )
    process(*command)()
    report("16384x16384 random board", f"{peak_megabytes(*command):.0f} MB")


if __name__ == "__main__":
    main(
        whole_process,
        short_run,
        against_release,
        against_numpy,
        surfaces,
        threads,
        other_rules,
        unbounded,
        memory,
    )
