"""Every file that Debian's golly package ships: equal to bgolly after a run, or refused."""

import gzip
import re
import shutil
import warnings
import zipfile
from pathlib import Path

import numpy as np
import pytest

from tesela import TeselaError, life
from tests.life.golly import PATTERNS, algorithm_for, bgolly, cropped, read_rle
from tests.support import debian

FILES = sorted(path for path in PATTERNS.rglob("*") if path.is_file())
STEPS = 64
VON_NEUMANNS = ("JvN29", "Nobili32", "Hutton32")


def rule_in(data):
    text = (gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data)[:100_000].decode("latin-1")
    found = re.search(r"(?m)(?:^#GOLLY|^#RULE|^#R|^x.*rule *=) +([^:\r\n]+)", text)
    return found[1].strip().replace("-", "") if found else "B3/S23"


def patterns_in(path):
    """The bytes of each pattern, by its name in the zip; None names a file that is no zip."""
    if path.suffix != ".zip":
        return {} if path.suffix == ".lua" else {None: path.read_bytes()}
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if name.endswith((".rle", ".mc"))]
        return {name: archive.read(name) for name in names}


def supported(path):
    rules = [rule_in(data) for data in patterns_in(path).values()]
    return bool(rules) and not set(rules) & set(VON_NEUMANNS)


def test_the_manual_counts_the_files():
    debian("bgolly", "golly")
    manual = (Path(__file__).parents[2] / "docs/reference/life-files.md").read_text("utf-8")
    assert f"{sum(map(supported, FILES))} of the {len(FILES)} files" in manual


@pytest.mark.slow
@pytest.mark.parametrize("path", FILES, ids=[path.name for path in FILES])
def test_a_file_runs_as_in_golly_or_is_refused(path):
    if not supported(path):
        reason = None if path.suffix == ".lua" else r"built into Golly|no pattern"
        with pytest.raises(TeselaError, match=reason):
            life.load(path)
    elif path.suffix == ".zip":
        shutil.copytree(PATTERNS.parent / "Rules", "unpacked")
        shutil.unpack_archive(path, "unpacked")
        entries = patterns_in(path)
        for entry in entries:
            start = life.load(path, marks=True, entry=entry if len(entries) > 1 else None)
            check(start, Path("unpacked", entry), "unpacked")
    else:
        with warnings.catch_warnings(action="ignore"):
            check(life.load(path, marks=True), path, PATTERNS.parent / "Rules")


def check(start, path, rules):
    end, algorithm = life.run(start, STEPS), algorithm_for(start.rule)
    has_nodes = algorithm in ("HashLife", "RuleLoader")
    out = "out.mc" if has_nodes else "out.rle"
    assert bgolly(path, end.generation, out, algorithm, rules) == end.population
    if has_nodes:
        assert life.load(out, marks=True, rules=rules) == end
    else:
        assert np.array_equal(cropped(end.array(end.box)), read_rle(Path(out).read_text()))
