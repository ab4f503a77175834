"""The kernels that fill endgame tables."""
