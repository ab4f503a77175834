"""`tesela check`, `tesela worksheet` and `tesela sweep`."""
