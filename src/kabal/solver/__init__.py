"""All search, and the only place where Numba appears. Importing this package loads none of it."""
