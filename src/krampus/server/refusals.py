"""A request that the server turns down, in words that the page can translate."""

from collections.abc import Sequence

from krampus.text import Phrase, phrase, say


class RefusalError(Exception):
    def __init__(self, status: int, why: Phrase | str, names: Sequence[str] = ()) -> None:
        """`why` is a phrase, or the key of one."""
        self.status = status
        self.text = phrase(why) if isinstance(why, str) else why
        super().__init__(say(self.text, names))
