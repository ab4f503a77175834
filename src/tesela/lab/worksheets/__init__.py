"""Worksheets: `questions` sets them, as scenes, and `pages` lays them out to be printed."""
