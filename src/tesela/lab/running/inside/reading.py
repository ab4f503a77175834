"""The code in a Python file or a notebook."""

import ast
import json
import re
from pathlib import Path
from typing import Any

_MAGIC = re.compile(r"^([ \t]*)[%!].*", re.MULTILINE)


def parse(path: Path) -> ast.Module:
    if path.suffix.lower() != ".ipynb":
        return ast.parse(path.read_bytes(), str(path))
    cells = map(_runnable, notebook_cells(path))
    return ast.parse("\n".join(cells), str(path))


def notebook_cells(path: Path) -> list[str]:
    cells = _notebook(path)["cells"]
    try:
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (KeyError, TypeError) as error:
        raise ValueError("not a Jupyter notebook") from error


def notebook_language(path: Path) -> str:
    try:
        return str(_notebook(path)["metadata"]["kernelspec"]["language"]).lower()
    except (KeyError, TypeError, ValueError):
        return "python"


def _notebook(path: Path) -> dict[str, Any]:
    notebook = json.loads(path.read_bytes())
    if not isinstance(notebook, dict) or "cells" not in notebook:
        raise ValueError("not a Jupyter notebook")
    return notebook


def _runnable(cell: str) -> str:
    """A cell without its magic lines. One that does not parse does nothing in Jupyter either."""
    for code in (cell, _MAGIC.sub(r"\1pass", cell)):
        try:
            ast.parse(code)
        except SyntaxError:
            continue
        return code
    return ""
