import csv
import os
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
import pytest
from PIL import Image

from tesela import Board, TeselaError, lab, progress
from tesela.lab.sweeps import ledger

SMALL = "sweep", "rules", "--size", 8, "--steps", 10, "--limit", 200, "--out", "a.csv"
GAMES = lab.PlayerStudy(("random", "montecarlo:1"), (Board(3),), games=300, steps=12)


def rows(path="a.csv"):
    return list(csv.DictReader(Path(path).read_text().splitlines()))


@contextmanager
def started(*arguments, **settings):
    quiet = {
        "stdout": subprocess.DEVNULL,
        "stderr": subprocess.DEVNULL,
        "env": os.environ | settings,
    }
    with subprocess.Popen([sys.executable, "-m", *map(str, arguments)], **quiet) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_every_rule_of_hexagons_gets_a_row_and_a_dot(tesela):
    options = "--cells", "hex", "--size", 8, "--steps", 20, "--jobs", 1, "--seed", 1, "--json"
    result = tesela("sweep", "rules", *options, "--out", "a.csv", "--out", "map.png").json
    by_rule = {row["rule"]: row for row in rows()}
    assert result["rows"] == len(by_rule) == sum(result["fates"].values()) == 2**14
    known = {
        "B/SH": ("dies", "1", "0.0"),
        "B/S0123456H": ("freezes", "1", "0.0"),
        "B0123456/SH": ("oscillates", "2", "1.0"),
    }
    for rule, facts in known.items():
        assert tuple(map(by_rule[rule].get, ("fate", "period", "activity"))) == facts
    assert Image.open("map.png").width > 1024


@pytest.mark.parametrize("cells", ["square", "hex", "triangle"])
def test_life_run_repeats_a_row(tesela, cells):
    board = "--size", 12, "--cells", cells, "--surface", "klein", "--steps", 10, "--seed", 4
    assert tesela("sweep", "rules", *board, "--limit", 8, "--out", "a.csv").status == 0
    for row in rows():
        again = tesela("life", "run", "--random", 0.5, "--rule", row["rule"], *board, "--json")
        assert again.json["population"] == round(float(row["density"]) * 144), row


def test_a_file_cut_anywhere_is_finished_with_its_own_seed(tesela):
    tesela(*SMALL, "--seed", 9)
    whole = Path("a.csv").read_bytes()
    for length in (0, 7, whole.index(b"\n") + 1, 90, 999, len(whole) - 1, len(whole)):
        Path("a.csv").write_bytes(whole[:length])
        assert tesela(*SMALL, *["--seed", 9] * (length < 999), "--json").json["rows"] == 200
        assert Path("a.csv").read_bytes() == whole


def test_rows_that_were_sorted_or_deleted_are_neither_lost_nor_doubled(tesela):
    tesela(*SMALL)
    header, *lines = Path("a.csv").read_text().splitlines()
    Path("a.csv").write_bytes("\r\n".join([header, *sorted(lines[::2]), ""]).encode("utf-8-sig"))
    assert tesela(*SMALL, "--json").json["added"] == 100
    assert sorted(Path("a.csv").read_text("utf-8").splitlines()[1:]) == sorted(lines)


@pytest.mark.parametrize(
    "other",
    [("--seed", 2), ("--steps", 11), ("--limit", 201), ("--random", 0.3), ("--surface", "klein")],
)
def test_a_file_from_other_settings_is_refused_and_untouched(tesela, other):
    tesela(*SMALL, "--seed", 1)
    Path("a.csv").write_bytes(before := Path("a.csv").read_bytes()[:-9])
    assert tesela(*SMALL, *other).status == 2
    assert Path("a.csv").read_bytes() == before


@pytest.mark.parametrize("contents", [b"name,mark\nana,9\n", b"precious", b"\xff\0" * 99999])
def test_somebody_elses_file_is_refused_and_untouched(tesela, contents):
    Path("a.csv").write_bytes(contents)
    assert "left as it is" in tesela(*SMALL).err
    assert Path("a.csv").read_bytes() == contents


