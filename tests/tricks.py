"""A pack in which every new kind of event happens often. It extends an old edition, which never changes."""

from functools import cache

from krampus.tables.packs import pack_of_text

TRICKS = """
format = 2
name = "Tricks"
extends = "standard-1"
shoppers = [
    { id = "granny", power = "Never Forgets", effects = [{ effect = "reroll", roll = "attack" }], items = ["chalk"] },
    { id = "kid", hp = 2, items = ["pepper", "cloak"] },
    { id = "chef", hp = 4, items = ["chalk", "chalk", "cloak"] },
    { id = "sweep", name = "Sooty", art = "sweep", hp = 5, power = "Luck", effects = [{ effect = "sneak" }] },
]
monsters = [
    { id = "imp", effects = [{ effect = "steal" }] },
    { id = "satyr", effects = [{ effect = "tough", amount = 2 }, { effect = "fierce", amount = 2 }] },
]
items = [
    { id = "chalk", name = "Chalk", art = "chalk", effect = "defense", amount = 6 },
    { id = "cloak", name = "Cloak", lasting = true, effects = [{ effect = "hinder", roll = "attack", amount = 1 }] },
    { id = "pepper", name = "Pepper", effects = [{ effect = "attack", amount = 6 }, { effect = "hurt", amount = 1 }] },
]
krampus = [
    { id = "ride", name = "Ride", copies = 9, effects = [{ effect = "hunt" }] },
    { id = "lash", name = "Lash", copies = 5, effects = [{ effect = "lash", amount = 1 }] },
    { id = "snow", name = "Snow", copies = 5, effects = [{ effect = "bar", amount = 2, stores = "die" }] },
]
"""


@cache
def tricks():
    return pack_of_text("mall", TRICKS)
