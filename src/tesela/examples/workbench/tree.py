"""The maze practical: build the tree of a maze, and print the path to each exit.

Try it with: tesela check tree -- tree.py
"""

from pathlib import Path

FREE, WALL, ENTRANCE, EXIT = 0, 1, 2, 3


class Node:
    def __init__(self, place):
        self.place = place
        self.children = []  # None is an empty child


def grow(maze, place, visited):
    """The tree that grows from this (row, col), or None if it is a wall or has been visited."""
    node = None
    # Your code starts here.
    # Your code ends here.
    return node


def walk(maze, node, path):
    """Walk the tree in preorder. At each exit, print the path from the entrance."""
    # Your code starts here.
    # Your code ends here.


def read_maze():
    """Rows and columns count from 1."""
    rows, cols, *cells = map(int, Path(input("File name: ")).read_text().split())
    return {(n // cols + 1, n % cols + 1): cells[n] for n in range(rows * cols)}


labyrinth = read_maze()
walk(labyrinth, grow(labyrinth, (2, 2), set()), [])
