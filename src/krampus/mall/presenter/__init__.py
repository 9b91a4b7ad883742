"""How the mall looks and reads."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import cast

from krampus.core.game import Outcome
from krampus.mall.checks import entry_check, entry_die, monster_attack, monster_defense
from krampus.mall.game import Mall
from krampus.mall.presenter import highlights, offers, reasons, story
from krampus.mall.presenter.faces import faces
from krampus.mall.presenter.views import MallView, MonsterView, ShopperView, StoreView
from krampus.mall.state import State, Store
from krampus.text import Phrase, phrase, who


class MallPresenter:
    def __init__(self, game: Mall) -> None:
        self.game, self.box = game, game.box
        self.components, self.tell, self.tally = partial(faces, game.box), partial(story.tell, game.box), story.tally
        self.offer, self.prompt = partial(offers.offer, game), partial(offers.prompt, game)
        self.why_not, self.highlights = partial(offers.why_not, game), partial(highlights.highlights, game.box)
        # Every event has a view, and few change a store or a shopper. So views share parts: never alter one.
        self._stores, self._store = lru_cache(8)(self._draw_stores), lru_cache(2048)(self._draw_store)
        self._shopper = lru_cache(2048)(lambda shopper: cast(ShopperView, shopper._asdict()))
        self._clock_cards = frozenset(card.id for card in self.box.pack.krampus if card.hours)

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
        boosting = self.box.boosting(showing)
        return [self._store(number, store, boosting[number], hour) for number, store in enumerate(stores, 1)]

    def _draw_store(self, number: int, store: Store, showing: tuple[str, ...], hour: int) -> StoreView:
        box, state = self.box, self.game.initial_state()._replace(stores=(store,) * number, showing=showing, hour=hour)

        def monster(name: str) -> MonsterView:
            attack, defense = monster_attack(box, state, number, name), monster_defense(box, state, number, name)
            return {"id": name, "attack": attack, "defense": defense}

        return {
            "monsters": [monster(name) if name else None for name in store.monsters],
            "encounter": store.encounter,
            "weakened": store.weakened,
            "lulled": store.lulled,
            "boosted_by": list(showing),
            "entry": entry_check(box, state, None, number).target,
        }

    def label(self, state: State, action: str) -> Phrase:
        kind, _, args = self.game.actions[action]
        if kind == "give":
            return phrase("do.give.named", item=self.box.items[args[0]].name, friend=who(args[1]))
        return self.offer(state, action)["text"]

    def leads_on(self, state: State, action: str) -> bool:
        return False

    def reason(self, plan: Sequence[tuple[State, str]]) -> Phrase:
        return reasons.reason(self.game, *plan[0])

    def verdict(self, state: State, outcome: Outcome) -> Phrase:
        missing = sum(len(shopper.needs) for shopper in state.shoppers)
        return phrase(f"mall.end.{outcome.reason}", count=missing, hour=state.hour, round=state.round)
