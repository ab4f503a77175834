"""The web page: the ES modules in static/, and the Python that answers them.

The page holds no game rule. Its requests go to a `dispatcher`, which hands each to a game's
`editor`; `life`, `maze` and `game2048` change a document and answer with scenes, which the page
only paints. Only `server`, `guard` and `tab` know that requests come by WebSocket.
"""
