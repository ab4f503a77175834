"""What a pattern is, and what becomes of it.

`identifying` follows one pattern along a `timeline`, and asks `ash`, `machines` and `spreading`
what it has become. `counting` takes a census: `soups` are `settling` into ash, which is parted
into `objects`.
"""
