"""Krampusnacht: two Christmas tabletop games, with bots, a table for the browser and a balance lab."""
