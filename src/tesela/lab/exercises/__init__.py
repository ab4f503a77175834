"""The exercises: each makes cases, knows the right answers, and recognises classic mistakes.

Nothing here runs a student's code. `conventions` is how an exercise says in which ways code may be
called, and `registry` finds an exercise by its name.
"""
