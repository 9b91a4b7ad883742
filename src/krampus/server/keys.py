"""Secrets: table ids, the tokens of hosts and seats, and the owner's key."""

import hashlib
import os
import secrets
from pathlib import Path
from typing import Final

HOST: Final = -1  # the role of a host token; a seat's role is its number


def new_secret() -> str:
    return secrets.token_hex(16)


def digest(token: str) -> str:
    """Tokens are stored only like this. They are long and random, so a quick hash is enough."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def owner_key(folder: Path) -> str:
    """Made on first use, and readable by its user alone."""
    path = folder / "owner.key"
    if path.exists() and (key := path.read_text(encoding="ascii", errors="ignore").strip()):
        return key
    key = new_secret()
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        file.write(key)
    return key