def test_two_sweeps_cannot_share_a_file():
    with ledger.opened("a.csv", GAMES.columns), pytest.raises(TeselaError, match="another sweep"):
        lab.sweep(GAMES, "a.csv")


def test_a_killed_sweep_leaves_no_worker_and_finishes_as_one_process_would(tesela):
    command = "sweep", "mazes", "--size", 8, "--trials", 30, "--seed", 1, "--solver", "bfs,dfs"
    with started("tesela", *command, "--jobs", 2, "--out", "a.csv") as process:
        wait_until(lambda: Path("a.csv").exists() and Path("a.csv").stat().st_size > 500)
        workers = psutil.Process(process.pid).children()
    assert workers
    wait_until(lambda: not any(w.is_running() and w.status() != "zombie" for w in workers))
    assert tesela(*command, "--jobs", 2, "--out", "a.csv").status == 0
    assert tesela(*command, "--jobs", 1, "--out", "b.csv").status == 0
    assert rows("a.csv") == rows("b.csv")


def test_a_cluster_that_loses_a_worker_gives_the_same_rows():
    distributed = pytest.importorskip("distributed")
    private = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
    with ExitStack() as stack:
        found = "--scheduler-file", Path("scheduler.json").absolute()
        # By default the scheduler spends half a minute asking a dead worker for its results.
        brisk = {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "3s"}
        stack.enter_context(started("dask", "scheduler", *private, "--port", 0, *found, **brisk))
        worker = "dask", "worker", *private, *found, "--no-nanny", "--nthreads", 1
        victim, _survivor = (stack.enter_context(started(*worker)) for _ in range(2))
        with distributed.Client(scheduler_file=str(found[1]), timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address

        class KillsMidway(progress.Listener):
            def report(self, task, done, total):
                if done > total // 3:
                    victim.kill()

        with progress.listening(KillsMidway()):
            lab.sweep(GAMES, "a.csv", seed=1, scheduler=address)
        assert address.startswith("tcp://127.0.0.1:") and victim.wait(10)
        soups = {"soups": 1100, "cells": "hex", "prefix": "a"}
        assert lab.take_census(scheduler=address, **soups) == lab.take_census(jobs=1, **soups)
    lab.sweep(GAMES, "b.csv", seed=1, jobs=1)
    assert len(rows("a.csv")) == 600
    assert rows("a.csv") == rows("b.csv")


def test_every_solver_meets_the_same_mazes_and_none_beats_breadth_first(tesela):
    options = "--size", "5,6x8", "--surface", "plane,torus", "--trials", 1, "--jobs", 1
    assert tesela("sweep", "mazes", *options, "--out", "a.csv").status == 0
    shortest = {row["maze_seed"]: int(row["steps"]) for row in rows() if row["solver"] == "bfs"}
    assert len({row["board"] for row in rows()}) == 4
    assert all(int(r["steps"]) >= shortest[r["maze_seed"]] for r in rows() if r["found"] == "1")


def test_a_game_does_not_depend_on_who_else_plays(tesela):
    for players, path in (("greedy", "a.csv"), ("random,greedy", "b.csv")):
        tesela("sweep", "2048", "--player", players, "--games", 3, "--seed", 1, "--out", path)
    alone, together = (
        [r["score"] for r in rows(p) if r["player"] == "greedy"] for p in ("a.csv", "b.csv")
    )
    assert alone == together and len(set(alone)) == 3


@pytest.mark.parametrize(
    "arguments",
    [
        ["rules", "--limit", 0],
        ["rules", "--steps", "1e18"],
        ["rules", "--size", 30000],
        ["rules", "--random", "nan"],
        ["mazes", "--solver", "luck"],
        ["mazes", "--generator", "luck"],
        ["mazes", "--trials", "1e30"],
        ["2048", "--player", "=cmd"],
        ["2048", "--games", 0],
    ],
)
def test_bad_settings_are_refused_before_a_file_is_made(tesela, arguments):
    assert tesela("sweep", *arguments, "--out", "a.csv").status == 2
    assert not Path("a.csv").exists()
