"""Everything that the games say. Python and the browser read the same catalogues, one JSON file a language."""

import json
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

FOLDER = Path(__file__).parent

# {"key": ..., "args": {...}}. An argument is a number, a pack's text, a seat, a phrase, or a list of these.
Phrase: TypeAlias = dict[str, Any]


def phrase(key: str, **args: object) -> Phrase:
    return {"key": key, "args": args} if args else {"key": key}


def who(seat: int) -> dict[str, int]:
    """Stands for a player's name, which the rules do not know."""
    return {"seat": seat}


@cache
def catalogue(language: str) -> dict[str, str]:
    messages: dict[str, str] = json.loads((FOLDER / f"{language}.json").read_text(encoding="utf-8-sig"))
    return messages


def languages() -> dict[str, str]:
    """Each language's own name for itself, by its tag."""
    return {path.stem: catalogue(path.stem).get("language", path.stem) for path in sorted(FOLDER.glob("*.json"))}


def say(part: Any, names: Sequence[str] = ()) -> str:
    """A phrase in English. `web/text.js` does the same in the reader's language."""
    if isinstance(part, list | tuple):
        words = [say(each, names) for each in part]
        return " and ".join([", ".join(words[:-1]), words[-1]]) if len(words) > 1 else "".join(words)
    if not isinstance(part, dict):
        return str(part)
    if "seat" in part:
        return names[int(part["seat"])]
    messages, args = catalogue("en"), part.get("args", {})
    template = messages.get(part["key"] + ".one") if args.get("count") == 1 else None
    return re.sub(r"\{(\w+)\}", lambda slot: say(args[slot[1]], names), template or messages[part["key"]])
