"""A request that the server turns down, in words that the page can translate."""

import math
from collections.abc import Sequence

from krampus.core.game import Json
from krampus.text import Phrase, phrase, say


class RefusalError(Exception):
    def __init__(self, status: int, why: Phrase | str, names: Sequence[str] = (), retry_after: float = 0) -> None:
        """`why` is a phrase, or the key of one."""
        self.status = status
        self.text = phrase(why) if isinstance(why, str) else why
        self.headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
        if retry_after:
            self.headers["Retry-After"] = str(math.ceil(retry_after))
        super().__init__(say(self.text, names))

    @property
    def body(self) -> Json:
        return {"detail": str(self), "text": self.text}


def at_limit(key: str, limit: int) -> RefusalError:
    """There are as many of something as there may be."""
    return RefusalError(429, phrase(key, limit=limit))
