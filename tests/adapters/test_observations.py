"""Observations hold the whole state, are laid out as the manual says, and never change."""

import inspect
import runpy
from dataclasses import replace
from functools import cache
from hashlib import sha256
from itertools import product
from pathlib import Path
from random import Random
from zlib import crc32

import numpy as np
import pytest

import krampus
from krampus.catalog import encoding_of, make_bot
from krampus.core import observations
from krampus.library.game import Game
from krampus.mall import checks
from krampus.mall.cards import HouseRules
from krampus.mall.game import Mall
from krampus.mall.pack import load_pack
from krampus.sleigh.board import DISTANCE
from krampus.sleigh.game import Sleigh
from krampus.sleigh.rules import MOVEMENTS, VARIANTS
from tests.adapters.layout import (
    PAGE,
    PURPOSES,
    blocks,
    letters,
    mall_blocks,
    read_mall,
    read_sleigh,
    rows,
    slices,
    table,
)
from tests.mall.scenes import (
    EXPANSION,
    ITEMS,
    MORE_ITEMS,
    MORE_KRAMPUS,
    MORE_MONSTERS,
    MORE_SHOPPERS,
    SMALL_PACK,
    Scene,
    cards,
    pack_data,
    small_pack,
)
from tests.scale import scaled

SAMPLES = Path(__file__).parents[1] / "samples"
DEADLY = [monster | {"attack": 20, "virtue": 20, "ranged": True} for monster in pack_data()["monsters"]]
FIERCE = {"boost": {"figure": "attack", "amount": 10, "stores": [1, 2, 3, 4, 5, 6]}, "copies": 9}
PARTS = {"monsters": MORE_MONSTERS, "items": MORE_ITEMS, "krampus": MORE_KRAMPUS, "shoppers": MORE_SHOPPERS}
NEED_VERSION_2 = {"ogre", "thief", "bell", "slide", *MORE_SHOPPERS}
NEED_VERSION_2 |= {"clover", "spoon", "charm", "mask", "hook", "sword", "amulet"}  # rerolls
STANDARD_1 = load_pack(Path("standard-1"))


def pack_with(*added):
    """The small pack, and these cards of the expansion."""
    data = pack_data(format=2)
    for section, entries in PARTS.items():
        usual = {"kind": "Beast", "attack": 6, "defense": 6, "virtue": 9} if section == "monsters" else {}
        data[section] += cards({card: entries[card] for card in entries if card in (*added, "beast")}, **usual)
    data["encounters"] += cards(
        {card: {"monsters": [card] * 2, "copies": 3} for card in added if card in MORE_MONSTERS}
    )
    return small_pack(**data)


DESCRIBED = [card for entries in PARTS.values() for card in entries if card not in NEED_VERSION_2]
MALLS = {
    "format 2 in version 1": lambda: Mall(3, pack=pack_with(*DESCRIBED)),
    "version 2": lambda: robbery().game,
    "rauhnaechte": lambda: Mall(2, pack=load_pack(Path("rauhnaechte")), shoppers=["coach", "granny"], first=1),
    "standard": lambda: Mall(4),
    "little ones": lambda: krampus.load("mall", players=2, difficulty="easy", pack="little-ones")._rules,
    "every effect": lambda: Mall(3, "hard", small_pack(house_rules={"item_price": 1}), [None, "c", None], first=2),
    "brawl": lambda: Scene(4).game,
    "doomed": lambda: Mall(2, pack=small_pack(house_rules={"hp": 1}, monsters=DEADLY)),
    "frail crowd": lambda: Mall(6, pack=small_pack(house_rules={"hp": 1, "starting_hour": 7}), first=4),
    "extremes": lambda: Mall(
        5,
        pack=small_pack(
            house_rules={"hp": 9, "item_price": 20},
            items=[],
            monsters=DEADLY,
            krampus=cards({"fierce": FIERCE, "tick": {"hours": 2, "copies": 3}, "never": {"hours": 1, "copies": 0}}),
        ),
    ),
}
SLEIGHS = {f"{each[0]} {each[1]}": lambda each=each: Sleigh(*each) for each in product(VARIANTS, MOVEMENTS)}


def brawl():
    """What is rare from the start of a game: full hands, a captive, and an imp between two equally near spaces."""
    scene = Scene(4).put(0, 1, 1).put(1, 2, 1).put(2, 2, 3).capture(3).hand(0, *ITEMS).hand(1, *ITEMS)
    return scene.stock(1, "demon", "troll", encounter="pair").stock(2, None, "imp")


