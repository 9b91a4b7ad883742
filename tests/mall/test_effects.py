"""Each effect has one home and its words, and a half-made one is an error."""

import json
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import krampus
from krampus.catalog import presenter_of
from krampus.mall.effects import ABILITIES, ITEM_EFFECTS, TRICKS, expansions
from krampus.mall.effects.base import load_effect
from krampus.mall.effects.items.base import ItemEffect
from krampus.mall.effects.krampus.base import Trick
from krampus.mall.effects.monsters.base import Ability
from krampus.mall.game import Mall
from krampus.mall.pack import pack_from_data, pack_to_data
from krampus.text import catalogue, say
from tests.mall.scenes import EXPANSION, SMALL_PACK, cards, does, pack_data, small_pack

SOURCE = Path(krampus.__file__).parent
# A new effect of each family, with its words.
JINGLE = """from krampus.mall.effects.items.base import Always, Moment, Unaimed
class Jingle(Unaimed):
    moment = Moment.AT_ONCE
    search = Always.LAST
    def can_play(self, box, mall, item): return mall.shoppers[mall.seat].hp < box.full_hp[mall.seat]
    def play(self, mall, item): mall.adjust(mall.seat, hp=mall.box.full_hp[mall.seat] - mall.shoppers[mall.seat].hp)
    def is_wanted(self, item, sight): return True
"""
BRUTE = """from krampus.mall.effects.monsters.base import Ability
from krampus.mall.figures import Traits
class Brute(Ability):
    def traits(self, part): return Traits(hits=1, wounds=1)
"""
FOG = """from krampus.mall.effects.base import NEEDED
from krampus.mall.effects.krampus.base import Trick
from krampus.mall.figures import Threat
class Fog(Trick):
    fields = {"stores": NEEDED}
    def threat(self, part): return Threat(door=2)
"""
NEW = {
    "jingle": (ItemEffect, JINGLE, {"item.jingle": "heal fully.", "why.idle.jingle": "You are not hurt."}),
    "brute": (Ability, BRUTE, {"ability.brute": "It is big."}),
    "fog": (Trick, FOG, {"card.fog": "Fog comes."}),
}


@pytest.fixture
def load(tmp_path, monkeypatch):
    def load(name, source=None, keys=None):
        family, whole, words = NEW[name]
        package = family.__module__.removesuffix(".base")
        (tmp_path / f"{name}.py").write_text(whole if source is None else source)
        for key in words if keys is None else keys:
            monkeypatch.setitem(catalogue("en"), key, words[key])
        monkeypatch.setattr(import_module(package), "__path__", [str(tmp_path)])
        try:
            return load_effect(package, name, family)
        finally:
            sys.modules.pop(f"{package}.{name}", None)

    return load


@pytest.mark.parametrize("name", NEW)
def test_a_whole_effect_loads_under_its_files_name(load, name):
    assert load(name).name == name


@pytest.mark.parametrize(
    ("name", "part"),
    [
        *(("jingle", it) for it in ("moment", "search", "can_play", "play", "is_wanted")),
        ("brute", "traits"),
        ("fog", "threat"),
    ],
)
def test_an_effect_that_lacks_a_part_is_refused(load, name, part):
    with pytest.raises(TypeError, match=part):
        load(name, re.sub(rf"(?m)^    (def )?{part}\b.*\n", "    pass\n", NEW[name][1]))


@pytest.mark.parametrize(("name", "key"), [(name, key) for name, (*_, words) in NEW.items() for key in words])
def test_an_effect_without_its_words_is_refused(load, name, key):
    with pytest.raises(TypeError, match=f"needs {key} in"):
        load(name, keys=NEW[name][2].keys() - {key})


@pytest.mark.parametrize("source", ["", FOG, JINGLE + JINGLE.replace("Jingle", "Jangle")], ids=["none", "other", "two"])
def test_a_file_without_just_one_class_of_its_family_is_refused(load, source):
    with pytest.raises(TypeError, match="must define one class"):
        load("jingle", source)


