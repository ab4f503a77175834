"""A player for 2048, on any board.

Try it with: tesela 2048 auto --games 10 --player player.py:player
"""


def player(position):
    """Return one of position.legal_moves. position.rows holds the tiles."""
    best, most = None, -1
    for direction in position.legal_moves:
        after = position.move(direction)
        # This takes the most points now. Can you look further ahead?
        if after.gained > most:
            best, most = direction, after.gained
    return best
