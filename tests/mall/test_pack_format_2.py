"""What pack format 2 adds to a file: effects, `extends` and `[remove]`. Editions never change, so these extend one."""

import json
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from random import Random

import pytest
import tomlkit

import krampus
from krampus.catalog import make_bot
from krampus.core.errors import PackError
from krampus.core.playout import play_out
from krampus.mall.cards import DIFFICULTIES, Part
from krampus.mall.effects import expansions
from krampus.mall.game import Mall
from krampus.mall.pack import load_pack, pack_from_data, pack_to_data, parse_pack
from krampus.mall.pack.editions import editions, extendable
from krampus.mall.pack.warnings import warnings_of
from tests.command import refusal
from tests.mall.scenes import EXPANSION, cards, does, expansion_data, pack_data
from tests.mutations import mutated
from tests.scale import scaled

SAMPLE = Path(__file__).parents[1] / "samples" / "pack-2.toml"
HEAD = 'format = 2\nname = "Mine"\nextends = "standard-1"\n'
BASE = load_pack(Path("standard-1"))


def faults(read, source):
    with pytest.raises(PackError) as refused:
        read(source)
    return str(refused.value).splitlines()


def by_id(cards):
    return {card.id: card for card in cards}


def with_a_card(section, card, version=2):
    data = pack_data(format=version)
    usual = {"kind": "Beast", "attack": 1, "defense": 1, "virtue": 1} if section == "monsters" else {}
    kept = data[section][1:] if section == "shoppers" else data[section]
    return data | {section: kept + cards({"new": card}, **usual)}


def test_no_edition_ever_changes():
    packs = {name: pack_to_data(parse_pack(path.read_text(encoding="utf-8"))) for name, path in editions().items()}
    assert {
        name: sha256(json.dumps(pack, sort_keys=True).encode()).hexdigest()[:16] for name, pack in packs.items()
    } == {
        "standard-1": "36d440b190e2e7d5",
        "standard-2": "e6ce655fbd8a40f9",
        "little-ones-1": "a374fcd9600cb341",
        "rauhnaechte-1": "377c389db9ed4392",
    }


def test_the_first_edition_of_the_standard_pack_is_the_one_in_old_records():
    stored = krampus.read_record(Path(__file__).parents[1] / "released" / "261b60c" / "record-mall-standard.json")
    assert stored.game._rules.box.pack == BASE


@pytest.mark.parametrize("name", extendable())
def test_a_pack_that_changes_nothing_is_its_base_under_a_new_name(name):
    base = parse_pack(extendable()[name].read_text(encoding="utf-8"))
    assert parse_pack(HEAD.replace("standard-1", name)) == replace(base, name="Mine", format=2)


def test_a_name_with_no_edition_always_means_the_same_one():
    meant = {"standard": "standard-2", "little-ones": "little-ones-1", "rauhnaechte": "rauhnaechte-1"}
    assert all(extendable()[name] == editions()[edition] for name, edition in meant.items())


def test_the_sample_adds_changes_and_removes_just_what_it_lists():
    pack = load_pack(SAMPLE)
    items, old = by_id(pack.items), by_id(BASE.items)
    assert list(items) == [*(card for card in old if card != "pillow"), "horseshoe", "gate", "nettle"]
    assert (items["cocoa"], items["key"]) == (replace(old["cocoa"], amount=1), old["key"])
    assert [(it.effect, it.amount, it.roll, it.kind) for it in items["gate"].parts + items["nettle"].parts] == [
        ("defense", 4, None, "Cattle"), ("hinder", 1, "entry", ""), ("dash", 0, None, ""), ("hurt", 1, None, ""),
    ]  # fmt: skip
    assert pack.stores == (*BASE.stores[:2], replace(BASE.stores[2], gift="Bergkäse"), *BASE.stores[3:])
    assert (pack.house_rules, pack.lists) == (replace(BASE.house_rules, item_price=1), BASE.lists)
    assert (pack.story.gentle, pack.story.gifts.title, pack.story.opening.text) == (True, "Home at last", "")
    assert pack.shoppers[1] == replace(BASE.shoppers[1], hp=2, items=("key", "horseshoe"))
    assert (pack.shoppers[6].power, pack.shoppers[6].effects[1]) == ("Juchzer", Part(effect="rescue", amount=2))
    assert pack.monsters[0] == replace(BASE.monsters[0], effects=(Part(effect="steal"),))
    assert [part.effect for part in pack.monsters[6].effects] == ["tough", "fierce", "ignore_support", "rally"]
    assert pack.encounters[-1].monsters == ("bull", "satyr")
    assert by_id(pack.krampus).keys() ^ by_id(BASE.krampus).keys() == {"overtime", "loose", "whip", "cud"}
    assert pack.krampus[-3].parts[0] == Part(effect="spawn", monster="bull", stores="die")
    assert pack.krampus[-2].parts == (Part(effect="hours", amount=1), Part(effect="lash", amount=1))


