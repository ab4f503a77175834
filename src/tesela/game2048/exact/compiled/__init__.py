"""The kernels of exact play. Importing them loads LLVM."""
