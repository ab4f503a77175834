"""Mazes: read a labe.dat and print a path from the entrance to the exit, or nothing.

Try it with: tesela check maze -- maze.py
"""

import sys
from pathlib import Path

FREE, WALL, ENTRANCE, EXIT = 0, 1, 2, 3


def find_path(maze, start):
    """A list of (row, col) from start to the exit; empty if there is none. maze[row, col]."""
    path = []
    # Your code starts here.
    # Your code ends here.
    return path


def read_maze():
    """Type the name of a file, or the maze itself. Rows and columns count from 1."""
    typed = input("File name: ").strip()
    text = f"{typed} {sys.stdin.read()}" if typed.isdigit() else Path(typed).read_text()
    rows, cols, *cells = map(int, text.split())
    return {(n // cols + 1, n % cols + 1): cells[n] for n in range(rows * cols)}


for place in find_path(read_maze(), (2, 2)):
    print(*place)
