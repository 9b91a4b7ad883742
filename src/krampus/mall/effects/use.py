"""An item's effects, taken together."""

from collections.abc import Iterator
from itertools import chain

from krampus.mall.box import Box
from krampus.mall.cards import Item
from krampus.mall.effects.items.base import Aimed, Always, ItemEffect, Price, Timing, Unaimed
from krampus.mall.figures import Boon
from krampus.mall.state import Draft, Position, State
from krampus.text import Phrase, phrase, sentences


class Use:
    """Playing an item pays its prices, and does each of its played effects that can do something."""

    def __init__(self, parts: list[tuple[ItemEffect, Item]]) -> None:
        parts = sorted(parts, key=lambda part: not (isinstance(part[0], Unaimed) and part[0].comes_first))
        self.parts, self.lasting = parts, parts[0][1].lasting
        self.boons = tuple(
            Boon(powers, item.kind, effect.is_always(item))
            for effect, item in parts
            if any(powers := effect.powers(item))
        )
        self.played = [
            (effect, item)
            for effect, item in parts
            if isinstance(effect, Aimed | Unaimed) and not any(effect.powers(item))
        ]
        self.prices = [(effect, item) for effect, item in parts if isinstance(effect, Price)]
        self.aimed = any(isinstance(effect, Aimed) for effect, _ in self.played)
        self.tells_events = bool(self.prices) or any(effect.tells_events for effect, _ in self.played)
        self.hours_won = sum(effect.hours_won for effect, _ in parts)
        self.lead = max(parts, key=lambda part: part[0].worth)[0]  # the effect that it is kept for
        self.worth = sum(effect.worth * (2 if item.lasting else 1) * (1 + item.amount / 10) for effect, item in parts)
        self.search = _timing([effect.search for effect, _ in self.played])

    def ways(self, box: Box, mall: Position) -> list[int | None]:
        """Each player that it can be played on now; [None] if it can be played and takes none.

        On its holder it can be played for the sake of its unaimed effects alone.
        """
        for price, item in self.prices:
            if not price.can_pay(mall, item):
                return []
        friends: list[int | None] = []
        works = False
        for effect, item in self.played:
            if isinstance(effect, Aimed):
                friends += [friend for friend in effect.friends(box, mall, item) if friend not in friends]
            elif effect.can_play(box, mall, item):
                works = True
            elif effect.comes_first:
                return []
        if works and mall.seat not in friends:
            friends.append(mall.seat if self.aimed else None)
        return friends

    def play(self, mall: Draft, friend: int | None) -> None:
        """One effect may open the way for another, so the order in which a card lists them loses none."""
        left = list(self.played)
        while done := next((part for part in left if _try_to_play(*part, mall, friend)), None):
            left.remove(done)
        for price, item in self.prices:
            price.pay(mall, item)

    def is_worth_searching(self, state: State, friend: int | None) -> bool:
        """On a friend, it is judged by what it does to them."""
        on_a_friend = friend not in (None, state.seat)
        effects = [effect for effect, _ in self.played if isinstance(effect, Aimed) or not on_a_friend]
        return any(effect.is_worth_searching(state, friend) for effect in effects)

    def words(self) -> Phrase:
        """What using it does, with no word of how often."""
        return self._choices() or self._joined([effect.words(item) for effect, item in self.parts], "item.also")

    def rules(self) -> Phrase:
        return sentences(self._paragraphs())

    def _paragraphs(self) -> Iterator[Phrase]:
        if choices := self._choices():
            yield phrase("item.lasting" if self.lasting else "item.single", effect=choices)
        if always := [effect.words(item) for effect, item in self.parts if effect.is_always(item)]:
            yield phrase("item.always", effect=self._joined(always, "item.also"))

    def _choices(self) -> Phrase | None:
        """Effects with one occasion work together. The first occasion to come spends the card."""
        occasions: dict[str, list[Phrase]] = {}
        for effect, item in self.parts:
            if not effect.is_always(item):
                occasion = effect.occasion(item) if any(effect.powers(item)) else "played"
                occasions.setdefault(occasion, []).append(effect.words(item))
        together = [self._joined(words, "item.also") for words in occasions.values()]
        return self._joined(together, "item.or") if together else None

    @staticmethod
    def _joined(words: list[Phrase], key: str) -> Phrase:
        return sentences([words[0], *(phrase(key, effect=more) for more in words[1:])])


def _try_to_play(effect: Aimed | Unaimed, item: Item, mall: Draft, friend: int | None) -> bool:
    if isinstance(effect, Unaimed) and effect.can_play(mall.box, mall, item):
        effect.play(mall, item)
    elif isinstance(effect, Aimed) and friend is not None and friend in effect.friends(mall.box, mall, item):
        effect.play(mall, item, friend)
    else:
        return False
    return True


def _timing(timings: list[Timing]) -> Timing | None:
    if Always.FIRST in timings:
        return Always.FIRST
    kinds = tuple(dict.fromkeys(chain.from_iterable(it for it in timings if isinstance(it, tuple))))
    return kinds or (Always.LAST if timings else None)
