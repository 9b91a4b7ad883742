"""How the mall looks and reads."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import cast

from krampus.core.game import Outcome
from krampus.mall.box import card_of, store_of
from krampus.mall.cards import SLOTS
from krampus.mall.checks import entry_check, entry_die, foe_in, prey
from krampus.mall.game import Mall
from krampus.mall.presenter import highlights, offers, reasons, story
from krampus.mall.presenter.faces import faces
from krampus.mall.presenter.views import MallView, MonsterView, ShopperView, StoreView
from krampus.mall.state import State, Store
from krampus.text import Phrase, phrase, who


class MallPresenter:
    def __init__(self, game: Mall) -> None:
        self.game, self.box = game, game.box
        self.components = partial(faces, game.box, pictures=True)
        self.tell, self.tally = partial(story.tell, game.box), story.tally
        self.offer, self.prompt = partial(offers.offer, game), partial(offers.prompt, game)
        self.why_not, self.highlights = partial(offers.why_not, game), partial(highlights.highlights, game.box)
        # Every event has a view, and few change a store or a shopper. So views share parts: never alter one.
        self._stores, self._store = lru_cache(8)(self._draw_stores), lru_cache(2048)(self._draw_store)
        self._shopper = lru_cache(2048)(lambda shopper, hp: cast(ShopperView, shopper._asdict() | {"full_hp": hp}))
        self._clock_cards = frozenset(card for card, hours in self.box.hours.items() if hours)

    def view(self, state: State) -> MallView:
        krampus_deck = state.krampus.drawable()
        spots = frozenset([(shopper.place, shopper.space) for shopper in state.shoppers if shopper.space])
        return {
            "round": state.round,
            "phase": state.phase,
            "seat": state.seat,
            "hour": state.hour,
            "wards": state.wards,
            "entry": entry_die(self.box, state),
            "showing": list(map(card_of, state.showing)),
            "picked": list(map(store_of, state.showing)),
            "krampus_cards": len(krampus_deck),
            "clock_cards": sum(map(self._clock_cards.__contains__, krampus_deck)),
            "shoppers": list(map(self._shopper, state.shoppers, self.box.full_hp)),
            "stores": self._stores(state.stores, state.showing, state.hour, spots),
        }

    def _draw_stores(
        self, stores: tuple[Store, ...], showing: tuple[str, ...], hour: int, spots: frozenset[tuple[int, int]]
    ) -> list[StoreView]:
        pressing = self.box.pressing(showing)
        return [
            self._store(
                number, store, pressing[number], hour, frozenset([at for place, at in spots if place == number])
            )
            for number, store in enumerate(stores, 1)
        ]

    def _draw_store(
        self, number: int, store: Store, showing: tuple[str, ...], hour: int, occupied: frozenset[int]
    ) -> StoreView:
        box, state = self.box, self.game.initial_state()._replace(stores=(store,) * number, showing=showing, hour=hour)

        def monster(slot: int) -> MonsterView:
            name, attack, defense, hunts, hits, *_ = foe_in(box, showing, number, store, slot)
            loot = [card for at, card in store.loot if at == slot]
            aim = prey(slot, hunts, occupied) if occupied and not store.lulled else ()
            return MonsterView(id=name, attack=attack, defense=defense, hunts=hunts, prey=aim, hits=hits, loot=loot)

        return {
            "monsters": [monster(slot) if store.monsters[slot - 1] else None for slot in SLOTS],
            "encounter": store.encounter,
            "weakened": store.weakened,
            "lulled": store.lulled,
            "boosted_by": list(map(card_of, showing)),
            "barred": box.moods(showing)[number].door > 0,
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
        if self.box.pack.story.gentle and outcome.reason == "portal":
            return phrase("mall.end.portal.gentle")
        return phrase(f"mall.end.{outcome.reason}", count=missing, hour=state.hour, round=state.round)
