"""Rulebooks for the page, print and the docs: a Mustache template of Markdown for each game, filled with its values."""

import string
from collections.abc import Mapping
from pathlib import Path

from markdown_it import MarkdownIt
from pystache import Renderer

from krampus import text
from krampus.catalog import registration
from krampus.core.game import AnyGame, Json

# Markdown reads a character reference as plain text wherever it stands, even in a table or a picture's description.
_ESCAPES = {ord(mark): f"&#{ord(mark)};" for mark in string.punctuation}


def fill(template: Path, values: Json, messages: Mapping[str, str] | None = None) -> str:
    """Markdown in which each value is plain text, and a pack's words are translated if `messages` has them."""

    def escape(value: str) -> str:
        return " ".join((messages or {}).get(f"pack:{value}", value).split()).translate(_ESCAPES)

    markdown: str = Renderer(escape=escape, missing_tags="strict").render(template.read_text("utf-8-sig"), values)
    return markdown


def rulebook_markdown(game: AnyGame, language: str = "en", *, paper: bool = False) -> str:
    """The game's rulebook, in English if it has none in this language, and empty if it has none at all."""
    values_of = registration(game.name).rulebook_values
    values = values_of(game) if values_of else {}
    book = values.get("book", game.name)
    translated = text.rulebooks().get(f"{book}.{language}")
    template = translated or text.rulebooks().get(book)
    if template is None:
        return ""
    messages = text.catalogue(language) if translated and language in text.languages() else {}
    return fill(template, values | {"paper": paper}, messages)


def rulebook_html(game: AnyGame, language: str = "en") -> str:
    """The rulebook as an HTML fragment. Its pictures have relative addresses: `art/NAME.svg`."""
    html: str = MarkdownIt("commonmark", {"html": False}).enable("table").render(rulebook_markdown(game, language))
    # Column alignment comes as a style attribute, which the page's content security policy forbids.
    return html.replace(' style="text-align:', ' data-align="')
