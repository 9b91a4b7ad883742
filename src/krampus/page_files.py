"""The files that make up the page, for whichever host serves it."""

import json
from pathlib import Path

from krampus import art, text

WEB = Path(__file__).parent / "web"


def page_files() -> dict[str, bytes]:
    """The contents of each file, by its path from the page's scripts."""
    paths = {
        path.relative_to(WEB).as_posix(): path for path in WEB.rglob("*") if path.suffix in (".js", ".css", ".html")
    }
    paths |= {f"art/{path.name}": path for path in art.drawings().values()}
    paths |= {f"text/{path.name}": path for path in text.FOLDER.glob("*.json")}
    files = {name: path.read_bytes() for name, path in sorted(paths.items())}
    return files | {
        "text/en.json": json.dumps(text.catalogue.__wrapped__("en"), indent=2, ensure_ascii=False).encode(),
        "sprite.svg": art.sprite().encode(),
        "languages.json": json.dumps({"languages": text.languages()}).encode(),
    }
