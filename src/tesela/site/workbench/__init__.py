"""A student's code, run on a board or checked. Only the site's sandbox calls it, never a server.

A *task* is what the student is asked to write. Its *driver* has their code play a game, and tells
a `Recorder` of each *step* of the board. A *moment* is a place on the timeline: a step, or a line.
"""
