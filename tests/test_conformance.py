"""What must hold of every game, with any options and any pack, in every state that play can reach."""

import pickle
from collections import Counter
from functools import cache
from itertools import chain, groupby, product
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from krampus.catalog import GAMES, game_of, make_bot, make_game
from krampus.core.errors import IllegalStepError
from krampus.core.game import CHANCE, NOBODY
from krampus.core.record import Seat, make_record, parse_record, replay
from krampus.mall.box import card_of
from krampus.mall.cards import DIFFICULTIES, PLAYER_COUNTS
from krampus.mall.pack import load_pack, pack_to_data
from krampus.mall.state import DOORWAY, LOBBY, PORTAL
from krampus.sleigh.rules import MOVEMENTS, VARIANTS
from tests.mall.scenes import ENCOUNTERS, ITEMS, KRAMPUS, cards, expansion_data, pack_data
from tests.scale import scaled

MAX_STEPS = scaled(500, 3000)
RICH = cards({"satyr": {"kind": "Demon", "attack": 4, "defense": 2, "virtue": 9, "ranged": True}})
ODD_PACKS = {
    "small": pack_data(),
    "empty-decks": pack_data(
        encounters=cards(ENCOUNTERS, copies=0)[1:], items=[], krampus=cards({"x": {"hours": 1, "copies": 0}})
    ),
    "one-card-decks": pack_data(
        encounters=cards({"lone": {"monsters": ["satyr"]}}),
        items=cards({"watch": ITEMS["watch"]}),
        krampus=cards({"tick": {"hours": 1}}),
    ),
    "items-galore": pack_data(
        entry_dice=[1] * 5 + [6] * 6,
        monsters=RICH,
        encounters=cards({"two": {"monsters": ["satyr"] * 2, "copies": 3}}),
        krampus=cards({"calm": KRAMPUS["calm"] | {"copies": 3}, "tick": {"hours": 1}}),
    ),
    "frail": pack_data(house_rules={"hp": 1, "item_price": 1, "starting_hour": 11}),
    "hardy": pack_data(house_rules={"hp": 9, "item_price": 20, "starting_hour": 2}),
    "sudden-midnight": pack_data(krampus=cards({"doom": {"hours": 11}, "horde": KRAMPUS["horde"]})),
}
TABLES = {
    **{
        f"mall-{n}-{level}": ("mall", {"players": n, "difficulty": level, "first": n // 2})
        for n, level in product(PLAYER_COUNTS, DIFFICULTIES)
    },
    **{f"mall-{n}-{odd}": ("mall", {"players": n, "pack": ODD_PACKS[odd]}) for n, odd in product((2, 6), ODD_PACKS)},
    "mall-every-effect": ("mall", {"players": 3, "pack": expansion_data(), "shoppers": ["ghost", "captain", "giant"]}),
    "mall-all-hunt": (
        "mall",
        {"players": 6, "pack": expansion_data(house_rules={"item_price": 1}), "always_hunt": True},
    ),
    "mall-rauhnaechte": ("mall", {"players": 4, "pack": pack_to_data(load_pack(Path("rauhnaechte")))}),
    **{f"sleigh-{v}-{m}": ("sleigh", {"variant": v, "movement": m}) for v, m in product(VARIANTS, MOVEMENTS)},
    "sleigh-one-stack": ("sleigh", {"gifts": [12] * 6}),
}

seeded = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))


@cache
def table(name):
    game = make_game(*TABLES[name])
    return game, make_bot(game, "casual")


def wander(game, bot, seed, whim):
    """Each state of one game and the step taken from it. Pure chance gets nowhere, so a bot plays most steps."""
    rng, state = Random(seed), game.initial_state()
    for _ in range(MAX_STEPS):
        if game.to_act(state) == NOBODY:
            break
        if game.to_act(state) == CHANCE:
            step = rng.choice(game.chance(state).urn)
        else:
            legal = game.legal_actions(state)
            step = rng.choice(legal) if len(legal) < 2 or rng.random() < whim else bot.choose(state, legal, rng)
        yield state, step
        state = game.apply(state, step)
    yield state, None


def check_offer(game, state):
    """Exactly one of these: a seat has actions, chance has outcomes, or the game has an outcome."""
    actor, legal, outcome = game.to_act(state), game.legal_actions(state), game.outcome(state)
    assert (actor == NOBODY) == (outcome is not None)
    assert (actor in range(game.seats)) == bool(legal)
    assert len(set(legal)) == len(legal)
    assert set(legal) <= set(game.action_ids)
    if actor == CHANCE:
        chance = game.chance(state)
        weights = chance.outcomes()
        assert chance.purpose
        assert chance.seat in (None, *range(game.seats))
        assert sum(weights.values()) == len(chance.urn) > 0
        assert [(result, len(list(run))) for result, run in groupby(chance.urn)] == list(weights.items())
    elif outcome:
        assert outcome.reason
        assert game.foregone_outcome(state) is None
        everyone = tuple(range(game.seats))
        assert outcome.winners in ([(), everyone] if game.cooperative else [(seat,) for seat in everyone])