NOTICED = """
import json, sys
from krampus.catalog import make_bot, presenter_of
from krampus.coach.advice import Coach
from krampus.core.playout import play_out
from krampus.mall.pack import pack_from_data
from krampus.text import say
from tests.mall.scenes import Scene, fight

pack = pack_from_data(json.load(sys.stdin))
game = Scene(pack=pack).game
presenter, chance = presenter_of(game), Coach(game).appraiser.chance
faces = presenter.components()
said = [faces["items"]["bells"]["rules"], *faces["monsters"]["hulk"]["rules"], faces["krampus"]["fog"]["rules"]]
assert list(map(say, said)) == ["Use once: heal fully.", "It is big.", "Fog comes."]

# The rules and the odds.
assert Scene(pack=pack).edit(0, hp=1).do("play:bells").shopper(0).hp == 3
assert fight("hulk", pack=pack).do("attack:1", 10).end_turns().do(1).shopper(0).hp == 1
lobby = Scene(pack=pack).edit(0, needs=(1, 2)).edit(1, needs=(1, 2))
clear, foggy = (lobby.after().set(showing=(card,)) for card in ("calm", "fog"))
for scene, needed in (clear, 2), (foggy, 4):
    assert scene.needed_to_enter(1) == presenter.offer(scene.state, "enter:1")["odds"]["need"] == needed

# The bots, and the estimate that `expert` searches by.
def choice(scene):
    return make_bot(game, "steady").choose(scene.state, game.legal_actions(scene.state), None)

plain, big = (
    fight(it, None, "demon", space=0, encounter="lone", pack=pack).edit(0, hp=2, items=()) for it in ("demon", "hulk")
)
assert (choice(plain), choice(big), choice(clear), choice(foggy)) == ("space:1", "space:3", "enter:1", "enter:2")
assert chance(plain.state) != chance(big.state) and chance(clear.state) != chance(foggy.state)
for name in "steady", "expert":
    bots = [make_bot(game, name)] * 2
    assert any("play:bells" in play_out(game, bots, seed, max_turns=30).steps for seed in range(10)), name
"""


