"""The classroom and the lab: check a student's program, make a worksheet, sweep an experiment.

>>> from tesela import Board, lab
>>> lab.sweep(lab.RuleStudy(Board(8), steps=10), "rules.csv", limit=50, seed=1)
Swept(rows=50, added=50, seed=1)
"""

import lazy_loader

# The public names are in __init__.pyi. Each is imported on first use, to start quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
