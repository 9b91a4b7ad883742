"""The keeps that a player would most likely want, so that the page can give each a button."""

from functools import cache

from krampus.sleigh.dice import keeps
from krampus.sleigh.state import State


def usual_keeps(state: State) -> frozenset[str]:
    """The ids of some keeps that leave dice to roll. This goes by what symbols can do, and gives no advice."""
    rider = state.position.rider
    return _usual(state.dice, state.kept, "fs" if rider is None else "fsh" if rider == state.seat else "fb")


@cache
def _usual(dice: str, kept: str, useful: str) -> frozenset[str]:
    riding = "h" in useful
    by_look: dict[str, str] = {}
    # Of keeps that come to the same, the first throws the die that has the wild.
    for action, held in keeps(dice, kept).items():
        added = {die for die, before in zip(held, kept, strict=True) if die != before}
        if held == dice or not added <= {*useful, "w"}:
            continue
        wastes_wild = "w" in dice and "w" not in held
        rides_twice = riding and {"f", "s"} <= set(held)
        if not added or not (wastes_wild or rides_twice):
            by_look.setdefault("".join(sorted(held.replace("s", "f") if riding else held)), action)
    return frozenset(by_look.values())