def test_one_new_file_and_its_words_are_all_that_an_effect_needs(tmp_path):
    copy = shutil.copytree(SOURCE, tmp_path / "krampus", ignore=shutil.ignore_patterns("web", "__pycache__"))
    english = json.loads((copy / "text" / "en.json").read_bytes())
    for name, (family, source, words) in NEW.items():
        (tmp_path.joinpath(*family.__module__.split(".")).parent / f"{name}.py").write_text(source)
        english |= words
    (copy / "text" / "en.json").write_text(json.dumps(english))
    pack = pack_data(format=2, items=cards({"bells": does("jingle", copies=9)}))
    pack["krampus"] += cards({"fog": {"effects": [does("fog", stores=[1])]}})
    (demon,) = (card for card in pack["monsters"] if card["id"] == "demon")
    pack["monsters"].append(demon | {"id": "hulk", "effects": [does("brute")]})
    pack["shoppers"][0]["items"] = pack["shoppers"][1]["items"] = ["bells"]
    command = [sys.executable, "-c", f"import sys; sys.path.insert(1, {str(Path(__file__).parents[2])!r})\n{NOTICED}"]
    done = subprocess.run(command, cwd=tmp_path, input=json.dumps(pack), capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr


def test_nothing_outside_an_effects_file_compares_an_items_effect_with_a_name():
    pattern = re.compile(r"""\.effect (==|!=|in|not in) [("]|match \w+\.effect""")
    assert pattern.search('if item.effect in ("heal",):')
    assert [path.name for path in SOURCE.rglob("*.py") if pattern.search(path.read_text(encoding="utf-8"))] == []


def test_the_tests_expansion_has_every_effect():
    assert {part.effect for card in EXPANSION.items for part in card.parts} == set(ITEM_EFFECTS)
    assert {part.effect for card in EXPANSION.monsters for part in card.effects} == set(ABILITIES)
    assert {part.effect for card in EXPANSION.krampus for part in card.parts} == set(TRICKS)


TEXTS = {
    "monsters": {
        "ogre": "It takes 3 hits to defeat.",
        "wolf": "Its hit takes 2 HP.",
        "hag": "Friends give no support against it.",
        "queen": "Monsters beside it have +2 Attack. Monsters beside it have +1 Defense.",
        "thief": "Its hit steals an item, for whoever defeats it.",
    },
    "items": {
        "spoon": "Once a round: when your attack misses, roll again.",
        "charm": "Use once: when you fail to dodge a monster, roll again.",
        "mask": "Use once: when Krampus keeps you out of a store, roll again.",
        "hook": "Use once: when your rescue fails, roll again.",
        "ladder": "Use once: when you try a rescue, add 2 to the roll.",
        "bell": "Always: friends on your space get 2 more support from you.",
        "chalk": "Use once: when a monster would hit you, add 2 to your roll if that saves you.",
        "stake": "Use once: against any Beast only, when you attack, add 3 to the roll.",
        "fur": "Always: against any Beast only, add 2 to your rolls against monsters' attacks.",
        "axe": "Once a round: when you attack, add 3 to the roll. Always: take 2 off your rolls against monsters'"
        " attacks.",
        "anvil": "Always: take 1 off your attack rolls. Also, you need 1 more to enter a store. Also, take 1 off your"
        " rescue rolls.",
        "pepper": "Use once: add 5 to your next attack this turn. Also, you lose 1 HP, which cannot be your last.",
        "sword": "Once a round: when you attack, add 1 to the roll. Also, when your attack misses, roll again.",
        "relic": "Use once: the next time the clock would move on an hour, it stays. Or, when a hit would take your"
        " last HP, it does not.",
    },
    "krampus": {
        "chase": "Monsters in stores 1 and 2 hunt: they attack the nearest players.",
        "howl": "Each Beast in every store hunts: it attacks the nearest players. It also has +2 Attack.",
        "slide": "Roll the d6 for a store. Entering that store takes 1 more on the d6. One Beast appears in that"
        " store.",
        "whip": "Everyone in the lobby loses 1 HP.",
        "doom": "The clock moves on one hour. One Beast appears in store 2.",
        "hush": "Nothing happens.",
    },
    "pieces": {
        "giant": "Has 5 HP. Starts with the Club and Soup.",
        "ghost": "Has 2 HP. Drift. Once a round: slip past Krampus, and enter a store with no roll.",
    },
}  # fmt: skip


@pytest.mark.parametrize("section", TEXTS)
def test_a_cards_text_comes_from_its_effects(section):
    faces = presenter_of(Mall(2, pack=EXPANSION)).components()[section]
    rules = {card: faces[card]["rules"] for card in TEXTS[section]}
    said = {card: " ".join(map(say, it)) if isinstance(it, list) else say(it) for card, it in rules.items()}
    assert said == TEXTS[section]


def test_what_a_card_names_twice_is_said_once_with_its_number():
    twice = {"spawn": {"monster": "imp", "stores": [1, 1]}}
    data = pack_to_data(small_pack(format=2, krampus=cards({"twice": twice})))
    data["shoppers"][0]["items"] = [item := data["items"][0]["id"], item]
    faces = presenter_of(Mall(2, pack=pack_from_data(data))).components()
    assert say(faces["krampus"]["twice"]["rules"]).endswith(" appears in store 1 \N{MULTIPLICATION SIGN}2.")
    starts = say(faces["pieces"][data["shoppers"][0]["id"]]["rules"])
    assert starts == f"Starts with the {data['items'][0]['name']} \N{MULTIPLICATION SIGN}2."


def test_only_what_goes_beyond_the_original_is_labelled_an_expansion():
    hunt = {"effects": [does("hunt"), does("spawn", monster="imp", stores="die")]}
    assert expansions(SMALL_PACK) == expansions(small_pack(format=2, krampus=cards({"hunt": hunt}))) == []
    assert expansions(small_pack(format=2, krampus=cards({"hunt": hunt | {"hours": 1}}))) == ["krampus"]
    assert expansions(EXPANSION) == ["shoppers", "monsters", "items", "krampus"]
    (label,) = presenter_of(Mall(2, pack=EXPANSION)).components()["house_rules"]
    assert say(label).startswith("An expansion: ")