def possible_steps(game, state):
    return list(game.chance(state).outcomes() if game.to_act(state) == CHANCE else game.legal_actions(state))


def check_refusals(game, state, rng):
    possible = possible_steps(game, state)
    for step in {"", "0", "11", "walk:99", *rng.sample(game.action_ids, 3)}.difference(possible):
        story = []
        with pytest.raises(IllegalStepError):
            game.apply(state, step, story)
        assert story == []
    assert possible_steps(game, state) == possible


def check_step(game, state, step):
    story = []
    after = game.apply(state, step, story)
    assert after == game.advance(state, step)
    assert all(isinstance(event._asdict(), dict) and type(moment) is type(state) for event, moment in story)
    assert game.round_number(after) - game.round_number(state) in (0, 1)
    assert game.turn_number(after) - game.turn_number(state) in (0, 1)
    check_offer(game, after)
    CONSERVATION[game.name](game, after)


def cards_in(state):
    held = [card for shopper in state.shoppers for card in shopper.items + shopper.resting]
    in_play = {
        "encounters": [store.encounter for store in state.stores if store.encounter],
        "items": [*state.retired, *held, *(card for store in state.stores for _, card in store.loot)],
        "krampus": map(card_of, state.showing),
    }
    return {name: Counter(chain(*getattr(state, name), out)) for name, out in in_play.items()}


def check_mall(game, state):
    box = game.box
    assert cards_in(state) == cards_in(game.initial_state())
    for deck in (state.encounters, state.items, state.krampus):
        assert (sorted(deck.cards), sorted(deck.discards)) == (list(deck.cards), list(deck.discards))
    for seat, shopper in enumerate(state.shoppers):
        assert set(shopper.needs) <= set(game.box.lists.get(shopper.list_id, ()))
        assert shopper.virtue >= 0
        assert shopper.hp in ((0,) if shopper.place == PORTAL else range(1, box.full_hp[seat] + 1))
        assert box.innate & {*shopper.items, *shopper.resting} == box.innate & {*box.first_hands[seat]}
        if shopper.place in (LOBBY, PORTAL):
            assert shopper.space == DOORWAY
        elif shopper.space == DOORWAY:
            assert (state.phase, state.seat) == ("players", seat)
    assert all(len(store.monsters) == 4 and (any(store.monsters) or not store.encounter) for store in state.stores)
    for store in state.stores:
        assert all(store.hurt.count(slot) <= box.traits[store.monsters[slot - 1]].hits for slot in store.hurt)
        assert all(box.traits[store.monsters[slot - 1]].greed for slot, _ in store.loot)
    assert 1 <= state.hour <= 12


def check_sleigh(game, state):
    players, sleigh, rider, gifts, aboard, scores = state.position
    if state.turns:
        assert len(gifts) + aboard + sum(scores) == 6
    assert min(aboard, *scores) >= 0
    assert aboard == 0 or game.variant != "classic"
    assert rider is None or players[rider] == sleigh
    assert {*players, sleigh} <= set(range(1, 19))
    assert set(gifts) <= set(range(3, 19))


CONSERVATION = {"mall": check_mall, "sleigh": check_sleigh}


def test_every_game_in_the_catalogue_is_covered():
    assert {name for name, _ in TABLES.values()} == set(GAMES) == set(CONSERVATION)


@pytest.mark.parametrize("name", TABLES)
def test_action_ids_are_unique_and_a_game_can_be_made_again_or_pickled(name):
    game, _ = table(name)
    assert len(set(game.action_ids)) == len(game.action_ids)
    for twin in (make_game(*TABLES[name]), pickle.loads(pickle.dumps(game))):
        assert (twin.action_ids, twin.initial_state()) == (game.action_ids, game.initial_state())


@pytest.mark.parametrize("name", TABLES)
@settings(seeded, max_examples=scaled(3, 40), phases=[Phase.generate])
@given(seed=st.integers(0, 2**32), whim=st.sampled_from([0.2, 0.0, 1.0]))
def test_the_game_keeps_its_promises_in_every_state(name, seed, whim):
    game, bot = table(name)
    rng, history = Random(seed), []
    for state, step in wander(game, bot, f"{name} {seed}", whim):
        history.append((state, step, pickle.dumps(state)))
        if step is None or rng.random() < 0.1:
            check_refusals(game, state, rng)
        if step is not None:
            # A road not taken is checked too.
            for tried in {step, rng.choice(possible_steps(game, state))}:
                check_step(game, state, tried)

    for state, _, pickled in history:
        as_it_was = pickle.loads(pickled)
        assert (as_it_was, hash(as_it_was)) == (state, hash(state))

    seats = [Seat(name=f"Seat {seat}", piece=game.pieces[seat]) for seat in range(game.seats)]
    record = make_record(game, seats, [step for _, step, _ in history[:-1]])
    loaded = parse_record(record.to_json().encode())
    assert replay(game_of(loaded), loaded) == history[-1][0]
