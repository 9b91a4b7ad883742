"""Searching a pack's card counts for target win rates. docs/tuning.md has the method."""
