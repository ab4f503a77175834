"""2048: read a 4x4 board and print it slid to the left.

Try it with: tesela check slide -- slide.py
"""


def slide_left(row):
    """Slide one row, a list of four numbers. 0 is an empty cell."""
    result = list(row)
    # Your code starts here.
    tiles = [tile for tile in row if tile != 0]
    result = []
    while tiles:
        tile = tiles.pop(0)
        if tiles and tiles[0] == tile:
            tile += tiles.pop(0)
        result.append(tile)
    result += [0] * (len(row) - len(result))
    # Your code ends here.
    return result


for _ in range(4):
    print(*slide_left([int(word) for word in input().split()]))
