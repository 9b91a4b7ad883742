"""Who sends a request, and the secrets that a command hands out: table ids and tokens."""

import hashlib
import secrets
from typing import Final, NamedTuple

from krampus.tables.requests import Command

HOST: Final = -1  # the role of a host's token; a seat's role is its number


class Caller(NamedTuple):
    token: str = ""
    address: str = ""  # what rate limits count by
    is_owner: bool = False  # of the server, or of the browser that holds the tables


def new_secret() -> str:
    return secrets.token_hex(16)


def digest(token: str) -> str:
    """Hash a token for storing. Tokens are long and random, so a quick hash is enough."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Sending:
    """Derives a command's receipt and secrets from its token and id, so that a repeat gets the same ones."""

    def __init__(self, caller: Caller, command: Command) -> None:
        self.caller = caller
        self._seed = repr((caller.token, type(command).__name__, getattr(command, "table", None), command.id))
        self.receipt = self.secret("receipt")[:16] if command.id else None
        if not command.id:
            self._seed = new_secret()

    def secret(self, purpose: str | int) -> str:
        """A table's id, or the token of a role."""
        return digest(f"{self._seed} {purpose}")[:32]
