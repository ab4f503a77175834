"""The compiled twin of `soups`. Importing it loads LLVM."""
