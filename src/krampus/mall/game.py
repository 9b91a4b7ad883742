"""The mall as a `Game`."""

import json
from collections.abc import Callable, Collection, Sequence
from functools import cache

from krampus.core.chance import D6, D10, Chance
from krampus.core.errors import OptionError, no_such, quoted
from krampus.core.game import CHANCE, NOBODY, Game, Json, Outcome, Story
from krampus.mall import actions
from krampus.mall.box import Rules
from krampus.mall.cards import DIFFICULTIES, PLAYER_COUNTS, STORES, Pack
from krampus.mall.effects import make_box
from krampus.mall.pack import pack_to_data, standard_pack
from krampus.mall.rules import items, monsters, players, rounds
from krampus.mall.state import Deck, Draft, Pending, Shopper, State, Store

_RESOLVERS: dict[str, Callable[[Draft, Pending, str], None]] = {
    "list": rounds.list_dealt,
    "entry": players.entry_rolled,
    "encounter": players.encounter_drawn,
    "attack": players.attack_rolled,
    "rescue": players.rescue_rolled,
    "item": items.item_drawn,
    "aim": monsters.aim_rolled,
    "defense": monsters.defense_rolled,
    "prowler": rounds.prowler_rolled,
    "krampus": rounds.krampus_card_drawn,
    "store": rounds.store_rolled,
    **dict.fromkeys(monsters.AFTER_A_HIT, monsters.ability_drawn),
}
_DICE = {"entry": D6, "rescue": D6, "prowler": D6, "store": D6, "attack": D10, "defense": D10, "aim": monsters.TWO_D6}


@cache
def _roll(purpose: str, seat: int | None) -> Chance:
    return Chance(purpose, seat, _DICE[purpose])


@cache
def _standard_text() -> str:
    return json.dumps(pack_to_data(standard_pack()))


class Mall(Game[State]):
    """`lists` gives each seat's list id, or None for one dealt at random. `first` is the seat that starts.

    `shoppers` gives each seat's shopper, which matters only if the pack's shoppers differ in more than looks.
    """

    name = "mall"
    cooperative = True

    def __init__(
        self,
        players: int = 4,
        difficulty: str = "normal",
        pack: Pack | None = None,
        lists: Sequence[str | None] | None = None,
        first: int = 0,
        always_hunt: bool = False,
        rules_version: int = 2,
        shoppers: Sequence[str] | None = None,
    ) -> None:
        if players not in PLAYER_COUNTS:
            raise OptionError(f"the mall takes 2 to 6 players, not {quoted(players)}")
        if difficulty not in DIFFICULTIES:
            raise OptionError(no_such("difficulty", difficulty, DIFFICULTIES))
        if first not in range(players):
            raise OptionError(f"the first player must be a seat from 0 to {players - 1}, not {quoted(first)}")
        self.seats, self.difficulty, self.first = players, difficulty, first
        self.rules_version = rules_version
        pack = pack or standard_pack()
        pieces = [shopper.id for shopper in pack.shoppers]
        cast = tuple(pieces[:players] if shoppers is None else shoppers)
        self._check_choices("shopper", cast, pieces)
        self.pieces = (*cast, *(piece for piece in pieces if piece not in cast))
        self.box = make_box(pack, players, difficulty, first, Rules(rules_version, always_hunt), cast)
        self.lists = (None,) * players if lists is None else tuple(lists)
        self._check_choices("list", self.lists, self.box.lists)
        self.actions = actions.all_actions(self.box)
        self.action_ids = tuple(self.actions)
        self._initial = self._set_up()

    def _check_choices(self, what: str, chosen: tuple[str | None, ...], known: Collection[str]) -> None:
        if len(chosen) != self.seats:
            raise OptionError(f"{self.seats} players need {self.seats} {what}s, not {len(chosen)}")
        for card in filter(lambda card: card is not None, chosen):
            if card not in known:
                raise OptionError(no_such(what, card, known))
            if chosen.count(card) > 1:
                raise OptionError(f"two players cannot both take the {what} {card!r}")

    def _set_up(self) -> State:
        box = self.box
        shoppers = tuple(
            Shopper(card, box.lists[card] if card else (), hp=hp, items=items)
            for card, hp, items in zip(self.lists, box.full_hp, box.first_hands, strict=True)
        )
        decks = Deck(box.encounter_deck), Deck(box.item_deck), Deck(box.krampus_deck)
        hour = box.pack.house_rules.starting_hour
        mall = Draft(box, State(shoppers, (Store(),) * len(STORES), *decks, hour=hour, seat=self.first), None)
        rounds.deal_lists(mall)
        return mall.freeze()

    def options(self) -> Json:
        options: Json = {
            "players": self.seats,
            "difficulty": self.difficulty,
            "lists": list(self.lists),
            "first": self.first,
        }
        if self.box.rules.always_hunt:
            options["always_hunt"] = True
        if not all(card.is_plain for card in self.box.pack.shoppers):
            options["shoppers"] = list(self.pieces[: self.seats])
        return options

    def pack_data(self) -> Json:
        return pack_to_data(self.box.pack)

    def pack_text(self) -> str:
        return _standard_text() if self.box.pack is standard_pack() else json.dumps(self.pack_data())

    def initial_state(self) -> State:
        return self._initial

    def to_act(self, state: State) -> int:
        if state.pending:
            return CHANCE
        return NOBODY if state.ending else state.seat

    def legal_actions(self, state: State) -> Sequence[str]:
        return () if state.pending or state.ending else actions.legal_actions(self.box, state)

    def chance(self, state: State) -> Chance:
        pending = state.pending
        assert pending is not None
        purpose, seat = pending.purpose, pending.seat
        return _roll(purpose, seat) if purpose in _DICE else Chance(purpose, seat, self._pile(state, pending))

    def _pile(self, state: State, pending: Pending) -> tuple[str, ...]:
        purpose = pending.purpose
        if purpose == "krampus":
            return state.krampus.drawable()
        if purpose == "encounter":
            return state.encounters.drawable()
        if purpose == "item":
            return state.items.drawable()
        if purpose != "list":
            return monsters.AFTER_A_HIT[purpose].urn(self.box, state, pending.seat or 0)
        taken = [shopper.list_id for shopper in state.shoppers]
        return tuple([card for card in self.box.lists if card not in taken])

    def advance(self, state: State, step: str, story: Story[State] | None = None) -> State:
        mall = Draft(self.box, state, story)
        if pending := state.pending:
            mall.pending = None
            _RESOLVERS[pending.purpose](mall, pending, step)
        else:
            _, rule, args = self.actions[step]
            rule(mall, *args)
        return mall.freeze()

    def outcome(self, state: State) -> Outcome | None:
        if state.ending is None:
            return None
        return Outcome(tuple(range(self.seats)) if state.ending == "gifts" else (), state.ending)

    def round_number(self, state: State) -> int:
        return state.round

    def turn_number(self, state: State) -> int:
        return state.turns

    def marks(self, state: State) -> dict[str, bool]:
        return {"capture": state.captures > 0}
