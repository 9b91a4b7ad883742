"""Rewrite docs/rules/ from the rulebooks' templates, with each game's default options."""

from pathlib import Path

from krampus.catalog import GAMES, make_game
from krampus.rulebooks import rulebook_markdown
from krampus.text import rulebooks

FOLDER = Path(__file__).parents[1] / "docs" / "rules"
NOTICE = "<!-- Edit src/krampus/text/rules/{}.md, then run: .venvs/dev/bin/python scripts/rulebooks.py -->\n\n"


def pages() -> dict[Path, str]:
    """What each page should hold. A translation gets no page, and nor does the book for gentle packs."""
    books = {name: rulebook_markdown(make_game(name, {})) for name in GAMES if name in rulebooks()}
    return {
        FOLDER / f"{name}.md": NOTICE.format(name) + book.replace("](art/", "](../../src/krampus/art/drawings/")
        for name, book in books.items()
    }


if __name__ == "__main__":
    for path, page in pages().items():
        path.write_text(page, encoding="utf-8", newline="\n")
