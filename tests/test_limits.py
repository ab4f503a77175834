"""The manual states every limit, and input past one is refused before memory is taken."""

import gzip
import importlib
import json
import re
import struct
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import pytest

import tesela
from tesela.limits import Limit

SOURCE = Path(tesela.__file__).parent


def every_limit():
    for path in sorted(SOURCE.rglob("limits.py")):
        name = ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts)
        yield from (v for v in vars(importlib.import_module(name)).values() if isinstance(v, Limit))


def test_the_manual_states_every_limit():
    manual = (Path(__file__).parents[1] / "docs" / "limits.md").read_text("utf-8")
    rows = re.findall(r"^\|[^|]*\| ([^|]*) \| ([\d,]+)(?:\^(\d+))? \|", manual, re.M)
    stated = {what: int(base.replace(",", "")) ** int(power or 1) for what, base, power in rows}
    assert stated == {limit.what: limit.most for limit in every_limit()}


def png(side):
    """A header that claims this side, and the first row of its pixels."""

    def chunk(kind, data):
        return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(side // 8 + 1)))


HUGE = 10**9
BOARD = {"format": "tesela-maze", "version": 1, "board": {"size": [HUGE, HUGE]}}
TOO_MUCH = [
    ("life run in", f"x = 3, y = 1, rule = B3/S23:T{HUGE},{HUGE}\n3o!", "the limit is"),
    ("life run in", f"x = {HUGE}, y = {HUGE}\n{10**18 - 1}o!", "the limit is"),
    ("life run in", f"x = 1, y = 1\n{10**18}o!", "more than 18 digits"),
    ("life run in", "[M2]\n**$**$\n4 0 0 2 1\n", "node 2 names node 2"),
    ("life run in", gzip.compress(bytes(2**24), 1, mtime=0) * 100, "once uncompressed"),
    ("life run glider --steps 1e6 --out x.gif", "", "frames"),
    (f"life run --size {HUGE}", "", "the limit is"),
    ("maze solve in", f"{HUGE}\n{HUGE}\n0\n", "cells in a maze"),
    ("maze solve in", json.dumps(BOARD), "the limit is"),
    ("maze solve in", png(12_000), "pixels"),
    ("maze solve in", png(100_000), "pixels"),
    ("maze generate --size 100000", "", "the limit is"),
    ("2048 play --size 5000", "", "the limit is"),
    ("2048 solve --size 4", "", "solve exactly"),
    ("life run glider --rule long.rule", "", "bytes in a rule file"),
    ("life run in", b"PK\x03\x04" + b"PK\x01\x02" * 10**5, "files in a zip"),
    ("life census --soups 1e12", "", "soups in a census"),
    ("sweep ships --soups 1e12 --out x.csv", "", "soups for each rule"),
    ("2048 hint in", "2 0/0 2\n" * 2**22, "characters in a"),
    ("worksheet life --size 10000", "", "cells in a case"),
    ("worksheet slide --versions 10000", "", "questions in all"),
    ("check slide --each class.zip", "", "submissions in a class"),
    ("sweep mazes --trials 1e12 --out x.csv", "", "rows in a sweep"),
]
# One process takes them all, since starting it is most of the time.
UNDER_A_CAP = """
import contextlib, io, json, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
from tesela.cli import main
for command in sys.argv[1:]:
    with contextlib.redirect_stderr(io.StringIO()) as said:
        print(json.dumps([main(command.split()), said.getvalue()]))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")
def test_input_past_a_limit_is_refused_within_a_gigabyte():
    with zipfile.ZipFile("class.zip", "w") as archive:
        for student in range(5001):
            archive.writestr(f"{student}.py", "")
    Path("long.rule").write_text("@RULE long\n" + "#" * 2**24)
    commands = []
    for number, (command, contents, _reason) in enumerate(TOO_MUCH):
        data = contents.encode() if isinstance(contents, str) else contents
        Path(f"in{number}").write_bytes(data)
        commands.append(re.sub(r" in$", f" in{number}", command))
    run = [sys.executable, "-c", UNDER_A_CAP, *commands]
    lines = subprocess.run(run, capture_output=True, text=True, check=True).stdout.splitlines()
    for (command, _contents, reason), line in zip(TOO_MUCH, lines, strict=True):
        status, said = json.loads(line)
        assert status == 2 and reason in said, (command, said)
