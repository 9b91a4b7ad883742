"""Everything that the games say. Python and the browser read the same catalogues, one JSON file a language."""

import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, reduce
from itertools import count
from pathlib import Path
from typing import Any, NotRequired, cast

from typing_extensions import TypedDict

FOLDER = Path(__file__).parent


class Phrase(TypedDict):
    key: str
    args: NotRequired[dict[str, object]]  # each is a number, a pack's text, a seat, a phrase, or a list of these


def phrase(key: str, **args: object) -> Phrase:
    return {"key": key, "args": args} if args else {"key": key}


def sentences(parts: Iterable[Phrase]) -> Phrase:
    """One or more, in a row."""
    return reduce(lambda first, second: phrase("both", first=first, second=second), parts)


def who(seat: int) -> dict[str, int]:
    """Stands for a player's name, which the rules do not know."""
    return {"seat": seat}


def without_odds(action: Phrase) -> Phrase:
    """An action's words without its odds, which beside a win chance would be mistaken for it."""
    return cast(Phrase, action["args"]["what"]) if action["key"] == "with_odds" else action


def distinct(names: Sequence[str]) -> list[str]:
    """Number the names that look alike, so that a sentence can tell "Sam 1" from "Sam 2"."""
    looks, labels = list(map(_look, names)), list(names)
    if len(set(looks)) == len(looks):
        return labels
    for at, name in enumerate(names):
        if looks.count(looks[at]) > 1:
            numbered = (f"{name} {number}" for number in count(1))
            labels[at] = next(label for label in numbered if _look(label) not in map(_look, labels))
    return labels


@lru_cache(4096)
def _look(name: str) -> str:
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Cf", "Zs"))


@cache
def catalogue(language: str) -> dict[str, str]:
    messages: dict[str, str] = json.loads((FOLDER / f"{language}.json").read_text(encoding="utf-8-sig"))
    return messages


def languages() -> dict[str, str]:
    """Each language's own name for itself, by its tag."""
    return {path.stem: catalogue(path.stem).get("language", path.stem) for path in sorted(FOLDER.glob("*.json"))}


def rulebooks() -> dict[str, Path]:
    """The rulebooks' templates by name: "mall" is in English, and "mall.de" would be its translation."""
    return {path.stem: path for path in sorted((FOLDER / "rules").glob("*.md"))}


@cache
def _pieces(key: str, one: bool) -> list[str]:
    """A message's plain text and the names of its arguments, in turn."""
    messages = catalogue("en")
    return re.split(r"\{(\w+)\}", messages.get(key + ".one", messages[key]) if one else messages[key])


def say(part: Any, names: Sequence[str] = ()) -> str:
    """A phrase in English. `web/text.js` does the same in the reader's language."""
    if isinstance(part, dict):
        if "seat" in part:
            return names[int(part["seat"])]
        args = part.get("args", {})
        words = _pieces(part["key"], args.get("count") == 1).copy()
        for at in range(1, len(words), 2):
            words[at] = say(args[words[at]], names)
            if words[at].endswith((".", "!", "?")):  # such as a card named "Cuckoo!"
                words[at + 1] = words[at + 1].removeprefix(".")
        return "".join(words)
    if isinstance(part, (list, tuple)):
        words = [say(each, names) for each in part]
        return " and ".join([", ".join(words[:-1]), words[-1]]) if len(words) > 1 else "".join(words)
    return str(part)
