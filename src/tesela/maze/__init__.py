"""Mazes on any board: read, generate, solve, list and count."""

import lazy_loader

# The public names are in __init__.pyi. Each is imported on first use, to start quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
