"""Feed damaged copies of good input to a parser, then run, draw and save whatever it accepts.

    python tools/fuzz.py patterns --seconds 600 [--seed N]

Kernels are compiled with bounds checks. Any error but a TeselaError is a finding: its input is
saved in the current folder, and the exit status is 1. So is a case that takes over ten seconds.
"""

import argparse
import os
import random
import re
import sys
import tempfile
import time
import traceback
import warnings
from pathlib import Path

os.environ["NUMBA_BOUNDSCHECK"] = "1"

from fuzz_targets import TARGETS

from tesela import TeselaError, progress

NUMBERS = [0, 1, -1, 2, 7, 63, 64, 65, 255, 256, 10**4, 2**31, 2**32, 2**63, 10**18, 10**30]
SCRAPS = [
    b"\n",
    b" ",
    b",",
    b"-",
    b"#",
    b"\0",
    b"\xff",
    b"null",
    b"[]",
    b"{}",
    b'""',
    b"1e999",
    b".5",
]


def mutated(chance, data, others):
    for _change in range(chance.choice([1, 1, 1, 2, 3, 6])):
        start = chance.randrange(len(data) + 1)
        if chance.random() < 0.3:
            start = min(start, chance.randrange(300))  # headers deserve more than their share
        end = start + chance.choice([0, 1, 1, 2, 8, 40])
        other = chance.choice(others)
        place = chance.randrange(len(other))
        insert = chance.choice(
            [b"", chance.randbytes(1), chance.choice(SCRAPS), data[start:end] * 3]
            + [other[place : place + chance.choice([1, 1, 3, 20])]] * 3
        )
        numbers = list(re.finditer(rb"\d+", data[:5000]))
        if numbers and chance.random() < 0.35:
            start, end = chance.choice(numbers).span()
            insert = b"%d" % chance.choice([*NUMBERS, *range(12)])
        data = data[:start] + insert + (b"" if chance.random() < 0.03 else data[end:])
    return data


class Impatient(progress.Listener):
    """A long job that can be stopped is no finding."""

    def report(self, task, done, total):
        if time.process_time() > self.until:
            raise TeselaError("stopped")

    def compiling(self):
        self.until += 60


def fuzz(name, seconds, seed, findings):
    samples, exercise = TARGETS[name]()
    chance, listener = random.Random(seed), Impatient()
    cases = accepted = 0
    seen, end = set(), time.process_time() + seconds
    while time.process_time() < end:
        data = mutated(chance, chance.choice(samples), samples)
        listener.until, cases, fault = time.process_time() + 1, cases + 1, None
        try:
            with progress.listening(listener):
                exercise(data, chance)
            accepted += 1
        except TeselaError as error:
            str(error)
        except Exception:
            fault = traceback.format_exc(limit=-3)
        if time.process_time() > listener.until + 9:
            fault = f"case {cases} was slow\n"
        if fault and (where := tuple(re.findall(r"line \d+|case \d+", fault))) not in seen:
            seen.add(where)
            (findings / f"{name}-{seed}-{cases}").write_bytes(data)
            print(f"{name}-{seed}-{cases}: {data[:200]!r}\n{fault}", flush=True)
    print(f"{name}: {cases:,} cases, {accepted:,} accepted, {len(seen)} findings")
    return len(seen)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=60, help="of processor time")
    parser.add_argument("--seed", type=int, default=0)
    options, here = parser.parse_args(), Path.cwd()
    warnings.filterwarnings("ignore", module="", category=UserWarning)
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        found = fuzz(options.target, options.seconds, options.seed, here)
        os.chdir(here)
    sys.exit(1 if found else 0)
