"""A request that is turned down, in words that the page can translate."""

from collections.abc import Sequence

from krampus.tables.messages import Refusal
from krampus.text import Phrase, phrase, say


class RefusalError(Exception):
    """`status` is numbered as in HTTP. `why` is a phrase or its key, and `names` are the players' that it mentions."""

    def __init__(self, status: int, why: Phrase | str, names: Sequence[str] = (), retry_after: float = 0) -> None:
        self.status, self.retry_after = status, retry_after
        self.text = phrase(why) if isinstance(why, str) else why
        super().__init__(say(self.text, names))

    @property
    def body(self) -> Refusal:
        return {"detail": str(self), "text": self.text}


def at_limit(key: str, limit: int) -> RefusalError:
    return RefusalError(429, phrase(key, limit=limit))


def busy() -> RefusalError:
    return RefusalError(503, "refused.busy", retry_after=1)
