"""The table database, in SQLite."""
