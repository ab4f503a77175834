"""Many paths to look at: one after another, or all in one picture."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tesela.i18n import _
from tesela.maze.counting.listing import paths
from tesela.maze.model import Maze
from tesela.scene import Animation, Ink, Scene, shades


def paths_animation(maze: Maze, limit: int | None) -> Animation:
    def frames() -> Iterator[Scene]:
        number = 0
        for number, path in enumerate(paths(maze, limit), 1):
            title = _("Path {0:,}. Steps: {1:,}.").format(number, len(path) - 1)
            yield replace(maze.scene(path), title=title)
        if not number:
            yield replace(maze.scene(), title=_("No path to show."))

    return Animation(frames, seconds=0.4)


def paths_scene(maze: Maze, limit: int | None) -> Scene:
    """A shortest path, over cells that darken with the number of paths through them."""
    uses = np.zeros(len(maze.board), np.int64)
    for path in paths(maze, limit):
        uses[path] += 1
    scene, total = maze.scene(next(paths(maze, limit), None)), int(uses[maze.entrance])
    shaded = (uses > 0) & ~np.isin(scene.inks, (Ink.ENTRANCE, Ink.EXIT))
    scene.inks[shaded] = shades(0.1 + 0.6 * uses[shaded] / total)
    caption = _("Paths: {0:,}. Darker cells lie on more of them.").format(total)
    return replace(scene, caption=caption)
