"""The page's files, under a path that changes whenever they do, so that browsers can keep them for good."""

import gzip
import hashlib
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

from krampus import art, text

_WEB = Path(__file__).parents[2] / "web"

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
        files = {path.relative_to(_WEB).as_posix(): path for path in _WEB.rglob("*") if path.suffix in MEDIA_TYPES}
        files |= {f"art/{path.name}": path for path in art.drawings().values()}
        files |= {f"text/{path.name}": path for path in text.FOLDER.glob("*.json")}
        rulebooks = {f"rules/{name}.html": path for name, path in text.rulebooks().items()}
        contents = b"".join(path.read_bytes() for _, path in sorted((files | rulebooks).items()))
        self.version = hashlib.sha256(contents).hexdigest()[:12]

        index = {"languages": text.languages(), "rulebooks": sorted(rulebooks)}
        self._makers: dict[str, Callable[[], bytes]] = {
            **{name: path.read_bytes for name, path in files.items()},
            **{name: partial(self._rulebook, path) for name, path in rulebooks.items()},
            "sprite.svg": lambda: art.sprite().encode(),
            "languages.json": lambda: json.dumps(index).encode(),
        }
        self._made: dict[tuple[str, bool], bytes] = {}
        self.page = files["index.html"].read_text(encoding="utf-8")

    def get(self, name: str, compressed: bool) -> bytes | None:
        if name in self._makers and (name, compressed) not in self._made:
            content = self._makers[name]()
            self._made[name, compressed] = gzip.compress(content, mtime=0) if compressed else content
        return self._made.get((name, compressed))

    def _rulebook(self, path: Path) -> bytes:
        from krampus.catalog import make_game
        from krampus.rulebooks import rulebook_html

        game, _, language = path.stem.partition(".")
        html = rulebook_html(make_game(game, {}), language or "en")
        return html.replace('src="art/', f'src="/static/{self.version}/art/').encode()
