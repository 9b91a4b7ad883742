"""A pack's faults and warnings, in the page's words. Any that the forms cannot bring about keep their own English."""

import re
from typing import Final

from typing_extensions import TypedDict

from krampus.mall.cards import DIFFICULTIES, PLAYER_COUNTS, Pack
from krampus.mall.pack.faults import Fault
from krampus.text import Phrase, phrase


class DraftNote(TypedDict):
    where: list[str | int]  # the way to its field or card; empty if it is about the whole pack
    text: Phrase


_DOES_NOTHING: Final = "studio.fault.does_nothing"
# By a pattern that is looked for in the field's name and the message. Its groups are the arguments.
_FAULTS: Final = {
    r"^power: it does nothing": "studio.fault.no_power",
    r"^effect: is missing|it does nothing": _DOES_NOTHING,
    r"^copies: ": "studio.fault.copies",
    r"^stores: must be a list|^stores: is missing": "studio.fault.no_store",
    r"at least 1 character": "studio.fault.empty",
    r"at most (?P<most>\d+) characters": "studio.fault.too_long",
    r"control characters": "studio.fault.unseen",
    r"needs one from (?P<least>\d+) to (?P<most>\d+)": "studio.fault.range",
    r"greater than or equal to (?P<least>-?\d+)": "studio.fault.too_low",
    r"less than or equal to (?P<most>\d+)": "studio.fault.too_high",
    r"valid integer": "studio.fault.no_number",
    r"must be lasting": "studio.fault.must_last",
    r"cannot last": "studio.fault.cannot_last",
    r"^effects: .* named twice": "studio.fault.twice",
    r"is the price of playing": "studio.fault.never_played",
    r"could never work": "studio.fault.never_works",
    r"listed only once": "studio.fault.gift_twice",
    r"there is no (kind of monster|monster|item) ": "studio.fault.gone",
}
_WARNINGS: Final = {
    r"midnight never comes": "studio.warning.endless",
    r"encounter deck is empty": "studio.warning.no_encounters",
    r"every encounter has a monster": "studio.warning.unbeatable",
    r"midnight comes before": "studio.warning.too_short",
    r"shut for good": "studio.warning.immortal",
    r"no copies in any deck": "studio.warning.no_copies",
    r"no card brings it": "studio.warning.never_brought",
    r"never anybody to heal": "studio.warning.nobody_to_heal",
    r"nobody has the HP": "studio.warning.too_dear",
}
_SETTING: Final = r"(?:with [\d, and]+ players(?: on [a-z]+(?: and [a-z]+)?)?|on [a-z]+(?: and [a-z]+)?)"
_WARNING: Final = rf"(?:((?:{_SETTING}, and )*{_SETTING}), )?(?:(\w+) '([\w-]+)': )?(.*)"


def fault_note(fault: Fault) -> DraftNote:
    where = list(fault.where)
    field = next((step for step in reversed(where) if isinstance(step, str)), "")
    text = _reworded(_FAULTS, f"{field}: {fault.message}", fault.message)
    return {"where": [*where[:2], "effects"] if text["key"] == _DOES_NOTHING else where, "text": text}


def warning_note(pack: Pack, warning: str) -> DraftNote:
    ((settings, section, card, message),) = re.findall(rf"(?s)\A{_WARNING}", warning)
    text = _reworded(_WARNINGS, message, message)
    if settings:
        text = phrase("studio.warning.sometimes", warning=text, settings=list(map(_setting, settings.split(", and "))))
    return {"where": [section, [each.id for each in getattr(pack, section)].index(card)] if card else [], "text": text}


def _reworded(keys: dict[str, str], found: str, message: str) -> Phrase:
    for pattern, key in keys.items():
        if match := re.search(pattern, found):
            return phrase(key, **match.groupdict())
    return phrase("studio.fault.as_told", message=message)


def _setting(words: str) -> Phrase:
    levels = [level for level in DIFFICULTIES if level in words] or DIFFICULTIES
    players = [count for count in PLAYER_COUNTS if str(count) in words] or PLAYER_COUNTS
    return phrase("studio.warning.setting", players=players, levels=[phrase(f"difficulty.{it}") for it in levels])