def robbery():
    """A hurt monster, and a thief that is about to take an item."""
    scene = Scene(3, pack=replace(EXPANSION, house_rules=HouseRules(item_price=1)), shoppers=[*MORE_SHOPPERS])
    scene.stock(1, "thief", "ogre", "thief", encounter="den").put(0, 1, 1).put(1, 1, 2).put(2, 1, 1)
    return scene.hand(2, "charm", "key").do("end", "attack:2", 10).end_turns().do(1)


@cache
def reached(name):
    """A game, and its states with the step taken from each. Good play gets far, and slips get to odd places."""
    game, rng, found = (MALLS | SLEIGHS)[name](), Random(name), []
    bot = make_bot(game, "casual" if name in SLEIGHS else "steady")
    while len(found) < scaled(1000 if name in MALLS else 500, 10_000):
        state = game.initial_state()
        if name == "brawl":
            state = (brawl() if found else brawl().end_turns()).state
        if name == "version 2" and not found:
            state = robbery().state
        slips = 1 if name == "doomed" else rng.choice([0.05, 0.3] if name in MALLS else [0.1])
        while not game.outcome(state):
            if legal := game.legal_actions(state):
                step = rng.choice(legal) if len(legal) == 1 or rng.random() < slips else bot.choose(state, legal, rng)
            else:
                step = rng.choice(game.chance(state).urn)
            found.append((state, step))
            state = game.advance(state, step)
        found.append((state, None))
    return game, found


def observed(name, every=1):
    game, found = reached(name)
    encoding = encoding_of(game)
    for number, (state, step) in enumerate(found[::every]):
        seat = number // 3 % game.seats
        seen = encoding.observe(state, seat)
        assert seen.shape == (encoding.size,) and seen.dtype == np.float32 and 0 <= seen.min() <= seen.max() <= 1
        yield game, state, step, seat, seen.tolist()


def essence(game, state):
    """Without what the manual says is left out."""
    if game.name == "sleigh":
        return state._replace(turns=0, taken=(), unused={dice._replace(wild="") for dice in state.unused})
    if (due := state.pending) and due.check and game.box.pack.format > 1:
        check, is_dodge = due.check, due.purpose == "defense"  # a dodge that fails narrowly may be parried
        foe = is_dodge and checks.foe_in(game.box, state.showing, due.store, state.stores[due.store - 1], due.slot)
        due = due._replace(check=(check.need if is_dodge else check.odds, len(check.rerolls)))
        state = state._replace(pending=due._replace(crowd=0) if foe and foe.ignores_support else due)
    shoppers = [shopper._replace(list_id=bool(shopper.list_id)) for shopper in state.shoppers]
    return state._replace(shoppers=shoppers, showing=sorted(state.showing), retired=(), captures=0, round=0, turns=0)


@pytest.mark.parametrize("name", MALLS | SLEIGHS)
def test_the_state_read_back_by_the_manual_plays_on_like_the_true_one(name):
    for game, state, step, seat, seen in observed(name):
        read = read_mall(game, seen) if name in MALLS else read_sleigh(seen, seat)
        assert essence(game, read) == essence(game, state)
        assert game.outcome(read) == game.outcome(state)
        assert sorted(game.legal_actions(read)) == sorted(game.legal_actions(state))
        if game.to_act(state) == krampus.CHANCE:
            assert game.chance(read) == game.chance(state)
        if step:
            assert essence(game, game.apply(read, step)) == essence(game, game.apply(state, step))


def test_those_states_are_of_every_kind():
    fixed = MALLS.keys() - {"standard", "little ones", "rauhnaechte"}  # whose cards a new edition cannot change
    malls = [state for name in fixed for state, _ in reached(name)[1]]
    assert {state.pending.purpose for state in malls if state.pending} == {*PURPOSES, "store", "steal"}
    assert any(state.pending.check.rerolls for state in malls if state.pending and state.pending.check)
    assert {state.ending for state in malls} == {None, "gifts", "midnight", "portal"}
    assert any(state.wards for state in malls) and any(shopper.resting for state in malls for shopper in state.shoppers)
    for field in ("attacks_made", "bonus", "reach", "sneaking"):
        assert any(getattr(state.turn, field) for state in malls), field
    for field in ("weakened", "lulled", "hurt", "loot"):
        assert any(getattr(store, field) for state in malls for store in state.stores), field
    sleighs = [state for name in SLEIGHS for state, _ in reached(name)[1]]
    assert len({state.stage for state in sleighs}) == 6 and any(state.position.aboard for state in sleighs)
    assert {len(state.unused) for state in sleighs} >= {0, 1, 2, 4}


