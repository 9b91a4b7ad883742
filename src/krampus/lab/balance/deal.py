"""One deal: the shuffles and dice of a game, which can be played again with a card out, other lists or another pack."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from krampus.core.chance import Luck, derive_seed
from krampus.core.game import Bot
from krampus.lab.balance.shuffle import Copy, changed_to, shuffled, without
from krampus.mall.game import Mall
from krampus.mall.state import Deck, State

MAX_ROUNDS = 60  # four times a usual game. One that is still going then is unfinished.
DECKS = {"encounter": "encounters", "item": "items", "krampus": "krampus"}  # by the purpose of a draw
_STEPS_A_SHUFFLED_CARD = 1 / 8


class Pile(NamedTuple):
    order: list[Copy]
    drawn: int = 0
    refills: int = 0


class Moment(NamedTuple):
    """All that it takes to go on with a game."""

    state: State
    dice: Luck
    piles: dict[str, Pile]


def _cards(game: Mall) -> dict[str, Sequence[str]]:
    box = game.box
    return {
        "list": tuple(box.lists),
        "encounter": box.encounter_deck,
        "item": box.item_deck,
        "krampus": box.krampus_deck,
    }


def _take_out(state: State, deck: str, card: str) -> State:
    """Remove a card from a deck, before any copy of it has been drawn."""
    cards, discards = getattr(state, deck)
    smaller: dict[str, Any] = {deck: Deck(tuple([other for other in cards if other != card]), discards)}
    return state._replace(**smaller)


class Deal:
    def __init__(self, game: Mall, bot: Bot[State], seed: int, number: int) -> None:
        self.game, self.bot = game, bot
        self._key = f"{seed} {number}"
        self._dice = Luck(seed, number)
        self._bot_rng = Random(derive_seed("bots", seed, number))
        self.orders = {name: shuffled(cards, f"{self._key} {name}") for name, cards in _cards(game).items()}
        self._shuffling = int(sum(map(len, self.orders.values())) * _STEPS_A_SHUFFLED_CARD)
        self._before_draws: dict[str, list[Moment]] = {}
        self.played = 0  # games, whole or in part
        self.steps = self._shuffling  # the work done, in a unit that is the same on every machine

    @property
    def lists(self) -> list[str]:
        """The shopping lists as dealt: one a seat, and then the spare ones."""
        return [card for card, _ in self.orders["list"]]

    def play(self) -> State:
        """The game as it was dealt."""
        self._before_draws = {name: [] for name in self.orders}
        return self._go_on(self.game, self.bot, self._start(self.game, self.orders), self._before_draws)

    def play_with_lists(self, lists: Sequence[str]) -> State:
        orders = self.orders | {"list": [(card, 0) for card in lists]}
        return self._go_on(self.game, self.bot, self._start(self.game, orders))

    def play_other(self, game: Mall, bot: Bot[State]) -> State:
        """Another pack's game, on luck as like this one's as its cards allow."""
        orders = {
            name: changed_to(self.orders[name], cards, f"{self._key} more {name}")
            for name, cards in _cards(game).items()
        }
        return self._go_on(game, bot, self._start(game, orders))

    def play_without_each(self) -> Iterator[tuple[str, str, State]]:
        """After `play`: each deck and card whose absence could have changed the game, with how it then ends.

        Nothing differs until the card is drawn, or the smaller deck is about to run out. So the game goes on from
        there, and is not played at all if that moment never came. This holds for a bot that rolls no dice of its
        own, and asks nothing of a deck but whether it is empty. `steady` is one; `expert` is not. It is the same
        bot, so it stays as wary of the lobby as the whole deck made it.
        """
        for purpose, deck in DECKS.items():
            order, moments = self.orders[purpose], self._before_draws[purpose]
            places: dict[str, list[int]] = {}
            for place, (card, _) in enumerate(order):
                places.setdefault(card, []).append(place)
            for card, its_places in places.items():
                parting = min(its_places[0], len(order) - len(its_places) - 1)
                if parting >= len(moments):
                    continue
                state, dice, piles = moments[parting] if parting >= 0 else self._start(self.game, self.orders)
                piles = piles | {purpose: piles[purpose]._replace(order=without(order, card))}
                yield deck, card, self._go_on(self.game, self.bot, Moment(_take_out(state, deck, card), dice, piles))

    def _start(self, game: Mall, orders: dict[str, list[Copy]]) -> Moment:
        return Moment(game.initial_state(), self._dice, {name: Pile(order) for name, order in orders.items()})

    def _go_on(
        self, game: Mall, bot: Bot[State], moment: Moment, before_draws: dict[str, list[Moment]] | None = None
    ) -> State:
        state, dice, piles, steps = moment.state, moment.dice.fork(), moment.piles.copy(), 0
        while state.ending is None and state.round <= MAX_ROUNDS:
            if state.pending is None:
                legal = game.legal_actions(state)
                step = legal[0] if len(legal) == 1 else bot.choose(state, legal, self._bot_rng)
            elif (name := state.pending.purpose) not in piles:
                step = dice.draw(game.chance(state), state.round)
            else:
                if before_draws is not None:
                    before_draws[name].append(Moment(state, dice.fork(), piles.copy()))
                order, drawn, refills = piles[name]
                if drawn == len(order):
                    drawn, refills = 0, refills + 1
                    order = shuffled(game.chance(state).urn, f"{self._key} {name} {refills}")
                step, _ = order[drawn]
                piles[name] = Pile(order, drawn + 1, refills)
            state = game.advance(state, step)
            steps += 1
        self.played += 1
        self.steps += steps + self._shuffling // 4  # a changed deck is copied, which is quicker than a shuffle
        return state
