"""Running students' code, and ending it whatever it does. Nothing here knows a right answer.

`programs` runs a command as it is given. A submission gets a `WorkArea` instead, in the `sandbox`
if there is one. There a `Harness` stays alive from case to case, and runs what `inside` holds.
`sources` finds a submission's code, and `python_source` and `octave_source` outline it.
"""
