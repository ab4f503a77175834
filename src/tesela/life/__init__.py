"""Conway's Life and its relatives, on any board and on the unbounded plane.

>>> from tesela import life
>>> life.run(life.load("r-pentomino"), 100).population
121
"""

import lazy_loader

# The public names are in __init__.pyi. Each is imported on first use, to start quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