@pytest.mark.parametrize("card", [card for entries in PARTS.values() for card in entries])
def test_only_a_pack_that_version_1_cannot_describe_has_version_2(card):
    game = Mall(2, pack=pack_with(card))
    encoding = encoding_of(game)
    seen = mall_blocks(game, encoding.observe(game.initial_state(), 0))
    assert encoding.version == 1 + ("hurt" in seen) == 1 + (card in NEED_VERSION_2)


@pytest.mark.parametrize("name", [name for name in MALLS if "2" not in name and name != "rauhnaechte"])
def test_the_malls_worked_out_figures_are_those_of_the_rules(name):
    for game, state, _, seat, numbers in observed(name, every=7):
        box, sizes = game.box, letters(game)
        seen = blocks("The mall", numbers, **sizes)
        got = [*seen["support"], seen["due_check"][0]]
        check = state.pending and state.pending.check
        true = [checks.company(state, seat) / (game.seats - 1), check.odds if check else 0]
        stores = [blocks("A store", store, **sizes) for store in rows(seen["stores"], 6)]
        for number, (store, own) in enumerate(zip(state.stores, stores, strict=True), 1):
            got += own["entry"] + own["active"]
            true += [checks.entry_check(box, state, None, number).target / 6, bool(store.encounter)]
            for at, (monster, slot) in enumerate(zip(store.monsters, rows(own["monsters"], 4), strict=True), 1):
                got += slot[:3]
                foe = monster and checks.foe_in(box, state.showing, number, store, at)
                true += [min(20, foe.attack) / 20, min(20, foe.defense) / 20] if foe else [0, 0]
                true.append(bool(monster) and box.monsters[monster].ranged)
        for step, shopper in enumerate(rows(seen["shoppers"], game.seats)):
            got += blocks("A shopper", shopper, **sizes)["bonuses"]
            for effect in ("attack", "defense"):
                held = [box.items[card] for card in state.shoppers[(seat + step) % game.seats].items]
                bonus = sum(item.amount for item in held if item.lasting and item.effect == effect)
                true.append(bonus / (bonus + 4))
        assert np.allclose(got, true)
        place = state.shoppers[seat].place
        assert seen["here"] == (stores[place - 1]["monsters"] if place > 0 else [0] * len(seen["here"]))


@pytest.mark.parametrize("name", SLEIGHS)
def test_the_sleighs_worked_out_figures_are_those_of_the_rules(name):
    for game, state, _, seat, numbers in observed(name, every=3):
        seen, at = blocks("The sleigh race", numbers), state.position
        assert seen["variant"] == [game.variant == variant for variant in ("classic", "homeward", "heist")]
        assert seen["up_to"] == [game.movement == "up-to"]
        steps = DISTANCE[at.sleigh]
        far = [steps[at.players[seat]], steps[at.players[1 - seat]], min([6, *(steps[gift] for gift in at.gifts)])]
        assert [round(6 * each) for each in seen["to_sleigh"] + seen["to_gift"]] == far
        most = [max([0, *(dice[symbol] for dice in state.unused)]) for symbol in range(4)]
        assert [round(3 * each) for each in seen["most_unused"]] == most


def test_a_monster_shows_its_figures_after_cards_and_items():
    scene = Scene().put(0, 1, 2).stock(1, None, "troll").hand(0, "net").set(showing=("rage", "armour")).do("play:net")
    here = blocks("The mall", encoding_of(scene.game).observe(scene.state, 0), **letters(scene.game))["here"]
    assert rows(here * 20, 4)[1][:2].tolist() == pytest.approx([5 + 2, 4 + 1 - 2])


def test_numbers_with_no_limit_are_told_apart_up_to_two_thousand():
    for half in (1, 4, 10, 20):
        assert len({np.float32(observations.squashed(number, half)) for number in range(2001)}) == 2001


def test_the_largest_decks_are_counted_exactly():
    scene = Scene(pack=small_pack(items=cards(ITEMS, copies=99))).hand(1, *["club"] * 98).edit(0, virtue=2000)
    read = read_mall(scene.game, encoding_of(scene.game).observe(scene.state, 1).tolist())
    assert essence(scene.game, read) == essence(scene.game, scene.state)


@pytest.mark.parametrize("heading", ["The sleigh race", "The mall", "A shopper", "A store", "Version 2"])
def test_the_manuals_starts_follow_from_its_sizes(heading):
    starts = [part.start for part in slices(heading, **letters(Mall(4, pack=STANDARD_1)) | {"D": 3}).values()]
    assert starts == [int(start) for _, start, _ in table(heading)]


