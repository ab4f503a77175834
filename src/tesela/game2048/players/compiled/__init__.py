"""The compiled twins of the players in the folder above. Importing one loads LLVM."""
