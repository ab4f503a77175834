"""The web page: a server on this machine, and the ES modules in static/ that it hands out.

The page holds no game rule. Each browser tab opens a WebSocket and asks for what it wants
(`tab`); `life`, `maze` and `game2048` answer with scenes, which the page only paints.
"""
