"""Writing the site, and the parts of its worker that need no browser."""

import gzip
import hashlib
import io
import re
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from PIL import Image

from tesela import TeselaError
from tesela.site.building import downloads, own, writing
from tesela.site.worker.headers import size_of
from tesela.site.worker.mirror import MirrorStore


def version(name):
    return {"index.html": name.encode(), f"page-{name * 12}/start.js": b""}


def test_a_site_replaces_an_earlier_one_and_nothing_else(tesela, monkeypatch):
    monkeypatch.setattr(writing, "site_files", lambda: version("a"))
    assert "--directory out" in tesela("site", "out").out
    Path("out/CNAME").write_text("mine")
    monkeypatch.setattr(writing, "site_files", lambda: version("b"))
    assert list(tesela("site", "out", "--json").json) == ["files", "bytes"]
    left = sorted(path.name for path in Path("out").iterdir())
    assert left == ["CNAME", "index.html", "page-bbbbbbbbbbbb", "tesela-site.json"]


def test_another_sites_index_is_not_written_over(tesela):
    Path("index.html").write_text("mine")
    refused = tesela("site", ".")
    assert (refused.status, Path("index.html").read_text()) == (2, "mine")
    assert "not Tesela's" in refused.err


def test_a_download_must_have_its_pinned_hash(monkeypatch, tmp_path):
    monkeypatch.setattr(downloads, "user_cache_path", lambda *names, **options: tmp_path)
    pin = downloads.Pin("npm", "thing", "1.0", hashlib.sha256(b"sound").hexdigest())
    monkeypatch.setattr(downloads, "download", lambda *package: b"changed")
    with pytest.raises(TeselaError, match=r"thing 1\.0: found the SHA-256"):
        downloads.fetched([pin])
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / pin.sha256).write_bytes(b"damaged in the cache")
    monkeypatch.setattr(downloads, "download", lambda *package: b"sound")
    assert downloads.fetched([pin]) == {pin: b"sound"}


def test_without_npm_it_says_what_to_install(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(TeselaError, match=r"install Node\.js"):
        downloads.download("npm", "pyodide", "1")


def test_python_comes_as_bytecode_without_tests_and_within_its_budget(site_folder):
    (wheels,) = site_folder.glob("python-*/wheels.bin")
    with tarfile.open(fileobj=io.BytesIO(gzip.decompress(wheels.read_bytes()))) as archive:
        names = archive.getnames()
    assert "numpy/__init__.pyc" in names
    assert not [name for name in names if "/tests/" in name]
    first_visit = [*site_folder.glob("python-*/*"), *site_folder.glob("page-*/*")]
    assert sum(path.stat().st_size for path in first_visit) < 11e6


def test_the_sites_modules_import_only_each_other(site_folder):
    for script in site_folder.glob("*/*.js"):
        for name in re.findall(r"""^import .*from ["'](.*)["']""", script.read_text("utf-8"), re.M):
            assert name.startswith(".") and (script.parent / name).is_file(), (script, name)


def test_the_sites_wheel_installs_a_command_that_runs(site_folder):
    options = ["--quiet", "--no-deps", "--no-index", "--no-compile", "--target", "installed"]
    install = [sys.executable, "-m", "pip", "install", *options, site_folder / own.WHEEL]
    subprocess.run(install, check=True, capture_output=True)
    script = "import tesela.cli; print(tesela.__file__); tesela.cli.main(['board', '--lang', 'es'])"
    done = subprocess.run([sys.executable, "-c", script], cwd="installed", capture_output=True)
    assert b"installed" in done.stdout and b"celdas" in done.stdout.lower() + done.stderr.lower()
    assert list(Path("installed/bin").glob("tesela*"))


@pytest.mark.parametrize(
    ("format", "options"),
    [
        *((format, {}) for format in ("PNG", "GIF", "BMP", "JPEG", "WEBP")),
        ("JPEG", {"progressive": True, "comment": b"\xff\xc0"}),
        ("WEBP", {"lossless": True}),
        ("WEBP", {"exif": b"Exif\0\0II*\0\x08\0\0\0\0\0"}),
    ],
)
def test_a_pictures_size_is_read_from_its_header(format, options):
    out = io.BytesIO()
    Image.new("RGB", (301, 77)).save(out, format, **options)
    assert size_of(out.getvalue()) == (301, 77)
    with pytest.raises(TeselaError, match="damaged"):
        size_of(out.getvalue()[:8])


def test_the_mirror_takes_in_other_tabs_and_keeps_what_is_still_to_be_written():
    store = MirrorStore()
    store.refresh(["kept", "gone", "removed"], {"kept": b"1", "gone": b"2", "removed": b"3"})
    store.write("mine", b"4")
    store.remove("removed")
    store.refresh(["kept", "removed", "theirs"], {"theirs": b"5"})
    assert store.entries == {"kept": b"1", "mine": b"4", "theirs": b"5"}
