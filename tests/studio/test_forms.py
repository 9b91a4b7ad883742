"""The studio's forms follow the cards' and the effects' own definitions."""

import dataclasses
import json
import re
import sys
from importlib import import_module
from pathlib import Path

import pytest

from krampus.art import drawings
from krampus.mall.cards import Pack
from krampus.mall.effects import ITEM_EFFECTS
from krampus.mall.effects.base import load_effect
from krampus.mall.effects.items.base import ItemEffect
from krampus.mall.pack import pack_from_data
from krampus.mall.pack.parts import FAMILIES
from krampus.studio.drafts import check_draft
from krampus.studio.forms import forms
from krampus.text import catalogue, say
from tests.mall.scenes import pack_data

FORMS = json.loads(json.dumps(forms()))


def card_fields(section, of=FORMS):
    (found,) = (each for each in of["sections"] if each["name"] == section)
    return {field["name"]: field for field in found["fields"][0]["fields"]}


def every_field(fields):
    for field in fields:
        yield field
        yield from every_field(field.get("fields", []))
        yield from every_field(part for choice in field.get("effects", []) for part in choice["fields"])


def draft_with(section, part, **more):
    draft = pack_data(format=2)
    card = {"id": "mine", "name": "Mine", "effects": [part], **more}
    if section == "monsters":
        card |= {"kind": "Dog", "attack": 1, "defense": 1, "virtue": 1}
    draft[section] = [card, *draft.get(section, [])]
    return draft


def test_the_forms_cover_a_pack_and_every_field_has_words():
    top = [field["name"] for field in FORMS["sections"] + FORMS["settings"]]
    assert sorted([*top, "format"]) == sorted(field.name for field in dataclasses.fields(Pack))
    for field in every_field(FORMS["sections"] + FORMS["settings"]):
        assert all(say(phrase) for phrase in [field["label"], *(it["label"] for it in field.get("options", []))])
        assert set(field.get("drawings", [])) <= drawings().keys()
        if field["control"] == "list" and field not in FORMS["sections"]:
            assert f"studio.entry.{field['name']}" in catalogue("en")


def test_a_new_cards_text_is_never_left_empty():
    added = [section for section in FORMS["sections"] if section["least"] < section["most"]]
    needed = [field for field in every_field(added) if field["control"] == "text" and field["least"]]
    assert len(needed) == 8
    assert all(say(field["start"]) for field in needed)


def test_limits_come_from_the_cards_and_are_narrowed_by_each_effect():
    monster = card_fields("monsters")
    assert [monster["attack"][key] for key in ("control", "least", "most")] == ["number", 1, 20]
    (tough,) = (choice for choice in monster["effects"]["effects"] if choice["effect"] == "tough")
    assert [(field["name"], field["least"], field["most"]) for field in tough["fields"]] == [("amount", 2, 4)]
    assert list(card_fields("items")) == ["name", "art", "effects", "lasting", "copies", "flavour"]


def test_effects_are_told_apart_by_their_words_and_marked_if_beyond_the_original():
    choices = {say(choice["words"]): choice for choice in card_fields("items")["effects"]["effects"]}
    assert len(choices) == len(card_fields("items")["effects"]["effects"])
    assert not choices["when your attack misses, roll again."]["beyond"]
    assert choices["when your rescue fails, roll again."]["beyond"]


@pytest.mark.parametrize("section", FAMILIES)
def test_every_effect_is_offered_and_is_sound_as_it_is_added(section):
    choices = card_fields(section)["effects"]["effects"]
    assert FAMILIES[section].keys() - {it["effect"] for it in choices} == ({"ward"} if section == "shoppers" else set())
    for choice in choices:
        named = {field["name"]: "demon" for field in choice["fields"] if field.get("source") == "monsters"}
        draft = draft_with(section, choice["start"] | named, **choice["card"])
        if choice["effect"] == "hurt":  # a price, which needs something to pay for
            draft[section][0]["effects"].append({"effect": "heal", "amount": 1})
        pack_from_data(draft)


def test_the_effect_in_the_contributors_guide_needs_nothing_more_to_be_in_the_studio(tmp_path, monkeypatch):
    guide = (Path(__file__).parents[2] / "CONTRIBUTING.md").read_text(encoding="utf-8")
    (tmp_path / "feast.py").write_text(re.findall(r"(?s)```python\n(# \S+/feast.py.*?)```", guide)[0])
    for key, words in re.findall(r'\+  "(\S+\.feast)": "(.*)"', guide):
        monkeypatch.setitem(catalogue("en"), key, words)
    package = "krampus.mall.effects.items"
    monkeypatch.setattr(import_module(package), "__path__", [str(tmp_path)])
    monkeypatch.setitem(ITEM_EFFECTS, "feast", load_effect(package, "feast", ItemEffect))
    del sys.modules[f"{package}.feast"]

    (feast,) = (it for it in card_fields("items", forms())["effects"]["effects"] if it["effect"] == "feast")
    assert say(feast["words"]) == "you and everyone with you heal 1 HP."
    assert [(say(it["label"]), it["least"], it["most"]) for it in feast["fields"]] == [("How much", 1, 10)]
    checked = check_draft(draft_with("items", feast["start"] | {"amount": 2}))
    assert say(checked["components"]["items"]["mine"]["rules"]) == "Use once: you and everyone with you heal 2 HP."
