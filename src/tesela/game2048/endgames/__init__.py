"""Endgame tables: the exact chance of making the next large tile beside a block of larger ones."""
