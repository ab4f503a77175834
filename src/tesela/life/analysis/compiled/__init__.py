"""Compiled twins: the unbounded plane as tiles, and soups run on them until they are ash."""
