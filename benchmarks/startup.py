"""Handout-sized jobs as whole processes, against a Python that only imports NumPy."""

import os
import shlex
import sys
import tempfile
from contextlib import chdir

from timing import TESELA, best_times, main, process, report

JOBS = [
    "board --size 10 --surface klein",
    "life run --size 50 --steps 100 --seed 1",
    "life run glider.txt --size 50 --at 5,45 --surface torus --steps 200",
    "life run --size 50 --cells hex --rule B2S34 --steps 100 --seed 1",
    "life run handout-row --steps 100",
    "maze solve labe.dat",
    "maze tree labe.dat",
    "maze paths labe.dat",
    "2048 move 2048.txt up",
]


def startup():
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        process(TESELA, "examples", ".")()
        jobs = [process(TESELA, *shlex.split(job)) for job in JOBS]
        numpy, *times = best_times(process(sys.executable, "-c", "import numpy"), *jobs, repeats=10)
    for job, seconds in zip(JOBS, times, strict=True):
        report(
            f"`tesela {job}`", f"{seconds / numpy:.2f}x ({seconds * 1000:.0f} ms)", "at most 2.5x"
        )


if __name__ == "__main__":
    main(startup)
