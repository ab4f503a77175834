"""The compiled twins of the modules in the folder above. Importing one loads LLVM."""
