"""In any position that play reaches, everything can be said in English, and the odds shown are the true ones."""

import json
import re
from collections import Counter
from functools import cache, partial
from itertools import product
from random import Random
from statistics import mean

import pytest
from pydantic import TypeAdapter, ValidationError

from krampus.catalog import GAMES, make_bot, make_game, presenter_of
from krampus.core.game import CHANCE, NOBODY
from krampus.core.playout import play_out
from krampus.core.record import Stop, final_outcome, retell
from krampus.core.telling import changes, event_fields, verdict
from krampus.mall.events import Entered, MonsterDefeated, MonsterHurt, Rescued
from krampus.mall.pack import load_pack, pack_to_data, shipped_packs
from krampus.sleigh.rules import MOVEMENTS, VARIANTS
from krampus.text import catalogue, say
from tests.mall.scenes import cards, pack_data
from tests.scale import scaled
from tests.stocking import registered
from tests.test_conformance import ODD_PACKS
from tests.tricks import tricks

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]
LULLABIES = cards({"song": {"effect": "lull", "lasting": True, "copies": 9}})
RAUHNAECHTE, LITTLE_ONES = (pack_to_data(load_pack(shipped_packs()[name])) for name in ("rauhnaechte", "little-ones"))
FIERCE = [monster | {"attack": 9} for monster in LITTLE_ONES["monsters"]]
TABLES = {
    **{f"mall-{n}": ("mall", {"players": n, "difficulty": "hard", "first": 1}) for n in (2, 4, 6)},
    **{f"mall-{odd}": ("mall", {"players": 3, "pack": pack}) for odd, pack in ODD_PACKS.items()},
    "mall-open-doors": ("mall", {"players": 5, "pack": pack_data(entry_dice=[1] * 11)}),
    "mall-lullabies": ("mall", {"players": 4, "pack": ODD_PACKS["items-galore"] | {"items": LULLABIES}}),
    "mall-expansion": ("mall", {"players": 3, "pack": RAUHNAECHTE, "shoppers": ["sweep", "granny", "chef"]}),
    "mall-tricks": ("mall", {"players": 3, "pack": tricks(), "always_hunt": True}),
    "mall-gentle": ("mall", {"players": 2, "pack": LITTLE_ONES | {"house_rules": {"hp": 1}, "monsters": FIERCE}}),
    **{f"sleigh-{v}-{m}": ("sleigh", {"variant": v, "movement": m}) for v, m in product(VARIANTS, MOVEMENTS)},
}


@cache
def played(name):
    """The game, and of some random and steady play, each distinct state, every event, and the last states."""
    game = make_game(*TABLES[name])
    states, events, ends = {}, [], []
    for bot, number in product(("random", "steady"), range(scaled(1, 10))):
        state, story = game.initial_state(), []
        for step in play_out(game, [make_bot(game, bot)] * game.seats, 7, number, scaled(60, 300)).steps:
            states[state] = None
            state = game.advance(state, step, story)
        events += [event for event, _ in story]
        ends.append(state)
    return game, list(states), events, ends


def decisions(name, most=None):
    game, states, _, _ = played(name)
    states = [state for state in states if game.to_act(state) >= 0]
    return Random(0).sample(states, min(len(states), most or len(states)))


def check_words(part):
    """`say` raises on a missing key or argument."""
    words = say(part, NAMES)
    assert words.strip() and not re.search(r"[{}\[\]]|\bNone\b|  | [.,]", words), words


def check_phrases_in(value):
    if isinstance(value, dict) and isinstance(value.get("key"), str):
        check_words(value)
    elif isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            check_phrases_in(part)


@pytest.mark.parametrize("name", TABLES)
def test_every_card_event_and_ending_has_words(name):
    game, states, events, ends = played(name)
    presenter = presenter_of(game)
    check_phrases_in(json.loads(json.dumps(presenter.components())))
    for event in events:
        telling = presenter.tell(event)
        check_words(telling.text)
        fields = json.loads(json.dumps(event_fields(event)))
        assert telling.beat > 0 and (not telling.personal_beat or fields["seat"] in range(game.seats))
        assert all(tally.key in catalogue("en") for tally in presenter.tally(event))

    stops = [Stop(kind="abandoned"), *([] if game.cooperative else [Stop(kind="resigned", seat=1)])]
    endings = [(states[0], stop) for stop in stops] + [(end, None) for end in ends if game.to_act(end) == NOBODY]
    endings += [(state, Stop(kind="stopped")) for state in states if game.foregone_outcome(state)]
    for state, stop in endings:
        check_words(verdict(presenter, state, final_outcome(game, state, stop), stop))


@pytest.mark.parametrize("name", TABLES)
def test_every_prompt_and_offer_has_words_and_no_two_offers_read_alike(name):
    game = played(name)[0]
    presenter = presenter_of(game)
    for state in decisions(name, scaled(150, None)):
        check_words(presenter.prompt(state))
        assert NAMES[game.to_act(state)] in say(presenter.prompt(state), NAMES)
        offers = [presenter.offer(state, action) for action in game.legal_actions(state)]
        check_phrases_in(offers)
        assert all(offer["kind"] and offer["text"] for offer in offers)
        assert len({json.dumps(offer | {"id": ""}) for offer in offers}) == len(offers)


