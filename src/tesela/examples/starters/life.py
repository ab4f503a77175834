"""Life: read a table of 0 and 1 and print its next generation under B3/S23.

Try it with: tesela check life -- life.py
"""

import sys


def next_generation(board):
    """board[row][col] is 1 for a live cell. Beyond the edges every cell is dead."""
    result = [list(row) for row in board]
    # Your code starts here.
    # Your code ends here.
    return result


table = [[int(word) for word in line.split()] for line in sys.stdin if line.strip()]
for line in next_generation(table):
    print(*line)
