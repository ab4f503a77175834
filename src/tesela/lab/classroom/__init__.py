"""Marking a whole class.

`roster` finds the submissions in a folder or a zip, `unpacking` copies one out, and `classes` marks
them all. The results go to `spreadsheets`, `moodle`, `gradescope` and a `page`.
"""
