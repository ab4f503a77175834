"""2048: all four moves, made from one slide by turning the board.

Try it with: tesela check moves -- moves.py
"""


def slide_left(row):
    """Slide one row, a list of four numbers. 0 is an empty cell."""
    tiles = [tile for tile in row if tile != 0]
    result = []
    while tiles:
        tile = tiles.pop(0)
        if tiles and tiles[0] == tile:
            tile += tiles.pop(0)
        result.append(tile)
    return result + [0] * (len(row) - len(result))


def rotate(board):
    """A quarter turn, anticlockwise: the top row becomes the left column."""
    return [[row[col] for row in board] for col in (3, 2, 1, 0)]


def move_left(board):
    return [slide_left(row) for row in board]


def move_up(board):
    """Turn the board, move left, and go on turning until it is upright again."""
    # Your code starts here.
    board = move_left(rotate(board))
    board = rotate(rotate(rotate(board)))
    # Your code ends here.
    return board


def move_right(board):
    # Your code starts here.
    board = move_left(rotate(rotate(board)))
    board = rotate(rotate(board))
    # Your code ends here.
    return board


def move_down(board):
    # Your code starts here.
    board = move_left(rotate(rotate(rotate(board))))
    board = rotate(board)
    # Your code ends here.
    return board
