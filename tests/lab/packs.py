"""Packs whose cards stay as they are, whatever becomes of the shipped ones."""

from pathlib import Path

from krampus.mall.pack import load_pack, parse_pack

STANDARD = load_pack(Path("standard-1"))

# Short games, in which nearly everything of format 2 comes up. The first two shoppers are hopeless.
EXPANSION_TEXT = """format = 2
name = "Smoke"  # mine
extends = "Standard 1"
house_rules.starting_hour = 5
monsters = [
    { id = "satyr", effects = [{ effect = "tough", amount = 2 }] },
    { id = "imp", effects = [{ effect = "steal" }] },
]
shoppers = [
    { id = "granny", hp = 1, effects = [{ effect = "hinder", roll = "attack", amount = 5 }] },
    { id = "kid", hp = 1, effects = [{ effect = "hinder", roll = "attack", amount = 5 }] },
    { id = "chef", hp = 5, items = ["cocoa"], power = "Encore", effects = [{ effect = "reroll", roll = "attack" }] },
]

[[krampus]]
id = "ride"
name = "Ride"
effects = [{ effect = "hunt", stores = "die" }, { effect = "lash", amount = 1 }]
copies = 3  # to taste
"""
EXPANSION = parse_pack(EXPANSION_TEXT)
