"""How the mall looks and reads."""

from collections.abc import Sequence
from functools import lru_cache
from typing import cast

from krampus.core.game import Event, Outcome, Tally, Telling
from krampus.mall.game import Mall
from krampus.mall.presenter import offers, reasons, story
from krampus.mall.presenter.faces import faces
from krampus.mall.presenter.views import MallComponents, MallOffer, MallView, MonsterView, ShopperView, StoreView
from krampus.mall.rules.checks import entry_check, entry_die, monster_attack, monster_defense
from krampus.mall.state import State, Store
from krampus.text import Phrase, phrase, who


class MallPresenter:
    def __init__(self, game: Mall) -> None:
        self.game, self.box = game, game.box
        # Every event has a view, and few change a store or a shopper. So views share parts: never alter one.
        self._store = lru_cache(2048)(self._draw_store)
        self._stores = lru_cache(8)(self._draw_stores)
        self._shopper = lru_cache(2048)(lambda shopper: cast(ShopperView, shopper._asdict()))
        self._clock_cards = frozenset(card.id for card in self.box.pack.krampus if card.hours)

    def components(self) -> MallComponents:
        return faces(self.box)

    def view(self, state: State) -> MallView:
        krampus_deck = state.krampus.drawable()
        return {
            "round": state.round,
            "phase": state.phase,
            "seat": state.seat,
            "hour": state.hour,
            "wards": state.wards,
            "entry": entry_die(self.box, state),
            "showing": list(state.showing),
            "krampus_cards": len(krampus_deck),
            "clock_cards": sum(map(self._clock_cards.__contains__, krampus_deck)),
            "shoppers": list(map(self._shopper, state.shoppers)),
            "stores": self._stores(state.stores, state.showing, state.hour),
        }

    def _draw_stores(self, stores: tuple[Store, ...], showing: tuple[str, ...], hour: int) -> list[StoreView]:
        # All that a store's view takes from the cards on show is their boosts, and from the hour, its die.
        hour = self.box.pack.entry_dice.index(entry_die(self.box, self.game.initial_state()._replace(hour=hour))) + 1
        boosts = [(card, boost.stores) for card in showing if (boost := self.box.krampus[card].boost)]
        return [
            self._store(number, store, tuple([card for card, where in boosts if number in where]), hour)
            for number, store in enumerate(stores, 1)
        ]

    def _draw_store(self, number: int, store: Store, showing: tuple[str, ...], hour: int) -> StoreView:
        state = self.game.initial_state()._replace(stores=(store,) * number, showing=showing, hour=hour)
        monsters = [
            MonsterView(
                id=monster,
                attack=monster_attack(self.box, state, number, monster),
                defense=monster_defense(self.box, state, number, monster),
            )
            if monster
            else None
            for monster in store.monsters
        ]
        entry = entry_check(self.box, state, None, number).target
        return cast(StoreView, store._asdict() | {"monsters": monsters, "boosted_by": list(showing), "entry": entry})

    def offer(self, state: State, action: str) -> MallOffer:
        return offers.offer(self.game, state, action)

    def prompt(self, state: State) -> Phrase:
        return offers.prompt(self.game, state)

    def why_not(self, state: State, action: str) -> Phrase:
        return offers.why_not(self.game, state, action)

    def label(self, state: State, action: str) -> Phrase:
        kind, _, args = self.game.actions[action]
        if kind == "give":
            return phrase("do.give.named", item=self.box.items[args[0]].name, friend=who(args[1]))
        return self.offer(state, action)["text"]

    def leads_on(self, state: State, action: str) -> bool:
        return False

    def reason(self, plan: Sequence[tuple[State, str]]) -> Phrase:
        return reasons.reason(self.game, *plan[0])

    def tell(self, event: Event) -> Telling:
        return story.tell(self.box, event)

    def tally(self, event: Event) -> list[Tally]:
        return story.tally(event)

    def verdict(self, state: State, outcome: Outcome) -> Phrase:
        missing = sum(len(shopper.needs) for shopper in state.shoppers)
        return phrase(f"mall.end.{outcome.reason}", count=missing, hour=state.hour, round=state.round)
