"""The `PictureStore` port in a browser, where the page's canvas does Pillow's work."""

import base64
import json
from collections.abc import Callable, Sequence
from typing import Literal, Protocol, TypeVar

from krampus.core.errors import PackError
from krampus.core.pictures import Cleaner, Pictures, check_picture, is_clean, stripped
from krampus.inbrowser.store import Trouble
from krampus.tables.ports import Runner, Work
from krampus.tables.refusals import RefusalError

T = TypeVar("T")


class PictureDatabase(Protocol):
    """`web/inbrowser/pictures.js`. Pictures cross in base64, as values of a JSON object."""

    async def redraw(self, picture: str, /) -> str:
        """It has the small, upright `picture`, or else `why` there is none."""

    async def keep(self, pictures: str, /) -> Literal["done"] | Trouble: ...

    async def read(self, names: str, /) -> str: ...


def _text(picture: bytes) -> str:
    return base64.b64encode(picture).decode()


class BrowserPictures:
    def __init__(self, database: PictureDatabase, runner: Runner) -> None:
        self._database, self._run = database, runner.run

    async def run_with_cleaner(self, work: Work, job: Callable[[bytes, Cleaner], T], file: bytes) -> T:
        """A job cannot wait for the canvas. So a first run finds the pictures that need it, and a second gets them."""
        redrawn: dict[bytes, dict[str, str]] = {}

        def note(picture: bytes) -> bytes:
            check_picture(picture)
            if not is_clean(picture):
                redrawn[picture] = {}
            return picture

        def clean(picture: bytes) -> bytes:
            check_picture(picture)
            if not (answer := redrawn.get(picture)):
                return picture
            if "why" in answer:
                raise PackError(answer["why"])
            return stripped(base64.b64decode(answer["picture"]))

        result = await self._run(work, job, file, note)
        for picture in redrawn:
            redrawn[picture] = json.loads(await self._database.redraw(_text(picture)))
        return await self._run(work, job, file, clean) if redrawn else result

    async def keep(self, pictures: Pictures) -> None:
        result = await self._database.keep(json.dumps({name: _text(picture) for name, picture in pictures.items()}))
        if result != "done":
            raise RefusalError(507, "refused.picture.full" if result == "full" else "refused.picture.blocked")

    async def read(self, names: Sequence[str]) -> Pictures:
        found = json.loads(await self._database.read(json.dumps(names))) if names else {}
        return {name: base64.b64decode(text) for name, text in found.items()}
