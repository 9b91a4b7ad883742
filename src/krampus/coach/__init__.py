"""Hints, win chances, and the review of a game."""
