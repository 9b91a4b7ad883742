"""Whatever `pack check` accepts, the bots, the coach, the tables and the printer can handle."""

import json
from itertools import product
from random import Random
from typing import get_args

import pytest
import tomlkit

from krampus.catalog import GAMES, encoding_of, make_bot, presenter_of
from krampus.coach.advice import Coach
from krampus.coach.review import review
from krampus.core.errors import PackError
from krampus.core.playout import play_out
from krampus.mall.cards import DIFFICULTIES, Figure, Roll
from krampus.mall.effects import ABILITIES, ITEM_EFFECTS, TRICKS
from krampus.mall.game import Mall
from krampus.mall.pack import pack_to_data, parse_pack, warnings_of
from krampus.printing.printout import MAX_CARDS, make_printout
from krampus.text import say
from tests.scale import scaled

WORDS = ["x", "W" * 60, "שעון!", "#a $b$ *c* \\ {d} <e>", "\N{ZERO WIDTH SPACE}", "雪 ☃", "a\nb"]
# Each is a seed and a format. Only a full run has time for format 2 at every limit at once.
PACKS = [*product(range(scaled(12, 200)), [1]), *product(range(scaled(2, 0), scaled(6, 200)), [2])]
FIRST_EFFECTS = sorted(name for name, effect in ITEM_EFFECTS.items() if effect.since == 1)


def generated(seed, version):
    """Each number and each count is at one of its limits more often than not. Seeds 0 and 1 are all least and most."""
    rng = Random(seed)

    def number(least, most):
        return [least, most][seed] if seed < 2 else rng.choice([least, most, rng.randint(least, most)])

    def stores():
        return rng.sample(range(1, 7), number(1, 6))

    def cards(least, most, fields):
        return [{"id": f"c{at}", "name": rng.choice(WORDS), **fields()} for at in range(number(least, most))]

    def deck(least, most, fields):
        counts = rng.choice([(0, 1), (0, 99), (1, 3), (99, 99)]) if seed > 1 else (0, 99)
        return cards(least, most, lambda: {"copies": [number(*counts) for _ in range(5)], **fields()})

    def monster():
        figures = {"attack": number(1, 20), "defense": rng.choice([1, 3, number(1, 20)]), "virtue": number(0, 20)}
        return {"kind": rng.choice(WORDS), "flavour": rng.choice(WORDS) * 3, "ranged": rng.random() < 0.5, **figures}

    def item():
        effect = rng.choice(FIRST_EFFECTS)
        lasting = effect in ("defense", "stealth") or (effect != "ward" and rng.random() < 0.5)
        amount = number(1, 10) if effect in ("attack", "defense", "heal", "stealth", "weaken") else 0
        reach = number(int(effect == "reach"), 3) if effect in ("reach", "second_attack") else 0
        return {"effect": effect, "lasting": lasting, "amount": amount, "reach": reach}

    def krampus():
        spawn = {"spawn": {"monster": rng.choice(monsters)["id"], "stores": stores()}}
        boost = {"boost": {"figure": rng.choice(["attack", "defense"]), "amount": number(1, 10), "stores": stores()}}
        return rng.choice([{"hours": rng.choice([1, 1, number(1, 11)])}, spawn, boost, spawn | boost])

    def encounter():
        return {"monsters": [rng.choice(monsters)["id"] for _ in range(number(1, 4))], "door": number(-5, 5)}

    def effects(family, least, unfit=()):
        """Up to four, each with the fields that it says it takes."""
        names = rng.sample(sorted(family.keys() - set(unfit)), number(least, 4))
        return [{"effect": name, **dict(values(family[name]))} for name in names]

    def values(effect):
        some = rng.choice(monsters)
        choices = {
            "roll": get_args(Roll), "figure": get_args(Figure), "stores": ["die", stores()],
            "monster": [some["id"]], "kind": [some["kind"], some["name"]],
        }  # fmt: skip
        for name, field in effect.fields.items():
            if field.needed or rng.random() < 0.5:
                yield name, rng.choice(choices[name]) if name in choices else number(field.least, field.most)

    def item_effects(lasting, least=1):
        unfit = [name for name, it in ITEM_EFFECTS.items() if (it.hours_won if lasting else it.must_last)]
        parts = effects(ITEM_EFFECTS, least, unfit)
        if lasting and any(part["effect"] == "attack" for part in parts):  # a pack may not have both
            parts = [part for part in parts if part["effect"] != "second_attack"]
        is_priced = any(part["effect"] == "hurt" for part in parts)
        others = [part for part in parts if part["effect"] not in ("hurt", "dash")]
        return [{"effect": "dash"}, {"effect": "hurt", "amount": number(1, 3)}, *others[:2]] if is_priced else parts

    def compound_item():
        return {"lasting": (lasting := rng.random() < 0.5), "effects": item_effects(lasting)}

    def shopper():
        held = [rng.choice(items)["id"] for _ in range(number(0, 3)) if items]
        power = item_effects(True, 0)
        return {"hp": number(1, 9), "items": held, "effects": power, "power": rng.choice(WORDS) * bool(power)}

    def trick():
        return {"effects": effects(TRICKS, 1, ["hours"] * (rng.random() < 0.8))}  # or few games would see round 3

    monsters, more = cards(1, 50, monster), {}
    if version > 1:
        for card in monsters:
            card["effects"] = effects(ABILITIES, 0)
        items = deck(0, 100, compound_item)
        scene = {"title": rng.choice(WORDS), "text": rng.choice(WORDS) * 10}
        story = {"gentle": rng.random() < 0.5, **dict.fromkeys(["opening", "gifts", "midnight", "portal"], scene)}
        more = {"items": items, "shoppers": cards(6, 24, shopper), "krampus": deck(1, 100, trick), "story": story}
    text = tomlkit.dumps({
        "format": version, "name": rng.choice(WORDS), "prowler": "c0", "entry_dice": [number(1, 6) for _ in range(11)],
        "house_rules": {"hp": number(1, 9), "item_price": number(1, 20), "starting_hour": rng.choice([1, 1, 11])},
        "stores": [{"name": rng.choice(WORDS), "gift": rng.choice(WORDS)} for _ in range(6)],
        "shoppers": cards(6, 6, dict),
        "lists": cards(6, 24, lambda: {"gifts": [{"store": at, "wronged": rng.choice(WORDS)} for at in stores()]}),
        "monsters": monsters, "encounters": deck(1, 200, encounter), "items": deck(0, 100, item),
        "krampus": deck(1, 100, krampus),
    } | more)  # fmt: skip
    return parse_pack(text.encode())


