"""Mazes on any board: read, generate, solve, list and count."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tesela.maze.model import Maze

_MODULES = {
    "model": ("Maze",),
}

__all__ = [
    "Maze",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    """Import on first use, so that solving a small maze loads no generator and no counter."""
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
