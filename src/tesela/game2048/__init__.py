"""2048 on any board: the game, its players, learning, and exact play.

>>> from tesela import game2048
>>> game2048.move([[2, 2, 4, 4]], "left").tiles.tolist()
[[4, 8, 0, 0]]
"""

import lazy_loader

# The public names are in __init__.pyi. Each is imported on first use, to start quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
