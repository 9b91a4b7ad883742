"""Checking a draft as it is typed: its faults at their fields, its warnings, and its faces in spite of faults."""

from copy import deepcopy
from functools import cache
from random import Random

import pytest

from krampus.mall.pack import open_pack, pack_from_data, pack_to_data, standard_pack
from krampus.mall.pack.editions import editions
from krampus.studio.drafts import check_draft
from krampus.text import say
from tests.scale import scaled


@cache
def _standard():
    return check_draft(pack_to_data(standard_pack()))


def changed(changes):
    """The standard pack as the forms hold it, with a value at each path such as "items/0/name"."""
    draft = deepcopy(_standard()["long_form"])
    for path, value in changes.items():
        *steps, last = steps_of(path)
        holder = draft
        for step in steps:
            holder = holder[step]
        holder[last] = value
    return draft


def steps_of(path):
    return [int(step) if step.isdigit() else step for step in path.split("/")]


def does(*names, **more):
    return [
        {"effect": name, **({"amount": 1} if name in ("attack", "hurt", "stealth") else {}), **more} for name in names
    ]


@pytest.mark.parametrize("edition", editions())
def test_the_long_form_has_the_same_cards_with_every_effect_in_a_list(edition):
    first = check_draft(open_pack(editions()[edition]).data)
    long = first["long_form"]
    assert long["format"] == 2
    assert all(
        card["effects"] and not {"effect", "hours", "spawn", "boost"} & card.keys()
        for card in long["items"] + long["krampus"]
    )
    again = check_draft(long)
    assert (again["faults"], again["long_form"]) == ([], None)
    assert {key for key in first["components"] if again["components"][key] != first["components"][key]} <= {
        "pack",
        "minutes",
    }


@pytest.mark.parametrize(
    ("changes", "where", "words"),
    [
        ({"name": " "}, "name", "Write something here."),
        ({"monsters/1/name": ""}, "monsters/1/name", "Write something here."),
        ({"monsters/1/kind": ""}, "monsters/1/kind", "Write something here."),
        ({"stores/2/gift": "x" * 61}, "stores/2/gift", "There is room for only 60 letters."),
        ({"lists/1/gifts/0/wronged": "a\x07"}, "lists/1/gifts/0/wronged", "This has a hidden character"),
        ({"story": {"opening": {"text": "\x1b"}}}, "story/opening/text", "This has a hidden character"),
        ({"monsters/1/attack": 21}, "monsters/1/attack", "The most it can be is 20."),
        ({"monsters/1/attack": "2.5"}, "monsters/1/attack", "This needs a whole number."),
        ({"encounters/1/door": -6}, "encounters/1/door", "The least it can be is -5."),
        ({"entry_dice/3": ""}, "entry_dice/3", "This needs a whole number."),
        ({"house_rules": {"hp": 0}}, "house_rules/hp", "The least it can be is 1."),
        ({"items/0/effects/0/amount": 0}, "items/0/effects/0/amount", "Pick a number from 1 to 10."),
        ({"items/0/copies": [1, 1, "", 1, 1]}, "items/0/copies", "Copies must be whole numbers"),
        ({"items/0/effects": []}, "items/0/effects", "This card does nothing yet."),
        ({"krampus/0/effects": []}, "krampus/0/effects", "This card does nothing yet."),
        ({"shoppers/0/power": "Bark"}, "shoppers/0/power", "This power does nothing yet."),
        ({"items/0/effects": does("stealth"), "items/0/lasting": False}, "items/0/lasting", "works only if it is kept"),
        ({"items/0/effects": does("ward")}, "items/0/lasting", "it cannot be kept"),
        ({"monsters/0/effects": does("steal", "steal")}, "monsters/0/effects", "the same thing twice"),
        ({"items/0/effects": does("hurt")}, "items/0/effects", "A price is paid"),
        ({"items/0/effects": does("attack", "second_attack")}, "items/0/effects", "could never happen"),
        ({"krampus/1/effects": does("hunt", stores=[])}, "krampus/1/effects/0/stores", "Pick at least one store."),
        ({"lists/0/gifts/1/store": 1}, "lists/0/gifts", "only once"),
        ({"items/0/effects/0/kind": "Cat"}, "items/0/effects/0/kind", "no longer in the pack"),
        ({"encounters/0/monsters": ["cat"]}, "encounters/0/monsters/0", "no longer in the pack"),
        ({"prowler": "cat"}, "prowler", "no longer in the pack"),
    ],
)
def test_a_fault_is_told_at_its_field_and_the_other_cards_still_follow_their_edits(changes, where, words):
    checked = check_draft(changed(changes | {"monsters/5/name": "Biscuit"}))
    assert {tuple(fault["where"]) for fault in checked["faults"]} == {tuple(steps_of(where))}
    assert all(words in say(fault["text"]) for fault in checked["faults"])
    assert checked["components"]["monsters"]["nightmare"]["name"] == "Biscuit"


