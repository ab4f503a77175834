"""Conway's Life and its relatives, on any board and on the unbounded plane."""
