"""The page's files, under a path that changes whenever they do, so that browsers can keep them for good."""

import gzip
import hashlib
from functools import cache, partial
from pathlib import Path

from krampus import text
from krampus.page_files import page_files

# Our own table: on Windows, Python's can be told by the registry that .js is plain text.
MEDIA_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


class Assets:
    def __init__(self) -> None:
        self._files = page_files()
        self._rulebooks = {f"rules/{name}.html": path for name, path in text.rulebooks().items()}
        contents = [*self._files.values(), *map(Path.read_bytes, self._rulebooks.values())]
        self.version = hashlib.sha256(b"".join(contents)).hexdigest()[:12]
        self.page = self._files["index.html"].decode()
        self._compressed = cache(partial(gzip.compress, mtime=0))

    def get(self, name: str, compressed: bool) -> bytes | None:
        if name in self._rulebooks and name not in self._files:
            self._files[name] = self._rulebook(self._rulebooks[name])
        content = self._files.get(name)
        return self._compressed(content) if content and compressed else content

    def _rulebook(self, path: Path) -> bytes:
        from krampus.catalog import make_game
        from krampus.rulebooks import rulebook_html

        game, _, language = path.stem.partition(".")
        html = rulebook_html(make_game(game, {}), language or "en")
        return html.replace('src="art/', f'src="/static/{self.version}/art/').encode()
