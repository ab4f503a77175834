"""A rule for Life, on any cells and any surface.

Try it with: tesela life run --rule rule.py:rule --watch
"""


def rule(alive, neighbours):
    """alive is 0 or 1, and so is each neighbour. Return the cell's next state."""
    count = sum(neighbours)
    # This is Conway's rule. Change it, and see what grows.
    if alive:
        return count in (2, 3)
    return count == 3
