"""The compiled twins of the solvers in the folder above. Importing one loads LLVM."""
