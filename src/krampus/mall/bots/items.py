"""A shopper's items as `steady` sees them, and when it passes one on. Each effect says when it is worth playing."""

from collections.abc import Sequence

from krampus.mall.box import Box
from krampus.mall.cards import Item
from krampus.mall.effects import uses_in
from krampus.mall.effects.items.base import Aimed, Moment, Sight, Unaimed
from krampus.mall.effects.use import Use
from krampus.mall.state import LOBBY, State
from krampus.mall.tactics.route import monsters_in


class Hand:
    __slots__ = ("by_moment", "held", "to_pass")

    def __init__(self, box: Box, held: tuple[str, ...]) -> None:
        self.held, uses = held, uses_in(box)
        # Lasting items come first, as they cost nothing to use, and then the weakest.
        cards = sorted(held, key=lambda card: (uses[card].lead.name, not uses[card].lasting, uses[card].worth))
        self.to_pass = {uses[card].lead: card for card in reversed(cards) if card not in box.innate}  # one of each sort
        self.by_moment: dict[Moment, list[tuple[Aimed | Unaimed, Item, Use]]] = {}
        played = [(effect, item, uses[card]) for card in cards for effect, item in uses[card].played]
        for part in sorted(played, key=lambda part: -part[0].urgency):
            self.by_moment.setdefault(part[0].moment, []).append(part)

    def play(self, moment: Moment, legal: Sequence[str], sight: Sight) -> str | None:
        """An item is played for the sake of any one of its effects, if its price is bearable."""
        for effect, item, use in self.by_moment.get(moment, ()):
            if use.prices and not all(price.is_affordable(part, sight) for price, part in use.prices):
                continue
            if isinstance(effect, Aimed):
                action = f"play:{item.id}:{effect.pick_friend(item, sight)}"
            elif effect.can_play(sight.box, sight.state, item) and effect.is_wanted(item, sight):
                action = f"play:{item.id}:{sight.state.seat}" if use.aimed else f"play:{item.id}"
            else:
                continue
            if action in legal:
                return action
        return None


def pass_on(box: Box, state: State, hand: Hand) -> str | None:
    """At the end of a turn. Tools go only onward in turn order, and protection only to the worse hurt."""
    me, uses = state.shoppers[state.seat], uses_in(box)
    for effect, card in hand.to_pass.items():
        if effect.role == "protection":
            if me.hp > 1 and (me.hp == box.full_hp[state.seat] or box.powers((card,)).saves):
                for seat, other in enumerate(state.shoppers):
                    if (
                        other.hp == 1
                        and other.place == me.place
                        and all(uses[it].lead.name != effect.name for it in other.items)
                    ):
                        return f"give:{card}:{seat}"
        elif _is_spare(state, uses[card]):
            for seat in box.seats_after[state.seat]:
                other = state.shoppers[seat]
                if other.place == me.place and (me.place != LOBBY or other.needs):
                    return f"give:{card}:{seat}"
    return None


def _is_spare(state: State, use: Use) -> bool:
    """Whether the next shopper here can use something that its holder cannot."""
    me, role = state.shoppers[state.seat], use.lead.role
    if me.place == LOBBY:
        return not me.needs and role == "travel"
    return use.lasting and role == "weapon" and monsters_in(state.stores[me.place - 1]) > 1
