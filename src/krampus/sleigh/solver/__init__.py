"""Perfect play for one deal. Only solving imports NumPy and Numba: reading a solution needs neither."""
