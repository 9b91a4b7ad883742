"""The three dice. A throw is written one letter a die, such as "wfh"; "-" is a die that shows nothing yet."""

from functools import cache
from itertools import product
from typing import Final, NamedTuple

SYMBOLS: Final = {"f": "footprint", "s": "sleigh", "b": "spring", "h": "hand", "w": "wild"}
FACES: Final = ("ffwsbh", "ffssbh", "ffssbh")  # pips 1 to 6; only the first die has the wild
BLANK: Final = "---"
ROLLS: Final = 3


class Unused(NamedTuple):
    """The dice still to be used in a turn, under one naming of the wild."""

    footprints: int
    sleighs: int
    springs: int
    hands: int
    wild: str = ""  # the letter that the wild is named as
    rode: bool = False


@cache
def throws(kept: str) -> tuple[str, ...]:
    """The urn for rolling the dice that are not kept. Each result shows all three dice."""
    sides = [faces if die == "-" else die for die, faces in zip(kept, FACES, strict=True)]
    return tuple(sorted("".join(throw) for throw in product(*sides)))


@cache
def percent(kept: str, letters: str, count: int) -> int:
    """The chance that the next throw shows so many of these symbols, the wild included."""
    urn = throws(kept)
    return round(100 * sum(sum(die in letters + "w" for die in throw) >= count for throw in urn) / len(urn))


@cache
def keeps(dice: str, kept: str) -> dict[str, str]:
    """Each way to keep dice after a roll: its action id, and the dice then kept. A kept die stays kept."""
    choices = [(die,) if held != "-" else ("-", die) for die, held in zip(dice, kept, strict=True)]
    return {keep_id(held): held for held in map("".join, product(*choices))}


def keep_id(kept: str) -> str:
    return "keep:" + ("".join(str(number) for number, die in enumerate(kept, 1) if die != "-") or "none")


@cache
def namings(dice: str) -> tuple[Unused, ...]:
    """What final dice can count as: one way, or four with the wild."""
    named = {wild: dice.replace("w", wild) for wild in ("fsbh" if "w" in dice else [""])}
    return tuple(Unused(d.count("f"), d.count("s"), d.count("b"), d.count("h"), wild) for wild, d in named.items())


# Every way that final dice can count, once any wild is named.
HANDS: Final = tuple(namings(dice)[0] for dice in sorted({"".join(sorted(d)) for d in throws(BLANK) if "w" not in d}))


def spent_dice(dice: str, unused: tuple[Unused, ...]) -> tuple[bool, ...]:
    """Which dice have been used, under the naming that has used fewest. Of equal dice the wild goes last."""
    most = max(unused, key=lambda naming: sum(naming[:4]))
    left = dict(zip("fsbh", most[:4], strict=True))
    spent = []
    for die in dice.replace("w", most.wild):
        spent.append(left[die] == 0)
        left[die] = max(0, left[die] - 1)
    return tuple(spent)