@pytest.mark.parametrize(("seed", "version"), PACKS)
def test_every_bot_plays_it_and_the_coach_advises_and_reviews(seed, version):
    rng, pack = Random(seed), generated(seed, version)
    game = Mall(rng.choice([2, 3, 6]), rng.choice(DIFFICULTIES), pack)
    coach, presenter, names = Coach(game), presenter_of(game), list("ABCDEF")
    encoding = encoding_of(game)
    json.dumps([warnings_of(pack), presenter.components()])
    for bot in GAMES["mall"].bots:
        steps = play_out(game, [make_bot(game, bot)] * game.seats, seed, max_turns=8 * game.seats).steps
        state = game.initial_state()
        for at, step in enumerate(steps):
            if game.to_act(state) >= 0 and at % 7 == 0:
                assert coach.hint(state)["options"][0]["id"] in game.legal_actions(state)
                assert 0 <= coach.appraiser.chance(state) <= 1
                assert all(say(presenter.offer(state, each)["text"], names) for each in game.legal_actions(state))
            if at % 7 == 0:
                assert 0 <= (seen := encoding.observe(state, 0)).min() <= seen.max() <= 1
            story = []
            state = game.apply(state, step, story)
            assert all(presenter.tell(event) and presenter.view(moment) for event, moment in story)
    found = review(coach, steps, None)
    assert all(say(moment["text"], names) for moment in found["story"])
    json.dumps(found, allow_nan=False)


@pytest.mark.parametrize(
    ("seed", "version"), [(seed, it) for seed, it in PACKS if seed < scaled(5 if it == 1 else 3, 40)]
)
def test_it_is_printed_whole_or_in_parts(seed, version):
    data = pack_to_data(generated(seed, version))
    try:
        printout = make_printout("mall", data)
    except PackError as refusal:
        assert f"one PDF holds {MAX_CARDS}" in str(refusal)
        printout = make_printout("mall", data, only=["guide", "rulebook", "board", "pieces", "lists", "c0"])
    assert printout.pdf.startswith(b"%PDF") and printout.pages > 10
