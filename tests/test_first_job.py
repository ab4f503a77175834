"""After installing, a job waits for the compiler only once plain Python has cost as much."""

import subprocess
import sys
from pathlib import Path

import pytest

from tesela import life
from tesela.kernels import postponing
from tesela.kernels.choice import Compilation, use_compiled
from tesela.life.engines import first_leaps

JOB = Compilation("a job", seconds=4)


@pytest.fixture
def just_installed(monkeypatch, tmp_path):
    monkeypatch.delenv("TESELA_COMPILE_AT_ONCE")
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    postponing._plain_time.cache_clear()
    yield
    postponing._plain_time.cache_clear()


def in_a_new_process(plain_seconds):
    postponing._plain_time.cache_clear()
    return use_compiled(plain_seconds, JOB)


def test_short_jobs_add_up_until_compiling_pays_and_then_none_waits(just_installed):
    assert [in_a_new_process(1.5) for _job in range(3)] == [False, False, True]
    assert in_a_new_process(0.5)


def test_a_long_job_compiles_at_once(just_installed):
    assert in_a_new_process(5)


def test_one_job_that_asks_many_times_counts_once(just_installed):
    assert not any(use_compiled(1.5, JOB) for _stage in range(10))


def test_many_jobs_in_one_process_add_up(just_installed, monkeypatch):
    now = [0]
    monkeypatch.setattr(postponing.time, "monotonic", lambda: now[0])
    answers = []
    for _job in range(3):
        answers.append(use_compiled(1.5, JOB))
        now[0] += 60
    assert answers == [False, False, True]


@pytest.mark.parametrize(
    "job",
    [
        "life run gosper-gun --steps 1000000",
        "life run --size 256 --surface torus --steps 100 --seed 1",
        "maze generate --size 120 --seed 1 --ends longest",
        "2048 auto --player greedy --games 5 --seed 1",
    ],
)
def test_a_first_job_of_middling_size_never_imports_numba(just_installed, job):
    command = [sys.executable, "-X", "importtime", "-m", "tesela", *job.split(), "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert any(Path("cache").iterdir())  # so it was large enough to think of compiling
    assert "numba" not in done.stderr


def test_hashlife_that_gives_up_its_plain_form_loses_no_generation(monkeypatch):
    postponed = [True]
    monkeypatch.setattr(first_leaps, "is_postponed", lambda *_job: postponed[0])
    monkeypatch.setattr("tesela.life.engines.choice.is_postponed", lambda *_job: True)
    simulation = life.Simulation("r-pentomino", engine="hashlife")
    simulation.advance(3)
    postponed[0] = False
    simulation.advance(1100)
    assert not simulation._running._is_plain
    assert simulation.population == 116  # it settles at generation 1103
