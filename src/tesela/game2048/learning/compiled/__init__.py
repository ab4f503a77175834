"""The compiled twin of the learning in the folder above. Importing it loads LLVM."""