def test_a_change_reaches_inside_a_table_and_a_new_effect_drops_the_old_ones_figures():
    pack = parse_pack(HEAD + '[[krampus]]\nid = "bell"\ncopies.hard = 1\n[[items]]\nid = "cocoa"\neffect = "dash"')
    assert by_id(pack.krampus)["bell"].copies == replace(by_id(BASE.krampus)["bell"].copies, hard=1)
    assert by_id(pack.items)["cocoa"] == replace(by_id(BASE.items)["cocoa"], effect="dash", amount=0)


def test_new_effects_replace_all_that_a_card_did_however_either_is_written():
    text = '[[items]]\nid = "cocoa"\neffects = [{ effect = "dash" }, { effect = "heal", amount = 1 }]\n'
    pack = parse_pack(HEAD + text + '[[krampus]]\nid = "bell"\neffects = [{ effect = "nothing" }]')
    assert [(part.effect, part.amount) for part in by_id(pack.items)["cocoa"].parts] == [("dash", 0), ("heal", 1)]
    assert by_id(pack.krampus)["bell"].parts == (Part(effect="nothing"),)
    listed = next(card.id for card in load_pack(Path("rauhnaechte-1")).items if card.effects)
    pack = parse_pack(HEAD.replace("standard-1", "rauhnaechte-1") + f'[[items]]\nid = "{listed}"\neffect = "lull"')
    assert [part.effect for part in by_id(pack.items)[listed].parts] == ["lull"]


def test_a_short_form_replaces_what_a_krampus_card_did():
    text = '[[krampus]]\nid = "hunt"\nboost = { figure = "attack", amount = 1, stores = [1] }'
    card = by_id(parse_pack(HEAD.replace("standard-1", "standard-2") + text).krampus)["hunt"]
    assert card.parts == (Part(effect="boost", figure="attack", amount=1, stores=(1,)),)


def test_an_item_that_nobody_can_pay_for_is_warned_of():
    pack = pack_from_data(with_a_card("items", listing(does("dash"), does("hurt", amount=3))))
    assert "items 'new': nobody has the HP to pay for it" in warnings_of(pack)


@pytest.mark.parametrize(("roll", "beyond"), [("attack", []), ("rescue", ["items"])])
def test_a_reroll_goes_beyond_the_original_only_for_a_rescue(roll, beyond):
    assert expansions(pack_from_data(with_a_card("items", does("reroll", roll=roll)))) == beyond


def test_the_copies_for_one_difficulty_can_change_where_all_had_the_same():
    old, new = (
        by_id(it.items)["cocoa"] for it in (BASE, parse_pack(HEAD + '[[items]]\nid = "cocoa"\ncopies.hard = 7'))
    )
    assert [new.copies_for(4, level) for level in DIFFICULTIES] == [old.copies, old.copies, 7]


def test_a_card_that_is_removed_and_listed_starts_afresh():
    pack = parse_pack(
        HEAD + '[remove]\nitems = ["Yule Log"]\n[[items]]\nid = "yule-log"\nname = "Log"\neffect = "dash"'
    )
    assert (pack.items[-1].id, pack.items[-1].lasting, pack.items[-1].art) == ("yule-log", False, "")


