"""What items and shoppers' powers can do: one effect a file. `base.py` says what such a file must hold."""
