"""Mazes on any board: read, generate, solve, list and count."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tesela.maze.arrays import from_array, to_array
    from tesela.maze.counting.listing import paths
    from tesela.maze.counting.totals import count_paths, count_shortest_paths
    from tesela.maze.generators.animation import generation
    from tesela.maze.generators.making import GENERATORS, census, generate, generators_for
    from tesela.maze.generators.masks import load_mask
    from tesela.maze.model import Maze
    from tesela.maze.solving import METHODS, Solution, distances, shortest_path, solve, trace
    from tesela.maze.tree import Tree, build_tree

_MODULES = {
    "arrays": ("from_array", "to_array"),
    "counting.listing": ("paths",),
    "counting.totals": ("count_paths", "count_shortest_paths"),
    "generators.animation": ("generation",),
    "generators.making": ("GENERATORS", "census", "generate", "generators_for"),
    "generators.masks": ("load_mask",),
    "model": ("Maze",),
    "solving": ("METHODS", "Solution", "distances", "shortest_path", "solve", "trace"),
    "tree": ("Tree", "build_tree"),
}

__all__ = [
    "GENERATORS",
    "METHODS",
    "Maze",
    "Solution",
    "Tree",
    "build_tree",
    "census",
    "count_paths",
    "count_shortest_paths",
    "distances",
    "from_array",
    "generate",
    "generation",
    "generators_for",
    "load_mask",
    "paths",
    "shortest_path",
    "solve",
    "to_array",
    "trace",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    """Import on first use, so that solving a small maze loads no generator and no counter."""
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
