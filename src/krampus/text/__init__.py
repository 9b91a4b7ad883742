"""Everything that the games say. Python and the browser read the same catalogues, one JSON file a language."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, reduce
from itertools import count
from pathlib import Path
from typing import Any, NotRequired, cast

from typing_extensions import TypedDict

FOLDER = Path(__file__).parent
PLURALS = ("zero", "one", "two", "few", "many")


class Phrase(TypedDict):
    key: str
    args: NotRequired[dict[str, object]]  # each is a number, a pack's text, a seat, a phrase, or a list of these


def phrase(key: str, **args: object) -> Phrase:
    return {"key": key, "args": args} if args else {"key": key}


def sentences(parts: Iterable[Phrase]) -> Phrase:
    """One or more, in a row."""
    return reduce(lambda first, second: phrase("both", first=first, second=second), parts)


def counted(things: Iterable[str | int]) -> list[Phrase]:
    """A list that names each thing once, with its number if there are several."""
    return [phrase("times", what=thing, count=count) for thing, count in Counter(things).items()]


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


def translation_of(template: Path, language: str) -> Path:
    """mall.de.md for mall.md, or the English one if there is none."""
    return next((path for path in template.parent.iterdir() if path.name == f"{template.stem}.{language}.md"), template)


def message(key: str, language: str) -> str:
    """What a translation leaves out stays English."""
    messages = catalogue(language)
    return messages[key] if key in messages else catalogue("en")[key]


@cache
def _plurals(language: str) -> dict[str, re.Pattern[str]]:
    """The counts that take each plural form. The page has them from the browser."""
    return {form: re.compile(counts) for form in PLURALS if (counts := catalogue(language).get(f"grammar.{form}"))}


def _template(key: str, count: object, form: str, language: str) -> str:
    own = catalogue(language)
    if count is not None:
        plural = next((name for name, counts in _plurals(language).items() if counts.fullmatch(str(count))), "other")
        if f"{key}.{plural}" in own or (key not in own and f"{key}.{plural}" in catalogue("en")):
            key = f"{key}.{plural}"
    return own.get(f"{key}:{form}") or message(key, language)


@cache
def _pieces(template: str) -> list[str]:
    """Plain text, an argument's name, the form that is asked of it, plain text, and so on."""
    return re.split(r"\{(\w+):?(\w*)\}", template)


def say(part: Any, names: Sequence[str] = (), language: str = "en", asked: tuple[str, str] = ("", "")) -> str:
    """A phrase, or any part of one, as `web/text.js` says it. `asked` is ("monster", "acc") for {monster:acc}."""
    argument, form = asked
    if isinstance(part, dict):
        if "seat" in part:
            return names[int(part["seat"])]
        args = part.get("args", {})
        said, *rest = _pieces(_template(part["key"], args.get("count"), form, language))
        for name, wanted, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            words = say(args[name], names, language, (name, wanted.lower()))
            said += words[:1].upper() + words[1:] if wanted[:1].isupper() else words
            said += after.removeprefix(".") if words.endswith((".", "!", "?")) else after  # a card named "Cuckoo!"
        return said
    if isinstance(part, (list, tuple)):
        *others, last = [say(each, names, language, asked) for each in part] or [""]
        if not others:
            return last
        return message("grammar.comma", language).join(others) + message("grammar.and", language) + last
    own = catalogue(language)
    plain = own.get(f"pack:{part}", str(part))
    return own.get(f"pack:{part}:{form}") or own.get(f"own:{argument}:{form}", "{text}").replace("{text}", plain)
