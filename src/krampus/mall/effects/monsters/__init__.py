"""Monsters' abilities: one a file. `base.py` says what such a file must hold."""
