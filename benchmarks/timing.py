"""How every benchmark measures and reports: rivals take turns, and each keeps its best time."""

import os
import secrets
import subprocess
import sys
import time
from pathlib import Path

TESELA = str(Path(sys.executable).with_name("tesela"))

# Measure a Tesela that has been in use: it has its bytecode, and has stopped putting off compiling.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["TESELA_COMPILE_AT_ONCE"] = "1"

# Work is drawn from a new seed in each run, so that nothing can be tuned to a fixed list.
SEED = int(os.environ.get("SEED") or secrets.randbelow(10**6))

# An environment with an earlier release of Tesela, for the rows that compare with it.
RELEASED_PYTHON = str(Path(os.environ.get("TESELA_RELEASED", ".venv/released"), "bin", "python"))


def best_times(*jobs, repeats=5, clock=time.perf_counter):
    """Seconds for each job. Taking turns gives them the same share of a noisy machine."""
    best = [float("inf")] * len(jobs)
    for _ in range(repeats):
        for index, job in enumerate(jobs):
            began = clock()
            job()
            best[index] = min(best[index], clock() - began)
    return best


def process(*command):
    """A job that runs a whole process."""
    return lambda: subprocess.run(list(map(str, command)), check=True, capture_output=True)


def released(*arguments):
    """A job that runs the earlier release's Python, out of reach of this checkout."""
    return process(RELEASED_PYTHON, "-I", *arguments)


def peak_megabytes(*command):
    """The most memory that a process held (Linux only)."""
    # A child starts with its parent's peak, so a small process in between does the launching.
    launch = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(process(sys.executable, "-c", launch, *command)().stdout) / 1024


def report(work, *figures):
    """One row of a table in docs/benchmarks.md."""
    print("|", " | ".join([work, *map(str, figures)]), "|", flush=True)


def main(*benchmarks):
    """Run the benchmarks named on the command line, or all of them."""
    by_name = {benchmark.__name__: benchmark for benchmark in benchmarks}
    if unknown := set(sys.argv[1:]) - set(by_name):
        sys.exit(f"no benchmark {', '.join(unknown)}; choose from {', '.join(by_name)}")
    print(f"SEED={SEED}", flush=True)
    for name in sys.argv[1:] or by_name:
        by_name[name]()
