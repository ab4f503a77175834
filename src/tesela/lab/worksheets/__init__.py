"""Worksheets. `questions` and `by_hand` set them, and `pages` and `paper` lay them out."""
