"""An exercise of a teacher's own: count the live neighbours of each cell.

Try it with: tesela check neighbours.py --each submissions --out marks.xlsx
"""

POINTS = 10
RUBRIC = {"counting-itself": 7}


def case(random):
    """A table of 0 and 1. For several arguments, return a tuple."""
    side = random.randint(3, 6)
    return [[random.randint(0, 1) for _col in range(side)] for _row in range(side)]


def solution(board):
    sums = counting_itself(board)
    side = range(len(board))
    return [[sums[row][col] - board[row][col] for col in side] for row in side]


def counting_itself(board):
    """counting a cell as one of its own neighbours."""

    def block(row, col):
        lines = board[max(row - 1, 0) : row + 2]
        return sum(sum(line[max(col - 1, 0) : col + 2]) for line in lines)

    side = range(len(board))
    return [[block(row, col) for col in side] for row in side]


MISTAKES = [counting_itself]
