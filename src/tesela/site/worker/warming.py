"""Bytecode for the modules that a visit imports, since compiling them is half of its wait.

building/bytecode.mjs runs this under Pyodide as the site is written.
"""

import importlib.util
import io
import marshal
import sys
import zipfile
from importlib import import_module
from typing import Any

_STARTING_POINTS = (
    "tesela.site.worker.hosting",
    "tesela.site.workbench.hosting",
    "tesela.web.life",
    "tesela.web.maze",
    "tesela.web.game2048",
    "tesela.game2048.players.player",
    "numpy.ma",  # which `numpy.unique` imports
    "encodings.cp437",  # for the names in a zip
)
_UNCHECKED = (1).to_bytes(4, "little")  # a flag in the header: there is no source to compare with


def bytecode() -> bytes:
    """A zip of .pyc files, named as they lie in their folder of `sys.path`."""
    for name in _STARTING_POINTS:
        import_module(name)
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, module in list(sys.modules.items()):
            spec = getattr(module, "__spec__", None)
            if spec and spec.name == name and str(spec.origin).endswith(".py"):
                ending = "/__init__.pyc" if spec.submodule_search_locations else ".pyc"
                archive.writestr(name.replace(".", "/") + ending, _compiled(spec))
    return out.getvalue()


def _compiled(spec: Any) -> bytes:
    """Without docstrings, which would be a tenth of the download. Pyodide reads its own."""
    source = spec.loader.get_data(spec.origin)
    level = 0 if "pyodide" in spec.name else 2
    code = compile(source, spec.origin, "exec", dont_inherit=True, optimize=level)
    header = importlib.util.MAGIC_NUMBER + _UNCHECKED + importlib.util.source_hash(source)
    return header + marshal.dumps(code)
