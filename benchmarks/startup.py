"""What a user waits for before a job gets going, as whole processes."""

import shlex
import sys
import tempfile
from contextlib import chdir, contextmanager

from timing import SEED, TESELA, best_times, main, process, released, report

HANDOUT_JOBS = [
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

# Each is large enough to take compiled code, which then ends it within milliseconds.
COMPILED_JOBS = [
    f"life run --size 256 --surface torus --steps 200 --seed {SEED} --json",
    "life run gosper-gun --steps 1000000 --json",
    f"maze generate --size 150 --seed {SEED} --out made.json",
    "maze solve 200.json --json",
    f"2048 auto --player greedy --games 50 --seed {SEED} --json",
]

# These take plain Python from a fraction of what compiling costs to several times as much.
FIRST_JOBS = [
    *COMPILED_JOBS,
    f"life run --size 1024 --surface torus --steps 1000 --seed {SEED} --json",
    "life run acorn --steps 1000000 --json",
    f"maze generate --size 400 --seed {SEED} --out made.json",
    f"maze generate --size 1000 --seed {SEED} --out made.json",
    f"2048 auto --player expectimax --depth 1 --seed {SEED} --json",
]

IMPORT_NUMPY = process(sys.executable, "-c", "import numpy")
WITHOUT_NUMBA = "import sys; sys.modules['numba'] = None; from tesela.cli import run; run()"


@contextmanager
def among_examples():
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        process(TESELA, "examples", ".")()
        process(TESELA, "maze", "generate", "--size", 200, "--seed", SEED, "--out", "200.json")()
        yield


def against_numpy(seconds, numpy):
    return f"{seconds * 1000:.0f} ms, {seconds / numpy:.1f}x"


def handout():
    """Jobs of the handouts' size, against a Python that only imports NumPy."""
    with among_examples():
        jobs = [process(TESELA, *shlex.split(job)) for job in HANDOUT_JOBS]
        numpy, *times = best_times(IMPORT_NUMPY, *jobs, repeats=10)
    for job, seconds in zip(HANDOUT_JOBS, times, strict=True):
        report(f"`{job}`", against_numpy(seconds, numpy))


def compiled():
    """Jobs whose kernels are in the cache, here and in the earlier release."""
    for job in COMPILED_JOBS:
        words = shlex.split(job)
        with among_examples():
            rivals = process(TESELA, *words), released("-m", "tesela", *words)
            numpy, now, before = best_times(IMPORT_NUMPY, *rivals, repeats=10)
        report(f"`{job}`", against_numpy(now, numpy), against_numpy(before, numpy))


def just_installed(words):
    """A job that finds the cache empty."""

    def job():
        with tempfile.TemporaryDirectory() as cache:
            environment = f"NUMBA_CACHE_DIR={cache}", "TESELA_COMPILE_AT_ONCE="
            process("env", *environment, TESELA, *words)()

    return job


def first():
    """The first job after installing, against the same job where Numba is missing."""
    for job in FIRST_JOBS:
        words = shlex.split(job)
        with among_examples():
            without_numba = process(sys.executable, "-c", WITHOUT_NUMBA, *words)
            ours, plain = best_times(just_installed(words), without_numba, repeats=3)
        report(f"`{job}`", f"{ours:.2f} s", f"{plain:.2f} s", f"{ours / plain:.2f}x")


if __name__ == "__main__":
    main(handout, compiled, first)