def test_a_faulty_card_keeps_what_is_sound_and_never_shows_rules_that_it_lacks():
    checked = check_draft(changed({"items/0/name": "Bone", "items/0/effects/0/amount": 99, "items/1/name": ""}))
    bone, other = list(checked["components"]["items"].values())[:2]
    assert (bone["name"], say(bone["rules"])) == ("Bone", "…")
    assert other["rules"] == list(_standard()["components"]["items"].values())[1]["rules"]
    assert "items/candy-cane" not in checked["effects"]


def test_each_effect_is_worded_with_its_own_numbers():
    (said,) = check_draft(changed({"items/0/effects/0/amount": 7}))["effects"]["items/candy-cane"]
    assert say(said["words"]) == "when you attack, add 7 to the roll."


@pytest.mark.parametrize(
    ("changes", "where", "words"),
    [
        ({"items/1/copies": 0}, ["items", 1], "It has no copies, so it will never be drawn."),
        (
            {
                "krampus": [{"id": "bell", "name": "Bell", "hours": 1}],
                "krampus/0/copies": {"easy": [0, 0, 1, 1, 1], "normal": 5, "hard": 0},
            },
            [],
            "None of Krampus's cards moves the clock, so a game may never end. This holds in some games: "
            "2 and 3 players on Easy and 2, 3, 4, 5 and 6 players on Hard.",
        ),
        (
            {"monsters/5/defense": 20, "items": []},
            ["monsters", 5],
            "No roll can hit this monster, so a store that it enters is shut for good.",
        ),
    ],
)
def test_a_warning_is_told_at_its_card(changes, where, words):
    warnings = check_draft(changed(changes))["warnings"]
    assert (where, words) in [(warning["where"], say(warning["text"])) for warning in warnings]
    assert not any("fault.other" in str(warning) for warning in warnings)


def test_a_monster_that_no_card_brings_is_warned_of():
    draft = changed({})
    draft["monsters"].insert(0, draft["monsters"][0] | {"id": "dog"})
    ((where, text),) = (warning.values() for warning in check_draft(draft)["warnings"])
    assert (where, say(text)) == (["monsters", 0], "No card brings this monster, so it will never turn up.")


def test_whatever_is_sent_gets_faults_and_is_left_as_it_was():
    rng = Random(5)
    paths = [
        "format",
        "name",
        "prowler",
        "story",
        "items",
        "monsters",
        "monsters/0",
        "monsters/0/id",
        "items/0/id",
        "items/0/effects/0",
    ]
    paths += [
        "items/0/effects/0/effect",
        "krampus/0/spawn",
        "lists/0/gifts/0",
        "stores/0",
        "shoppers/0/items",
        "items/0/colour",
    ]
    junk = [None, -1, "", "\n", [], [[]], {}, {"id": []}, True, 1.5]
    drafts = [{}, {"format": 3}, *(changed({rng.choice(paths): rng.choice(junk)}) for _ in range(scaled(20, 600)))]
    for draft in drafts:
        before = deepcopy(draft)
        faults = check_draft(draft)["faults"]
        assert draft == before
        assert all(say(fault["text"]) for fault in faults)
        assert faults or pack_from_data(draft)