@pytest.mark.parametrize("name", TABLES)
def test_every_legal_action_has_a_label_and_a_reason_for_the_coach(name):
    game = played(name)[0]
    presenter = presenter_of(game)
    for state in decisions(name, scaled(100, None)):
        for action in game.legal_actions(state):
            check_words(presenter.label(state, action))
            check_words(presenter.reason([(state, action)]))


@pytest.mark.parametrize("name", TABLES)
def test_every_illegal_action_has_a_reason(name):
    game = played(name)[0]
    presenter, reasons = presenter_of(game), {}
    for state in decisions(name, scaled(100, None)):
        for action in set(game.action_ids).difference(game.legal_actions(state)):
            reason = presenter.why_not(state, action)
            reasons[reason["key"], *reason.get("args", {})] = reason
    check_phrases_in(list(reasons.values()))
    assert len(reasons) > 3


def test_these_games_reach_every_registered_event_and_no_other():
    seen = {type(event) for name in TABLES for event in played(name)[2]}
    assert seen == {kind for game, _ in TABLES.values() for kind in GAMES[game].events}


@cache
def strictly(kind):
    return partial(TypeAdapter(kind).validate_python, strict=True, extra="forbid")


def check_types(game, states, events):
    entry, presenter = GAMES[game.name], presenter_of(game)
    strictly(entry.components)(presenter.components())
    for state in states:
        strictly(entry.view)(presenter.view(state))
        for action in game.legal_actions(state):
            assert strictly(entry.offer)(presenter.offer(state, action))["id"] == action
    for event in events:
        assert type(event) in entry.events
        strictly(type(event))(event)


@pytest.mark.parametrize("name", TABLES)
def test_components_views_offers_and_events_have_their_registered_types(name):
    check_types(*played(name)[:3])


def test_so_do_those_of_an_added_game():
    with registered():
        game, story = make_game("stocking", {}), []
        states = list(retell(game, play_out(game, [make_bot(game, "steady")] * 2, 0).steps, story))
        check_types(game, states, [event for event, _ in story])


@pytest.mark.parametrize("slip", [{"hp": "3"}, {"hp": None}, {"mood": "merry"}])
def test_the_check_of_types_looks_inside_a_view(slip):
    game = played("mall-2")[0]
    view = presenter_of(game).view(game.initial_state())
    with pytest.raises(ValidationError):
        strictly(GAMES["mall"].view)(view | {"shoppers": [view["shoppers"][0] | slip]})


def successes(game, state, action):
    """The chance that the action does what it is for, after each face of its die. The rules decide it."""
    kind, number = action.split(":")
    seat, number = state.seat, int(number)
    if kind == "space":
        return successes(game, game.apply(state, action), f"attack:{number}")

    def chance_after(rolling, face):
        after = game.advance(rolling, face, story := [])
        if any(isinstance(event, Entered | Rescued | MonsterHurt | MonsterDefeated) for event, _ in story):
            return 1
        is_reroll = after.pending and (after.pending.purpose, after.seat) == (rolling.pending.purpose, seat)
        return mean(chances(after)) if is_reroll else 0

    def chances(rolling):
        return [chance_after(rolling, face) for face in game.chance(rolling).urn]

    return chances(game.apply(state, action))


def test_the_malls_odds_are_those_of_trying_every_face():
    checked = Counter()
    for name in (name for name in TABLES if name.startswith("mall")):
        game = played(name)[0]
        presenter = presenter_of(game)
        for state in decisions(name, scaled(150, None)):
            for action in game.legal_actions(state):
                offer = presenter.offer(state, action)
                if odds := offer.get("odds"):
                    faces = successes(game, state, action)
                    assert odds["percent"] == min(round(100 * mean(faces)), 100 if min(faces) == 1 else 99)
                    assert [it == 1 for it in faces] == [face >= odds["need"] for face in range(1, len(faces) + 1)]
                    assert bool(odds["rerolls"]) == (0 < faces[0] < 1)
                    words = say(offer["text"], NAMES)
                    assert f"d{len(faces)}, {odds['percent']}%" in words, words
                    checked["reroll" if odds["rerolls"] else offer["kind"]] += 1
                elif offer["kind"] == "enter":
                    assert game.apply(state, action).shoppers[state.seat].place == offer["store"]
                    checked["no roll"] += 1
                else:
                    assert offer["kind"] not in ("attack", "rescue")
    assert set(checked) == {"enter", "no roll", "space", "attack", "rescue", "reroll"}


