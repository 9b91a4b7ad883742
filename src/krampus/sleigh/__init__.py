"""Runaway Sleigh: a dice duel between Santa and Krampus."""
