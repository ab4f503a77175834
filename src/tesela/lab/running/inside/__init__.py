"""What runs beside the student's code, in their process.

The sandbox hides Tesela, so this package is copied in under another name. It may import only the
standard library, and its own modules by relative names.
"""
