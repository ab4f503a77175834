"""The kernels that fill endgame tables and read them."""
