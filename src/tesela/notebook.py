"""Lets boards, patterns, mazes, games and animations show themselves in a notebook."""

from importlib import import_module


class ShowsItself:
    """For a board, a scene, an animation, or anything with a `scene()` method."""

    def _repr_mimebundle_(self, **options: object) -> dict[str, object]:
        # The one call up the layers, and only a notebook makes it.
        return import_module("tesela.render").notebook_bundle(self)
