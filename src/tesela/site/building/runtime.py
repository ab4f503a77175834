"""Python for the browser: Pyodide, the wheels and Tesela, cut down and packed to start quickly."""

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from tesela import files, progress
from tesela.errors import reason
from tesela.i18n import _
from tesela.site.building import archives
from tesela.site.building.archives import Contents

_COMPILER = Path(__file__).with_name("bytecode.mjs")
_NOT_FOR_RUNNING = re.compile(
    r"/tests/|\.dist-info/|^numpy/(f2py/|_core/include/|random/_examples/|.*\.pyi$)"
    r"|\.(a|pxd)$|(?<!_multiarray)_tests\."
)
_NOT_FOR_THE_BROWSER = re.compile(
    r"^tesela/(cli|tui|envs|web/static|site/(static|building)|lab/(classroom|sweeps|worksheets))/"
    r"|/compiled/|/endgames/building\.py$|\.(weights|pas|m)$"
    r"|^tesela/kernels/(intrinsics/|(assembler|compiler|linker|loader)\.py$)"
)


class Libraries(NamedTuple):
    standard: Contents
    wheels: Contents
    tesela: Contents


class PackedPython(NamedTuple):
    """Compressed files, by the names that static/python.js knows them by."""

    runtime: Contents  # it stays in a visitor's cache when only Tesela changes
    tesela: Contents


def packed(pyodide: Contents, wheels: list[Contents], tesela: Contents) -> PackedPython:
    installed = {name: data for wheel in wheels for name, data in wheel.items()}
    sources = Libraries(
        archives.from_zip(pyodide["python_stdlib.zip"]),
        _without(_NOT_FOR_RUNNING, installed),
        _without(_NOT_FOR_THE_BROWSER, tesela),
    )
    bytecode = _bytecode(pyodide, sources.wheels | sources.tesela)
    libraries = Libraries(*(_with_bytecode(library, bytecode) for library in sources))
    lock = {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}}
    runtime = {
        "loader": pyodide["pyodide.mjs"],
        "glue": pyodide["pyodide.asm.mjs"],
        "wasm": pyodide["pyodide.asm.wasm"],
        "lock": json.dumps(lock).encode(),
        "stdlib": archives.as_zip(libraries.standard),
        "wheels": archives.as_tar(libraries.wheels),
    }
    own = {"tesela": archives.as_tar(libraries.tesela)}
    return PackedPython(_compressed(runtime), _compressed(own))


def _without(unwanted: re.Pattern[str], contents: Contents) -> Contents:
    return {name: data for name, data in contents.items() if not unwanted.search(name)}


def _compressed(contents: Contents) -> Contents:
    """A server may take a name that ends in .gz as leave to have the browser uncompress it."""
    return {f"{name}.bin": archives.compressed(data) for name, data in contents.items()}


def _with_bytecode(library: Contents, bytecode: Contents) -> Contents:
    """A module that has bytecode goes without its source."""
    names = (f"{name}c" if f"{name}c" in bytecode else name for name in library)
    return {name: bytecode.get(name) or library[name] for name in names}


def _bytecode(pyodide: Contents, packages: Contents) -> Contents:
    """Of the modules that a visit imports. Only Pyodide's own Python can make it, under Node."""
    progress.report(_("compiling Python's modules"), 0, None)
    with tempfile.TemporaryDirectory(prefix="tesela-") as scratch:
        laid_out = archives.inside("pyodide", pyodide) | archives.inside("packages", packages)
        for name, data in laid_out.items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(data)
        command = [shutil.which("node") or "node", str(_COMPILER), scratch]
        try:
            subprocess.run(command, capture_output=True, check=True)
        except OSError as error:
            why = reason(error)
        except subprocess.CalledProcessError as error:
            why = files.decode(error.stderr).strip()[-300:]
        else:
            return archives.from_zip(Path(scratch, "bytecode.zip").read_bytes())
    message = _(
        "Node.js made no bytecode, so the site will start more slowly; "
        "it needs version 20 or later. It said: {why}"
    )
    progress.note(message.format(why=why))
    return {}
