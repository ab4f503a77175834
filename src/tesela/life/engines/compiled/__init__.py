"""The compiled twins of the engines in the folder above. Importing one loads LLVM."""
