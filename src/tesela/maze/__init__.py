"""Mazes on any board: read, generate, solve, list and count."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tesela.maze.animations import animate_search, animate_tree
    from tesela.maze.arrays import from_array, to_array
    from tesela.maze.comparing import compare
    from tesela.maze.counting.listing import paths
    from tesela.maze.counting.totals import count_paths, count_shortest_paths
    from tesela.maze.formats import FORMATS, draw_on_picture, load, parse, save, to_bytes
    from tesela.maze.generators.animation import generation
    from tesela.maze.generators.making import GENERATORS, census, generate, generators_for
    from tesela.maze.generators.masks import load_mask
    from tesela.maze.model import Maze
    from tesela.maze.router import Router
    from tesela.maze.scenarios import run_scenarios
    from tesela.maze.solving import METHODS, Solution, distances, shortest_path, solve, trace
    from tesela.maze.tree import Tree, build_tree
    from tesela.maze.walking import Walk

_MODULES = {
    "animations": ("animate_search", "animate_tree"),
    "arrays": ("from_array", "to_array"),
    "comparing": ("compare",),
    "counting.listing": ("paths",),
    "counting.totals": ("count_paths", "count_shortest_paths"),
    "formats": ("FORMATS", "draw_on_picture", "load", "parse", "save", "to_bytes"),
    "generators.animation": ("generation",),
    "generators.making": ("GENERATORS", "census", "generate", "generators_for"),
    "generators.masks": ("load_mask",),
    "model": ("Maze",),
    "router": ("Router",),
    "scenarios": ("run_scenarios",),
    "solving": ("METHODS", "Solution", "distances", "shortest_path", "solve", "trace"),
    "tree": ("Tree", "build_tree"),
    "walking": ("Walk",),
}

__all__ = [
    "FORMATS", "GENERATORS", "METHODS", "Maze", "Router", "Solution", "Tree", "Walk",
    "animate_search", "animate_tree", "build_tree", "census", "compare", "count_paths",
    "count_shortest_paths", "distances", "draw_on_picture", "from_array", "generate", "generation",
    "generators_for", "load", "load_mask", "parse", "paths", "run_scenarios", "save",
    "shortest_path", "solve", "to_array", "to_bytes", "trace",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    """Import on first use, so that solving a small maze loads no generator and no counter."""
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
