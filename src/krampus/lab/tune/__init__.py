"""Searching a pack's card counts for target win rates. docs/designing.md has the method."""
