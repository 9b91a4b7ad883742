"""Rulebooks for the page, print and the docs: a Mustache template of Markdown for each game, filled with its values."""

import string
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from pystache import Renderer

from krampus import text
from krampus.catalog import registration
from krampus.core.game import AnyGame, Json

# Markdown reads a character reference as plain text wherever it stands, even in a table or a picture's description.
_ESCAPES = {ord(mark): f"&#{ord(mark)};" for mark in string.punctuation}


def fill(english: Path, values: Json, language: str = "en") -> str:
    """Markdown in which each value is plain text. It is all in English if the template has no translation."""
    template = text.translation_of(english, language)
    if template == english or language not in text.languages():
        language = "en"

    def said(value: Any) -> Any:
        if isinstance(value, dict):
            return text.say(value, (), language) if "key" in value else {name: said(value[name]) for name in value}
        return list(map(said, value)) if isinstance(value, list) else value

    def escape(value: str) -> str:
        return " ".join(text.say(value, (), language).split()).translate(_ESCAPES)

    markdown: str = Renderer(escape=escape, missing_tags="strict").render(template.read_text("utf-8-sig"), said(values))
    return markdown


def rulebook_markdown(game: AnyGame, language: str = "en", *, paper: bool = False) -> str:
    """The game's rulebook, in English if it has none in this language, and empty if it has none at all."""
    values_of = registration(game.name).rulebook_values
    values = values_of(game) if values_of else {}
    template = text.rulebooks().get(values.get("book", game.name))
    return fill(template, values | {"paper": paper}, language) if template else ""


def rulebook_html(game: AnyGame, language: str = "en") -> str:
    """The rulebook as an HTML fragment. Its pictures have relative addresses: `art/NAME.svg`."""
    html: str = MarkdownIt("commonmark", {"html": False}).enable("table").render(rulebook_markdown(game, language))
    # Column alignment comes as a style attribute, which the page's content security policy forbids.
    return html.replace(' style="text-align:', ' data-align="')
