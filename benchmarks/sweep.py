"""The sweep of all 262,144 rules against a NumPy loop, and on Dask against local processes."""

import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from timing import SEED, TESELA, best_times, main, peak_megabytes, process, report

from tesela.kernels import cores

RULES, SAMPLE = 2**18, 200


def numpy_loop():
    """As one would write it with care: bytes, separable sums, and the rule as a table."""
    random = np.random.default_rng(SEED)
    soup, padded = random.integers(0, 2, (64, 64), np.uint8), np.zeros((66, 66), np.uint8)
    for table in random.integers(0, 2, (SAMPLE, 18), np.uint8):
        cells = soup
        for _generation in range(256):
            padded[1:-1, 1:-1], padded[0, 1:-1], padded[-1, 1:-1] = cells, cells[-1], cells[0]
            padded[:, 0], padded[:, -1] = padded[:, -2], padded[:, 1]
            across = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
            cells = table.take(across[:-2] + across[1:-1] + across[2:] + 8 * cells)


def sweep_command(path, *options):
    path.unlink(missing_ok=True)
    return TESELA, "sweep", "rules", "--seed", SEED, "--out", path, *options


def rules():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rules.csv")
        megabytes = peak_megabytes(*sweep_command(path))
        ours, loop = best_times(lambda: process(*sweep_command(path))(), numpy_loop, repeats=2)
    ratio = RULES / ours / (SAMPLE / loop)
    work = "All rules, 64x64 torus, 256 generations, whole process"
    report(work, f"{ratio:.0f}x a NumPy loop ({ours:.1f} s)")
    report("The same, largest process", f"{megabytes:.0f} MB")


def dask():
    from distributed import Client

    private = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        path, found = Path(folder, "rules.csv"), str(Path(folder, "scheduler.json"))
        # Time a short sweep, to choose the generations that make the real one last a minute.
        (short,) = best_times(process(*sweep_command(path, "--steps", 500)), repeats=1)
        steps = "--steps", round(500 * 110 / short)
        (local,) = best_times(process(*sweep_command(path, *steps)), repeats=1)
        rows = path.read_bytes()
        worker = ["worker", "--no-nanny", "--nthreads", "1"]
        for role in [["scheduler", "--port", "0"], *[worker] * cores(None)]:
            command = [sys.executable, "-m", "dask", *role, *private, "--scheduler-file", found]
            started = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(started.kill)
        with Client(scheduler_file=found) as client:
            client.wait_for_workers(cores(None))
            on_dask = sweep_command(path, *steps, "--scheduler", client.scheduler.address)
        (remote,) = best_times(process(*on_dask), repeats=1)
        assert path.read_bytes() == rows
    measured = f"{remote / local:.2f}x the local time ({remote:.0f} s, {local:.0f} s)"
    report("A sweep of rules on Dask", measured)


if __name__ == "__main__":
    main(rules, dask)
