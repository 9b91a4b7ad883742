"""Slow work, in threads and other processes."""
