"""Life: read a table of 0 and 1 and print its next generation under B3/S23.

Try it with: tesela check life -- life.py
"""

import sys


def next_generation(board):
    """board[row][col] is 1 for a live cell. Beyond the edges every cell is dead."""
    result = [list(row) for row in board]
    # Your code starts here.
    for row in range(len(board)):
        for col in range(len(board[0])):
            near_rows = board[max(row - 1, 0) : row + 2]
            block = sum(sum(line[max(col - 1, 0) : col + 2]) for line in near_rows)
            neighbours = block - board[row][col]
            result[row][col] = int(neighbours == 3 or (neighbours == 2 and board[row][col] == 1))
    # Your code ends here.
    return result


table = [[int(word) for word in line.split()] for line in sys.stdin if line.strip()]
for line in next_generation(table):
    print(*line)
