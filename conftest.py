"""Fixtures for the tests and for the examples in docstrings."""

import json
import os
import signal
import sys
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

# Which form a job takes must not depend on the tests that ran before.
os.environ["TESELA_COMPILE_AT_ONCE"] = "1"

# A shell makes a background job ignore Ctrl-C, and the programs that tests start would too.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def isolated(monkeypatch, tmp_path):
    """Each test runs in English, in an empty folder, away from the user's saved games."""
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("TESELA_DATA", str(tmp_path / "user-data"))
    monkeypatch.delenv("TESELA_TABLES", raising=False)
    monkeypatch.chdir(tmp_path)


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status in (0, 1), self.err
        return json.loads(self.out)


@pytest.fixture
def tesela():
    """Run the command line in this process: `tesela("board", "--size", 4, "--json").json`."""
    from click.testing import CliRunner

    from tesela.cli import main

    def run(*arguments, stdin=None):
        with CliRunner().isolation(input=stdin) as (out, err, _both):
            status = main([str(argument) for argument in arguments])
            sys.stdout.flush()
            sys.stderr.flush()
            printed = (each.getvalue().decode().replace(os.linesep, "\n") for each in (out, err))
            return Outcome(status, *printed)

    return run
