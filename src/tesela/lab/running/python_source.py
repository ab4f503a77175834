"""The outline of a Python file or notebook."""

import ast
import threading
import traceback
import warnings
from collections.abc import Iterable, Iterator, Mapping
from itertools import starmap
from pathlib import Path
from typing import Any

from tesela.lab.running.inside.reading import parse
from tesela.lab.running.outlines import Function, Loop, SourceOutline

_WARNINGS_LOCK = threading.Lock()  # their filters are shared by all threads
_PASSIVE = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


def outline(path: Path) -> SourceOutline:
    try:
        with _WARNINGS_LOCK, warnings.catch_warnings(action="ignore"):  # not the teacher's concern
            module = parse(path)
        return _outline(path, module)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        said = "".join(traceback.format_exception_only(error)).replace(str(path), path.name)
        return SourceOutline(path, "python", error=said)


def _outline(path: Path, module: ast.Module) -> SourceOutline:
    definitions = dict(_definitions(module.body, ""))
    outside = list(_outside_definitions(module.body))
    loops = [Loop(loop.lineno, None, _mentions([loop])) for loop in _outermost_loops(module)]
    for name, node in definitions.items():
        loops += [Loop(loop.lineno, name, _mentions([loop])) for loop in _outermost_loops(node)]
    values = [node.value for node in ast.walk(module) if isinstance(node, ast.Constant)]
    return SourceOutline(
        path,
        "python",
        (*starmap(_function, definitions.items()), *_made_functions(module, definitions)),
        tuple(loops),
        _mentions(outside),
        frozenset(value for value in values if isinstance(value, str)),
        frozenset(value for value in values if type(value) is int),
        {name: {"their": name} for name in _references(module)} | dict(_constants(module)),
        frozenset(_imports(module)),
        is_program=any(isinstance(node, ast.Call) for one in outside for node in ast.walk(one)),
    )


def _definitions(
    body: list[ast.stmt], owner: str
) -> Iterator[tuple[str, ast.FunctionDef | ast.Lambda]]:
    for node in body:
        match node:
            case ast.FunctionDef():
                yield owner + node.name, node
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda() as function):
                yield owner + name, function
            case ast.ClassDef() if not owner:
                yield from _definitions(node.body, f"{node.name}.")


def _made_functions(
    module: ast.Module, definitions: Mapping[str, ast.FunctionDef | ast.Lambda]
) -> Iterator[Function]:
    """Names given to what `partial` or a factory of theirs returns. Each should take a board."""
    factories = {"partial"}
    for name, node in definitions.items():
        if any(isinstance(one, ast.FunctionDef | ast.Lambda) for one in [*ast.walk(node)][1:]):
            factories.add(name)
    for statement in module.body:
        if isinstance(statement, ast.Assign) and factories & (used := _mentions([statement.value])):
            for name in sorted(_mentions(statement.targets) - definitions.keys()):
                yield Function(name, ("board",), 1, used)


def _outside_definitions(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for node in body:
        is_lambda = isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda)
        if not isinstance(node, _PASSIVE) and not is_lambda:
            yield node


def _function(name: str, node: ast.FunctionDef | ast.Lambda) -> Function:
    parameters = [one.arg for one in (*node.args.posonlyargs, *node.args.args)]
    if "." in name and "staticmethod" not in _mentions(getattr(node, "decorator_list", [])):
        parameters = parameters[1:]
    required = max(0, len(parameters) - len(node.args.defaults))
    return Function(name, tuple(parameters), required, _mentions([node]))


def _outermost_loops(node: ast.AST) -> Iterator[ast.For | ast.While]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.For | ast.While):
            yield child
        elif not isinstance(child, ast.FunctionDef | ast.ClassDef):
            yield from _outermost_loops(child)


def _mentions(nodes: Iterable[ast.AST]) -> frozenset[str]:
    found = set()
    for node in (inner for outer in nodes for inner in ast.walk(outer)):
        match node:
            case ast.Call(func=ast.Name(id="open"), args=[ast.Constant(value=0), *_]):
                found.add("stdin")
            case ast.Name(id=name) | ast.Attribute(attr=name):
                found.add(name)
    return frozenset(found)


def _constants(module: ast.Module) -> Iterator[tuple[str, Any]]:
    """Plain values, as in `ROWS = 20`, `ROWS, COLS = 20, 30` and `{"up": 0}`."""
    for node in ast.walk(module):
        pairs: Iterable[tuple[object, ast.expr]] = ()
        match node:
            case ast.Assign(targets=[ast.Tuple(elts=names)], value=ast.Tuple(elts=values)):
                pairs = zip((getattr(name, "id", None) for name in names), values, strict=False)
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                pairs = [(name, value)]
            case ast.Dict(keys=keys, values=values):
                pairs = zip((getattr(key, "value", None) for key in keys), values, strict=True)
        for pair in pairs:
            match pair:
                case str(name), ast.Constant(value=int() | str() as found):
                    yield name, found


def _references(module: ast.Module) -> Iterator[str]:
    """Names in capitals, such as UP and Direction.UP, whose values are known only once it runs."""
    for node in ast.walk(module):
        match node:
            case ast.Name(id=name) if name.isupper():
                yield name
            case ast.Attribute(value=ast.Name(id=owner), attr=name) if owner[0].isupper():
                yield f"{owner}.{name}"


def _imports(module: ast.Module) -> Iterator[str]:
    for node in ast.walk(module):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield (node.module or "").partition(".")[0]