@pytest.mark.parametrize("name", ["mall-4", "mall-expansion", "mall-tricks"])
def test_a_monster_attacks_only_on_a_space_that_the_view_gave_as_its_prey(name):
    game, states, _, _ = played(name)
    presenter, pounces = presenter_of(game), 0
    for state in (state for state in states if state.pending and state.pending.purpose == "defense"):
        game.advance(state, "10", story := [])
        roll = story[0][0]
        space = state.shoppers[roll.seat].space
        assert space in presenter.view(state)["stores"][roll.store - 1]["monsters"][roll.slot - 1]["prey"]
        pounces += space != roll.slot
    assert pounces


HUNT, BOOST = {"effect": "hunt"}, {"effect": "boost", "figure": "attack", "amount": 1}
IMPS = {"kind": "Imp"}


@pytest.mark.parametrize(
    ("effects", "ending"),
    [
        ([HUNT, BOOST], "the nearest players. They also have +1 Attack."),
        ([BOOST, HUNT | {"stores": [1, 2, 3, 4, 5, 6]}], "Attack. They also hunt: they attack the nearest players."),
        ([HUNT | IMPS, BOOST | IMPS], "the nearest players. It also has +1 Attack."),
        ([HUNT | IMPS, BOOST], "Monsters in every store have +1 Attack."),
        ([HUNT, BOOST | {"stores": [2]}], "Monsters in store 2 have +1 Attack."),
        ([HUNT, {"effect": "lash", "amount": 1}, BOOST], "Monsters in every store have +1 Attack."),
    ],
)
def test_a_krampus_card_does_not_repeat_the_subject_of_its_last_sentence(effects, ending):
    game = make_game("mall", {"pack": pack_data(format=2, krampus=cards({"card": {"effects": effects}}))})
    assert say(presenter_of(game).components()["krampus"]["card"]["rules"]).endswith(ending)


def test_a_gentle_pack_drags_nobody_and_has_gentle_scenes_even_if_it_names_none():
    game, _, events, _ = played("mall-gentle")
    told = " ".join(say(presenter_of(game).tell(event).text, NAMES) for event in events)
    assert "for a nap" in told and "dragged" not in told
    bare = presenter_of(make_game("mall", {"pack": pack_data(format=2, story={"gentle": True})})).components()
    assert {name: scene["art"] for name, scene in bare["story"].items()} == {
        name: LITTLE_ONES["story"][name]["art"] for name in ("opening", "gifts", "midnight", "portal")
    }


WANTED = {
    "hands": lambda dice: dice.count("h") >= 2,
    "sleighs": lambda dice: dice.count("s") >= 2,
    "springs": lambda dice: dice == "bbb",
    "footprint": lambda dice: "f" in dice,
    "ride": lambda dice: "f" in dice or "s" in dice,
}


def test_the_sleighs_odds_are_those_of_trying_every_throw():
    game, checked = played("sleigh-classic-exact")[0], set()
    for state in decisions("sleigh-classic-exact", scaled(150, None)):
        for action in game.legal_actions(state):
            after, chances = game.apply(state, action), presenter_of(game).offer(state, action).get("chances", [])
            assert bool(chances) == (game.to_act(after) == CHANCE)
            for chance in chances:
                urn, wanted = game.chance(after).urn, chance["key"].removeprefix("chance.")
                hits = sum(any(WANTED[wanted](throw.replace("w", wild)) for wild in "fsbh") for throw in urn)
                assert chance["args"]["percent"] == round(100 * hits / len(urn))
                checked.add(wanted)
    assert checked == set(WANTED)


@pytest.mark.parametrize("name", ["mall-4", "mall-small", "sleigh-classic-exact"])
def test_over_all_results_of_a_roll_its_luck_comes_to_what_was_expected(name):
    game, states, _, _ = played(name)
    presenter, keys = presenter_of(game), set()
    for state in [state for state in states if game.to_act(state) == CHANCE][: scaled(80, None)]:
        surplus = Counter()
        for result, weight in game.chance(state).outcomes().items():
            game.advance(state, result, story := [])
            for tally in (tally for event, _ in story for tally in presenter.tally(event)):
                surplus[tally.key] += weight * (tally.got - tally.expected)
        assert all(abs(total) < 1e-9 for total in surplus.values())
        keys |= set(surplus)
    assert len(keys) >= 3


@pytest.mark.parametrize("name", TABLES)
def test_by_each_decision_the_events_have_shown_every_change_to_the_view(name):
    game = played(name)[0]
    presenter, rng = presenter_of(game), Random(0)
    for start in decisions(name, scaled(60, None)):
        state = game.advance(start, rng.choice(game.legal_actions(start)), story := [])
        while game.to_act(state) == CHANCE:
            state = game.advance(state, rng.choice(game.chance(state).urn), story)
        assert changes(presenter.view(story[-1][1] if story else start), presenter.view(state)) == []


def test_a_change_is_the_smallest_part_that_differs():
    before = {"same": 1, "list": [1, {"hp": 3}], "grows": [1], "monster": None}
    after = {"same": 1, "list": [1, {"hp": 2}], "grows": [1, 2], "monster": {"id": "imp"}}
    assert changes(before, after) == [(["list", 1, "hp"], 2), (["grows"], [1, 2]), (["monster"], {"id": "imp"})]