@pytest.mark.parametrize("name", [*MALLS, "heist up-to"])
def test_the_blocks_names_in_code_are_the_manuals(name):
    game = (MALLS | SLEIGHS)[name]()
    places, sizes = list(range(encoding_of(game).size)), letters(game)
    told = blocks("The sleigh race", places) if name in SLEIGHS else mall_blocks(game, places)
    for block, heading, numbers in (("shoppers", "A shopper", range(game.seats)), ("stores", "A store", range(1, 7))):
        for number, row in zip(numbers, rows(told[block], len(numbers)), strict=True) if block in told else ():
            told[f"{block}.{number}"] = row
            told |= {f"{block}.{number}.{part}": at for part, at in blocks(heading, row, **sizes).items()}
    assert {block: places[part] for block, part in Game(game).observation_blocks().items()} == told


def test_the_manual_has_the_true_sizes_and_version():
    assert f"the same {encoding_of(Sleigh()).size} numbers" in PAGE
    assert f"give {encoding_of(Mall(4, pack=STANDARD_1)).size} numbers" in PAGE
    assert encoding_of(Sleigh()).version == encoding_of(Mall()).version == 1 and "**version 1**" in PAGE


@pytest.mark.parametrize("game", [Mall(2, pack=SMALL_PACK), Sleigh()], ids=["mall", "sleigh"])
def test_an_observation_is_its_owners_to_change(game):
    encoding, state = encoding_of(game), game.initial_state()
    first = encoding.observe(state, 0)
    before = first.copy()
    first[:] = 7
    assert np.array_equal(encoding.observe(state, 0), before) and first.flags.aligned


@pytest.mark.parametrize("name", ["every effect", "version 2", "heist up-to"])
def test_the_caches_change_nothing(name, monkeypatch):
    game, found = reached(name)
    cached = encoding_of(game)
    expected = [cached.observe(state, 1).tobytes() for state, _ in found[:500]]
    # A second copy of the module, whose caches keep nothing.
    monkeypatch.setattr(observations, "CACHE_SIZE", 0)
    uncached = runpy.run_path(inspect.getfile(type(cached)))[type(cached).__name__](game)
    assert [uncached.observe(state, 1).tobytes() for state, _ in found[:500]] == expected


def test_a_cache_is_bounded():
    encode = observations.cached_floats(lambda number: [number])
    for number in range(observations.CACHE_SIZE + 9):
        encode(number)
    assert encode.cache_info().currsize == observations.CACHE_SIZE


def wander(game, steps):
    """States that depend on the rules alone: on no bot, and no generator."""
    state = game.initial_state()
    for number in range(steps):
        yield state
        possible = sorted(state.legal_actions() or state.chance_outcomes())
        deeds = [step for step in possible if step.startswith(("attack", "board", "take", "play", "buy"))] or possible
        state = state.step(deeds[crc32(str(number).encode()) % len(deeds)]) if deeds else game.initial_state()


def digest(game, states):
    found = sha256(" ".join(game.actions).encode())
    for state in states:
        for seat in range(game.seats):
            found.update(state.observation(seat).astype("<f4").tobytes())
    return found.hexdigest()[:16]


# Never change these. People's trained agents depend on them: another layout needs another version, beside this one.
@pytest.mark.parametrize(
    ("name", "options", "golden"),
    [
        ("mall", {"players": 2, "difficulty": "easy"}, "50d106f2c724da7a"),
        ("mall", {"players": 4, "first": 1}, "5e40fb1087707dad"),
        ("mall", {"players": 6, "difficulty": "hard"}, "ea825a7cc7090ab3"),
        ("sleigh", {}, "022f117c41ce1f3c"),
        ("sleigh", {"variant": "homeward", "movement": "up-to"}, "5517a255d6744f00"),
        ("sleigh", {"variant": "heist"}, "128e5eee36660de5"),
    ],
)
def test_version_1_and_the_actions_numbers_never_change(name, options, golden):
    game = krampus.load(name, **options, **({"pack": SAMPLES / "pack.toml"} if name == "mall" else {}))
    assert digest(game, wander(game, 2000)) == golden


def test_version_2_and_its_actions_numbers_never_change():
    game = krampus.load("mall", players=3, pack=SAMPLES / "pack-2.toml", shoppers=["resi", "granny", "kid"])
    assert digest(game, wander(game, 2000)) == "49c6517d99fb4606"


@pytest.mark.parametrize(
    ("file", "golden"), [("mall-won.json", "d4c4dac43be67578"), ("sleigh-won.json", "0725ebeb08fad4ae")]
)
def test_version_1_of_a_saved_game_never_changes(file, golden):
    record = krampus.read_record(SAMPLES / file)
    assert digest(record.game, record.states()) == golden
