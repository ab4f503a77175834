"""The compiled twins of `engine`. Importing one loads LLVM."""
