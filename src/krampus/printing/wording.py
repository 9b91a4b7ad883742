"""All that print says. Kits and templates get their words here, and hold none of their own."""

import unicodedata
from pathlib import Path
from typing import Any, NamedTuple

from krampus.core.game import AnyGame, Json
from krampus.printing.prose import parse_markdown
from krampus.rulebooks import fill, rulebook_markdown
from krampus.text import Phrase, catalogue, say

_NOTES = Path(__file__).parent / "kits"


class Wording(NamedTuple):
    language: str = "en"

    def say(self, *phrases: Phrase) -> str:
        return " ".join(self._said(each) for each in phrases)

    def _said(self, part: Any) -> str:
        """Without the soft hyphens that a catalogue has for the page's narrow buttons."""
        words = say(part, (), self.language)
        return words if self.language == "en" else words.replace("\N{SOFT HYPHEN}", "")

    def messages(self) -> dict[str, str]:
        """What `say` in look.typ fills in."""
        return {
            key: words
            for key, words in (catalogue("en") | catalogue(self.language)).items()
            if key.startswith("print.")
        }

    def rulebook(self, game: AnyGame) -> list[Json]:
        return parse_markdown(rulebook_markdown(game, self.language, paper=True))

    def notes(self, game: AnyGame, values: Json) -> list[Json]:
        """How to make a game's kit and set it out."""
        return parse_markdown(fill(_NOTES / f"{game.name}.md", values, self.language))

    def translated(self, value: Any, field: str = "") -> Any:
        """A copy of faces with the shipped packs' text translated. It comes last, as forms are found by the English."""
        if isinstance(value, dict):
            return {key: self.translated(part, key) for key, part in value.items()}
        if isinstance(value, list | tuple):
            return [self.translated(part) for part in value]
        return self._said(value) if value and field in ("name", "flavour", "gift", "kind") else value

    def of_pack(self, value: Any, field: str = "") -> Any:
        """A copy of a pack's text in which white space is as the page shows it: only flavour keeps its line breaks."""
        if isinstance(value, dict):
            return {key: self.of_pack(part, key) for key, part in value.items()}
        if isinstance(value, list | tuple):
            return [self.of_pack(part) for part in value]
        if not isinstance(value, str):
            return value
        lines = value.split("\n") if field == "flavour" else [value]
        return "\n".join(_isolated(" ".join(line.split())) for line in lines)


def _isolated(line: str) -> str:
    """Mark text that runs from right to left, so that its punctuation stays at its own end."""
    first = next((way for way in map(unicodedata.bidirectional, line) if way in ("L", "R", "AL")), "L")
    return line if first == "L" else f"\N{RIGHT-TO-LEFT ISOLATE}{line}\N{POP DIRECTIONAL ISOLATE}"
