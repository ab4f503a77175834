"""Checking a student's program, written in any language.

An `exercise` (`slide`, `life` or `maze`) makes cases and judges answers. `programs` runs a
command, `answers` finds the answer in what it printed, `marking` shrinks a failure, `report` words
it, and `submissions` does all that for a folder.
"""
