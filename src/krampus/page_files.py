"""The files that make up the page, for whichever host serves it."""

import json
import re
from pathlib import Path

from krampus import art, text

WEB = Path(__file__).parent / "web"
_STYLE_SHEET = re.compile(r' *<link rel="stylesheet" href="\{static\}/(.*?)">\n')


def page_files() -> dict[str, bytes]:
    """The contents of each file, by its path from the page's scripts."""
    paths = {
        path.relative_to(WEB).as_posix(): path for path in WEB.rglob("*") if path.suffix in (".js", ".css", ".html")
    }
    paths |= {f"art/{path.name}": path for path in art.drawings().values()}
    files = {name: path.read_bytes() for name, path in sorted(paths.items())}
    return (
        files
        | _with_one_style_sheet(files)
        | {f"text/{language}.json": _page_messages(language) for language in text.languages()}
        | {"sprite.svg": art.sprite().encode(), "languages.json": json.dumps({"languages": text.languages()}).encode()}
    )


def _with_one_style_sheet(files: dict[str, bytes]) -> dict[str, bytes]:
    """Each request costs a round trip before anything is drawn."""
    html = (WEB / "index.html").read_text(encoding="utf-8")
    first, *others = _STYLE_SHEET.finditer(html)
    html = html[: first.start(1)] + "all.css" + html[first.end(1) : first.end()] + html[others[-1].end() :]
    return {"index.html": html.encode(), "all.css": b"\n".join(files[link[1]] for link in (first, *others))}


def _page_messages(language: str) -> bytes:
    unsent = ("print.", "grammar.")
    messages = {key: words for key, words in text.catalogue(language).items() if not key.startswith(unsent)}
    return json.dumps(messages, ensure_ascii=False, separators=(",", ":")).encode()
