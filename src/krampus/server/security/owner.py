"""The owner's key, which lists, enters and deletes every table."""

import os
from pathlib import Path

from krampus.tables.tokens import new_secret


def owner_key(folder: Path) -> str:
    """Read the key, or on first use make it, readable by its user alone."""
    path = folder / "owner.key"
    if path.exists() and (key := path.read_text(encoding="ascii", errors="ignore").strip()):
        return key
    key = new_secret()
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        file.write(key)
    return key
