"""Checking one student's work against an exercise.

`trials` judges one run, `marking` turns many into a result, and `report` words it. For source
files, `candidates` lists each way to run them (as a program, by `calls` to a function, or as one of
the endless `scripts`), and `choosing` finds the one that is the student's answer.
"""
