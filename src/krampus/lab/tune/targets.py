"""The win rates that a designer asks for."""

import re
from collections.abc import Sequence

from krampus.core.errors import OptionError, no_such, quoted
from krampus.mall.cards import DIFFICULTIES

DEFAULT = {"normal": 0.65}
_LOWEST, _HIGHEST = 0.01, 0.99
_RATE = re.compile(r"(-?(?:[0-9]+\.?[0-9]*|\.[0-9]+))\s*(%?)")


def parse_targets(given: Sequence[str]) -> dict[str, float]:
    """Parse words such as "easy=0.9,normal=65%". The easiest difficulty comes first."""
    targets: dict[str, float] = {}
    for words in given:
        if re.search(r"[0-9],[0-9]", words):
            raise OptionError(f"--target {quoted(words)}: commas part the targets; write a rate as 0.65 or 65%")
        for part in words.split(","):
            try:
                difficulty, rate = _target(part)
            except OptionError as problem:
                raise OptionError(f"--target {quoted(part.strip())}: {problem}") from None
            if targets.setdefault(difficulty, rate) != rate:
                raise OptionError(f"--target: {difficulty} has two targets, {targets[difficulty]:g} and {rate:g}")
    return {name: targets[name] for name in DIFFICULTIES if name in targets} or dict(DEFAULT)


def _target(words: str) -> tuple[str, float]:
    name, equals, value = (part.strip() for part in words.partition("="))
    if not (name and equals):
        raise OptionError("name a difficulty and its win rate, such as normal=0.65")
    if name.lower() not in DIFFICULTIES:
        raise OptionError(no_such("difficulty", name, DIFFICULTIES))
    if not (found := _RATE.fullmatch(value)):
        raise OptionError("write the win rate as 0.65 or 65%")
    number = float(found[1])
    if not found[2] and 1 < number < 100:
        raise OptionError(f"write the win rate as {number:g}% or {number / 100:g}")
    rate = round(number / 100, 12) if found[2] else number
    if not _LOWEST <= rate <= _HIGHEST:
        raise OptionError("a win rate must be from 0.01 to 0.99, or 1% to 99%; dice allow no certainty")
    return name.lower(), rate
