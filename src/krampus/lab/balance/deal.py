"""One deal: the shuffles and dice of a game, which can be played again with a blank, other lists or another pack.

A changed game goes on from where it could first differ, and is not played at all if that moment never came. This is
exact for a bot that rolls no dice of its own, and asks nothing of a deck but whether it is empty, as `steady` does.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from krampus.core.chance import Luck, derive_seed
from krampus.core.game import Bot, Story
from krampus.lab.balance.blanks import DECKS, Subject, blank_of, original
from krampus.lab.balance.shuffle import Copy, changed_to, shuffled, without
from krampus.mall.game import Mall
from krampus.mall.state import LOBBY, Deck, State

MAX_ROUNDS = 60  # four times a usual game. One that is still going then is unfinished.
_PURPOSES = {deck: purpose for purpose, deck in DECKS.items()}
_STEPS_A_SHUFFLED_CARD = 1 / 8
_STEPS_A_TOLD_STEP = 2


class Pile(NamedTuple):
    order: list[Copy]
    drawn: int = 0
    refills: int = 0


class Moment(NamedTuple):
    """All that it takes to go on with a game."""

    state: State
    dice: Luck
    piles: dict[str, Pile]
    wounds: int = 0  # the HP that rolls and draws have cost so far


def _cards(game: Mall) -> dict[str, Sequence[str]]:
    box = game.box
    return {
        "list": tuple(box.lists),
        "encounter": box.encounter_deck,
        "item": box.item_deck,
        "krampus": box.krampus_deck,
    }


def _with_blanks(order: list[Copy], cards: Sequence[str]) -> list[Copy]:
    """As many copies of a card turn into its blank as there are among `cards`. Nothing moves."""
    counts = Counter(cards)
    return [(blank_of(card) if nth < counts[blank_of(card)] else card, nth) for card, nth in order]


def _having(moment: Moment, deck: str, order: list[Copy]) -> Moment:
    """With another order for a deck that has not been refilled, and whose cards so far stay as they were."""
    purpose = _PURPOSES[deck]
    pile = moment.piles[purpose]._replace(order=order)
    left: Any = Deck(tuple(sorted(card for card, _ in order[pile.drawn :])), getattr(moment.state, deck).discards)
    return moment._replace(state=moment.state._replace(**{deck: left}), piles=moment.piles | {purpose: pile})


class Deal:
    def __init__(self, game: Mall, bot: Bot[State], seed: int, number: int) -> None:
        self.game, self.bot = game, bot
        self._key = f"{seed} {number}"
        self._dice = Luck(seed, number)
        self._bot_rng = Random(derive_seed("bots", seed, number))
        self.orders = {name: shuffled(cards, f"{self._key} {name}") for name, cards in _cards(game).items()}
        self._shuffling = int(sum(map(len, self.orders.values())) * _STEPS_A_SHUFFLED_CARD)
        self.trail: list[tuple[Moment, Story[State]]] = []  # after `watch`: each step's events, and the moment before
        self._before_draws: dict[str, list[Moment]] = {name: [] for name in self.orders}
        self.played = 0  # games, whole or in part
        self.steps = self._shuffling  # the work done, in a unit that is the same on every machine

    @property
    def lists(self) -> list[str]:
        """The shopping lists as dealt: one a seat, and then the spare ones."""
        return [card for card, _ in self.orders["list"]]

    def play(self) -> Moment:
        """The game as it was dealt."""
        return self._go_on(self.game, self.bot, self._start(self.game, self.orders))

    def watch(self) -> Moment:
        """The same, keeping what it takes to play it again with one card changed."""
        end = self._go_on(self.game, self.bot, self._start(self.game, self.orders), watched=True)
        self.steps += (_STEPS_A_TOLD_STEP - 1) * len(self.trail)
        return end

    def play_with_lists(self, lists: Sequence[str]) -> Moment:
        orders = self.orders | {"list": [(card, 0) for card in lists]}
        return self._go_on(self.game, self.bot, self._start(self.game, orders))

    def play_other(self, game: Mall, bot: Bot[State]) -> Moment:
        """Another pack's game, on luck as like this one's as its cards allow."""
        orders = {
            name: changed_to(self.orders[name], cards, f"{self._key} more {name}")
            for name, cards in _cards(game).items()
        }
        return self._go_on(game, bot, self._start(game, orders))

    def play_without(self, card: Subject) -> Moment | None:
        """With every copy taken out. Nothing differs until one is drawn, or the smaller deck is about to run out."""
        order, moments = self.orders[_PURPOSES[card.section]], self._before_draws[_PURPOSES[card.section]]
        smaller = without(order, card.id)
        parting = min(next(at for at, copy in enumerate(order) if copy[0] == card.id), len(smaller) - 1)
        if parting >= len(moments):
            return None
        moment = moments[parting] if parting >= 0 else self.trail[0][0]
        return self._go_on(self.game, self.bot, _having(moment, card.section, smaller))

    def play_with_blanks(self, card: Subject, copies: int) -> Moment | None:
        """With blanks for so many copies, in a game that has them ready. None if none of those was drawn."""
        purpose = _PURPOSES[card.section]
        order = _with_blanks(self.orders[purpose], [blank_of(card.id)] * copies)
        for moment, (drawn, _) in zip(self._before_draws[purpose], order, strict=False):
            if drawn == blank_of(card.id):
                return self._go_on(self.game, self.bot, _having(moment, card.section, order))
        return None

    def play_with_one_blank(self, monster: str) -> Moment | None:
        """With a blank for the first such monster that is in a store with a shopper."""
        for moment, _ in self.trail:
            state = moment.state
            for place in [shopper.place for shopper in state.shoppers if shopper.place > LOBBY]:
                if monster in (slots := list(state.stores[place - 1].monsters)):
                    slots[slots.index(monster)] = blank_of(monster)
                    stores = list(state.stores)
                    stores[place - 1] = stores[place - 1]._replace(monsters=tuple(slots))
                    return self._go_on(self.game, self.bot, moment._replace(state=state._replace(stores=(*stores,))))
        return None

    def play_with_changed(self, monster: str, team: Callable[[], tuple[Mall, Bot[State]]]) -> Moment | None:
        """The game of a pack that differs in this monster alone, from when the first is placed."""
        for moment, _ in self.trail:
            if any(monster in store.monsters for store in moment.state.stores):
                return self._go_on(*team(), moment)
        return None

    def _start(self, game: Mall, orders: dict[str, list[Copy]]) -> Moment:
        return Moment(game.initial_state(), self._dice, {name: Pile(order) for name, order in orders.items()})

    def _go_on(self, game: Mall, bot: Bot[State], moment: Moment, watched: bool = False) -> Moment:
        state, dice, piles, wounds, steps = moment.state, moment.dice.fork(), moment.piles, moment.wounds, 0
        story: Story[State] | None = None
        while state.ending is None and state.round <= MAX_ROUNDS:
            if watched:
                moment, story = Moment(state, dice.fork(), piles, wounds), []
                self.trail.append((moment, story))
            if (pending := state.pending) is None:
                legal = game.legal_actions(state)
                step = legal[0] if len(legal) == 1 else bot.choose(state, legal, self._bot_rng)
            elif (name := pending.purpose) not in piles:
                step = dice.draw(game.chance(state), state.round)
            else:
                if watched:
                    self._before_draws[name].append(moment)
                order, drawn, refills = piles[name]
                if drawn == len(order):
                    drawn, refills, urn = 0, refills + 1, game.chance(state).urn
                    order = _with_blanks(shuffled(map(original, urn), f"{self._key} {name} {refills}"), urn)
                step, _ = order[drawn]
                piles = piles | {name: Pile(order, drawn + 1, refills)}
            before, state = state.shoppers, game.advance(state, step, story)
            if pending and before is not state.shoppers:
                for was, now in zip(before, state.shoppers, strict=True):
                    if now.hp < was.hp:
                        wounds += was.hp - now.hp
            steps += 1
        self.played += 1
        self.steps += steps + self._shuffling // 4  # a changed deck is copied, which is quicker than a shuffle
        return Moment(state, dice, piles, wounds)
