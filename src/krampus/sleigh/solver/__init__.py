"""Perfect play for a deal of `classic`. Only solving imports NumPy and Numba: reading a solution needs neither."""
