"""The house that each gift was meant for, and what has become of it."""

from krampus.sleigh.state import State
from krampus.sleigh.views import HouseView


def houses(state: State) -> list[HouseView]:
    """In the order of their spaces. Of those on one space, the ones that still have their gift come last."""
    position = state.position
    fates = ["lit"] * position.scores[0] + ["aboard"] * position.aboard + ["dark"] * position.scores[1]
    # A position that was set up by hand has scores, but no memory of where they came from.
    found = [*zip(state.taken, fates, strict=False), *((space, "waiting") for space in position.gifts)]
    return [HouseView(space=space, fate=fate) for space, fate in sorted(found, key=lambda house: house[0])]
