"""Life, mazes and 2048 on any board.

>>> import tesela
>>> tesela.Board(6, 8, cells="hex", surface="klein").orientable
False
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tesela.errors import TeselaError

if TYPE_CHECKING:
    from tesela import game2048, life, maze
    from tesela.geometry import Board
    from tesela.render import save_picture

__version__ = "0.1.0"
__all__ = ["Board", "TeselaError", "game2048", "life", "maze", "save_picture"]

_HOMES = {"Board": "tesela.geometry", "save_picture": "tesela.render"}


def __getattr__(name: str) -> Any:
    """Import on first use, so that a command loads only the game it plays."""
    if name in _HOMES:
        return getattr(import_module(_HOMES[name]), name)
    if name in __all__:
        return import_module(f"tesela.{name}")
    raise AttributeError(f"module 'tesela' has no attribute {name!r}")
