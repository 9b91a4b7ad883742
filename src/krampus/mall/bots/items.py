"""A shopper's items as `steady` sees them, and when it passes one on. Each effect says when it is worth playing."""

from collections.abc import Sequence

from krampus.mall.box import Box
from krampus.mall.cards import Item
from krampus.mall.effects import effect_of, played_effect
from krampus.mall.effects.base import Aimed, Moment, Sight, Unaimed
from krampus.mall.state import LOBBY, State
from krampus.mall.tactics.route import monsters_in


class Hand:
    __slots__ = ("by_moment", "firsts", "powers")

    def __init__(self, box: Box, held: tuple[str, ...]) -> None:
        self.powers = box.powers(held)
        # Lasting items come first, as they cost nothing to use, and then the weakest.
        items = [box.items[card] for card in held]
        items.sort(key=lambda item: (item.effect, not item.lasting, item.amount, item.reach))
        self.firsts: dict[str, Item] = {}  # of each effect
        for item in items:
            self.firsts.setdefault(item.effect, item)
        self.by_moment: dict[Moment, list[tuple[Aimed | Unaimed, Item]]] = {}
        played = [(effect, item) for item in items if (effect := played_effect(item))]
        for effect, item in sorted(played, key=lambda pair: -pair[0].urgency):
            self.by_moment.setdefault(effect.moment, []).append((effect, item))

    def play(self, moment: Moment, legal: Sequence[str], sight: Sight) -> str | None:
        for effect, item in self.by_moment.get(moment, ()):
            if isinstance(effect, Aimed):
                if (action := f"play:{item.id}:{effect.pick_friend(item, sight)}") in legal:
                    return action
            elif (action := f"play:{item.id}") in legal and effect.is_wanted(item, sight):
                return action
        return None


def pass_on(box: Box, state: State, hand: Hand) -> str | None:
    """At the end of a turn. Tools go only onward in turn order, and protection only to the worse hurt."""
    me = state.shoppers[state.seat]
    for item in hand.firsts.values():
        if effect_of(item).role == "protection":
            if me.hp == box.full_hp or (box.item_powers[item.id].saves and me.hp > 1):
                for seat, other in enumerate(state.shoppers):
                    if other.hp == 1 and other.place == me.place and not _has_the_like(box, other.items, item):
                        return f"give:{item.id}:{seat}"
        elif _is_spare(state, item):
            for seat in box.seats_after[state.seat]:
                other = state.shoppers[seat]
                if other.place == me.place and (me.place != LOBBY or other.needs):
                    return f"give:{item.id}:{seat}"
    return None


def _has_the_like(box: Box, held: tuple[str, ...], item: Item) -> bool:
    return any(box.items[card].effect == item.effect for card in held)


def _is_spare(state: State, item: Item) -> bool:
    """Whether the next shopper here can use something that its holder cannot."""
    me, role = state.shoppers[state.seat], effect_of(item).role
    if me.place == LOBBY:
        return not me.needs and role == "travel"
    return item.lasting and role == "weapon" and monsters_in(state.stores[me.place - 1]) > 1
