"""Life: read a pattern from a file, and put it on an empty board.

Try it with: tesela check insert-figure -- insert_figure.py
"""

from pathlib import Path


def insert_figure(filename, bs, i, j):
    """The board has bs rows and bs columns. The corner goes to row i, column j, from 1."""
    lines = Path(filename).read_text().strip().splitlines()
    figure = [[int(word) for word in line.split()] for line in lines]
    board = [[0] * bs for _ in range(bs)]
    # Your code starts here.
    # Your code ends here.
    return board
