"""The unbounded plane. `quadtree` and `macrocell` need only NumPy; `engine` imports Numba."""
