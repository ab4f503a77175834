"""The pool of worker processes, when things go wrong."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time

import pytest

from tesela import TeselaError
from tesela.lab.sweeps import workers

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")
LARGE = 2**23  # bytes: far more than a pipe holds, so a worker waits in the middle of sending


def test_results_come_in_order_and_an_error_in_its_place():
    with workers.local(2) as mapper:
        results = mapper(int, ["3", "1", "2", "x"])
        assert [next(results) for _ in range(3)] == [3, 1, 2]
        with pytest.raises(ValueError, match="'x'"):
            next(results)


def test_leaving_while_workers_are_sending_ends_them():
    with pytest.raises(KeyboardInterrupt), workers.local(2) as mapper:
        next(mapper(bytes, [LARGE] * 8))
        raise KeyboardInterrupt
    assert multiprocessing.active_children() == []


def test_a_worker_that_dies_while_sending_is_reported():
    with pytest.raises(TeselaError, match="a worker stopped"), workers.local(2) as mapper:
        results = mapper(bytes, [LARGE] * 40)  # more than are handed out before the first result
        next(results)
        time.sleep(0.1)
        for worker in multiprocessing.active_children():
            worker.kill()
        list(results)


@posix
def test_a_sweep_that_cannot_write_names_its_file():
    import resource

    command = "sweep rules --size 8 --steps 1 --seed 1 --jobs 2 --out r.csv"
    done = subprocess.run(
        [sys.executable, "-m", "tesela", *command.split()],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (150_000, 150_000)),
        capture_output=True,
        timeout=120,
    )
    assert done.returncode == 2
    assert done.stderr.endswith(b"tesela: r.csv: cannot be written: File too large.\n")


@posix
def test_ctrl_c_does_not_reach_a_worker_that_is_starting():
    with workers.local(2) as mapper:

        def tasks():
            yield "1"
            for _ in range(10):
                os.kill(multiprocessing.active_children()[0].pid, signal.SIGINT)
                time.sleep(0.02)

        assert list(mapper(int, tasks())) == [1]