def test_a_new_monsters_name_never_takes_the_place_of_an_inherited_id():
    text = '[[monsters]]\nid = "big"\nname = "Imp"\nkind = "K"\nattack = 9\ndefense = 9\nvirtue = 1\n'
    text += '[[encounters]]\nid = "both"\nname = "Both"\nmonsters = ["imp", "big", "Dark Satyr"]'
    assert parse_pack(HEAD + text).encounters[-1].monsters == ("imp", "big", "satyr")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (HEAD.replace("standard-1", "standrd"), 3, "extends: there is no shipped pack 'standrd'; did you mean"),
        (HEAD.replace("standard-1", "other.toml"), 3, "no shipped pack 'other.toml'; choose from standard, "),
        (HEAD.replace("format = 2", "format = 1"), 3, "extends: this needs `format = 2`"),
        (HEAD.replace("format = 2", 'format = "2"'), 1, "must say `format = 2`, with no quotes"),
        (HEAD.replace("extends", "extend"), 3, "no field 'extend'; did you mean 'extends'?"),
        (HEAD.replace("extends", "[house_rules]\nextends"), 4, "'extends' belongs at the top of the file"),
        (HEAD + '[removes]\nitems = ["key"]', 4, "did you mean 'remove'?"),
        (HEAD + '[[remove]]\nitems = ["key"]', 4, "write it as a [remove] heading"),
        (HEAD + '[remove]\nitem = ["key"]', 5, "no section 'item'; did you mean 'items'?"),
        (HEAD + '[remove]\nitems = "key"', 5, "remove.items: must be a [list] of ids"),
        (HEAD + '[remove]\nitems = ["coco"]', 5, "there is no card 'coco'; did you mean 'cocoa'?"),
        (HEAD + '[remove]\nshoppers = ["kid"]', 4, "shoppers: list should have at least 6"),
        (HEAD + '[remove]\nitems = ["key"]\n[[shoppers]]\nid = "kid"\nitems = ["key"]', 8, "'key' is under [remove]"),
        (HEAD + '[[items]]\nid = "coco"\namount = 3', 4, "there is no card 'coco'; did you mean 'cocoa'?"),
        (HEAD + '[[items]]\nid = "cocoa"\nremove = true', 6, "cards are removed under the heading [remove]"),
        (HEAD + '[[items]]\nid = "key"\n[[items]]\nid = "cocoa"\namount = 30', 8, "items 'cocoa': amount: the effect"),
        (HEAD + '[items]\nid = "cocoa"', 4, "needs double brackets"),
        (HEAD + '[[stores]]\nname = "Mine"', 4, "stores: number: each needs a different one"),
        (HEAD + '[[monsters]]\nid = "imp"\neffects = [\n{ effect = "steal" },\n{ effect = "togh" }]', 8, "'tough'?"),
        (HEAD + '[story.gifts]\nart = "scene-dwan"', 5, "story.gifts.art: there is no drawing"),
    ],
    ids=lambda value: value[-25:] if isinstance(value, str) else "",
)
def test_a_slip_in_an_expansion_gets_one_message_with_its_file_line_and_cause(tmp_path, text, line, words):
    (tmp_path / "mine.toml").write_text(text)
    (message,) = faults(load_pack, tmp_path / "mine.toml")
    assert message.startswith(f"{tmp_path / 'mine.toml'}: ") and words in message and message.endswith(f"(line {line})")


def test_each_inherited_card_that_needs_a_removed_monster_is_named(tmp_path):
    (tmp_path / "mine.toml").write_text(HEAD + '[remove]\nmonsters = ["nightmare"]')
    messages = refusal("pack", "check", tmp_path / "mine.toml").splitlines()
    needing = [card.id for card in BASE.encounters if "nightmare" in card.monsters]
    assert all(any(f"encounters {card!r}" in message for message in messages) for card in needing) and needing
    assert all("'nightmare' is under [remove]" in message and "(line 4)" in message for message in messages)


def listing(*effects, **fields):
    return {"effects": list(effects), **fields}


@pytest.mark.parametrize(
    ("section", "card", "words"),
    [
        ("items", listing(does("attack", amount=1), does("second_attack"), lasting=True), "could never work"),
        ("monsters", listing(does("tough", amount=1)), "effects.amount: the effect 'tough' needs one from 2 to 4"),
        ("monsters", listing(does("rally", amount=1)), "effects.figure: is missing, and the effect 'rally' needs it"),
        ("monsters", listing(does("steal", amount=1)), "the effect 'steal' takes none"),
        ("monsters", listing(does("steal"), does("steal")), "the effect 'steal' is named twice"),
        ("monsters", listing(does("heal", amount=1)), "there is no effect 'heal'"),
        ("monsters", listing("steal"), "write them as [{ effect ="),
        ("items", {}, "effect: is missing"),
        ("items", does("reroll"), "roll: is missing"),
        ("items", does("reroll", roll="atack"), "did you mean 'attack'?"),
        ("items", listing(*[does("reroll", roll="entry")] * 2), "the effect 'reroll' is named twice"),
        ("items", does("support", amount=1), "must be lasting"),
        ("items", does("attack", amount=1, kind="Deamon"), "no kind of monster 'Deamon'; did you mean 'Demon'?"),
        ("items", listing(does("dash"), amount=1), "amount: it belongs inside one of the `effects`"),
        ("items", listing(does("guard"), does("hurt", amount=1)), "this one is never played"),
        ("items", listing(*map(does, ["dash", "sneak", "lull", "guard", "ward"])), "at most 4"),
        ("shoppers", {"hp": 10}, "hp: input should be less than or equal to 9"),
        ("shoppers", {"items": ["clubb"]}, "did you mean 'club'?"),
        ("shoppers", {"power": "Flight"}, "power: it does nothing"),
        ("shoppers", listing(does("ward")), "so it cannot last"),
        ("krampus", listing(), "it does nothing"),
        ("krampus", listing(does("spawn", monster="imp")), "effects.stores: is missing"),
        ("krampus", listing(does("spawn", monster="yeti", stores="die")), "there is no monster 'yeti'"),
        ("krampus", listing(does("bar", amount=1, stores="dice")), 'such as [1, 4], or "die"'),
        ("krampus", listing(does("bar", amount=1, stores=[2, 2])), "a store is named twice"),
        ("krampus", listing(does("lash", amount=1, stores=[2])), "the effect 'lash' takes none"),
    ],
)
def test_a_slip_in_an_effect_names_the_card_and_the_field(section, card, words):
    (message,) = faults(pack_from_data, with_a_card(section, card))
    assert message.startswith(f"{section} 'new': ") and words in message


@pytest.mark.parametrize(
    "data",
    [
        with_a_card("monsters", listing(does("steal")), 1),
        with_a_card("items", does("reroll", roll="entry"), 1),
        with_a_card("items", does("rescue", amount=1), 1),
        with_a_card("items", does("defense", amount=1), 1),
        with_a_card("items", does("attack", amount=1, kind="Demon"), 1),
        with_a_card("items", listing(does("dash")), 1),
        with_a_card("krampus", listing(does("hunt")), 1),
        with_a_card("krampus", {"hours": 1, "spawn": {"monster": "imp", "stores": [1]}}, 1),
        *(
            with_a_card("shoppers", card, 1)
            for card in ({"hp": 4}, {"items": ["key"]}, listing(does("dash"), power="P"))
        ),
        pack_data(shoppers=cards({f"s{number}": {} for number in range(7)})),
        pack_data(story={"gentle": True}),
    ],
)
def test_a_format_1_pack_with_a_word_of_format_2_is_told_to_say_so(data):
    assert all("`format = 2`" in message for message in faults(pack_from_data, data))
    assert pack_from_data(data | {"format": 2}).format == 2


def test_a_record_holds_the_whole_pack_and_replays_without_its_file_or_its_base(tmp_path, monkeypatch):
    (tmp_path / "mine.toml").write_bytes(SAMPLE.read_bytes())
    record = krampus.play(
        krampus.load("mall", players=2, pack=tmp_path / "mine.toml", shoppers=["resi", "kid"]), "steady"
    )
    record.write(tmp_path / "game.json")
    (tmp_path / "mine.toml").unlink()
    monkeypatch.setattr("krampus.mall.pack.extending.extendable", dict)
    assert "extends" not in json.loads((tmp_path / "game.json").read_bytes())["pack"]
    assert krampus.read_record(tmp_path / "game.json").state == record.state
    assert pack_from_data(pack_to_data(EXPANSION)) == EXPANSION


@pytest.mark.parametrize(
    "sound", [tomlkit.loads(SAMPLE.read_bytes()).unwrap(), expansion_data()], ids=["part", "whole"]
)
def test_a_spoilt_pack_plays_or_is_refused_in_words(sound):
    rng, refused = Random(0), 0
    for _ in range(scaled(30, 3000)):
        try:
            text = tomlkit.dumps(mutated(sound, rng)).encode()
        except (TypeError, ValueError, AttributeError):  # TOML has no way to say it
            continue
        try:
            pack = parse_pack(text)
        except PackError as problem:
            refused += bool(str(problem).strip())
        else:
            game = Mall(2, pack=pack)
            play_out(game, [make_bot(game, "steady")] * 2, 0, max_turns=20)
    assert refused > 10
