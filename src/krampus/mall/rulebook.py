"""The values that fill in the mall's rulebooks: text/rules/mall.md, and mall-gentle.md for a gentle pack."""

from dataclasses import asdict

from krampus.core.game import Json
from krampus.mall.cards import HouseRules
from krampus.mall.effects import expansions, threats_of
from krampus.mall.game import Mall
from krampus.mall.pack import standard_edition, standard_pack
from krampus.mall.presenter.faces import faces
from krampus.text import sentences


def rulebook_values(game: Mall) -> Json:
    """The pack's figures and monsters, and a flag for each way in which it differs from the standard pack."""
    pack, standard = game.box.pack, standard_pack()
    figures, original = asdict(pack.house_rules), asdict(HouseRules())
    ranged = [monster.name for monster in pack.monsters if monster.ranged]
    dice, start = dict(enumerate(pack.entry_dice, 1)), pack.house_rules.starting_hour
    changes = [hour for hour in dice if hour == start or (hour > start and dice[hour] != dice[hour - 1])]
    shown, box, beyond = faces(game.box), game.box, expansions(pack)
    traits, own = box.traits.values(), faces(box, pictures=True)["monsters"]
    has_bars = any(it.door for card in pack.krampus for it in threats_of(card))
    return {
        "book": "mall-gentle" if pack.story.gentle else "mall",
        "opening": pack.story.opening.text,
        "expansion": shown["house_rules"][0] if beyond else "",
        "own_shoppers": "shoppers" in beyond,
        "abilities": [
            {"name": face["name"], "rules": sentences(face["rules"])}
            for face in shown["monsters"].values()
            if face["rules"]
        ],
        "has_abilities": "monsters" in beyond,
        "has_tough": any(it.hits for it in traits),
        "has_thieves": any(it.greed for it in traits),
        "has_hunts": any(it.hunts for card in pack.krampus for it in threats_of(card)),
        "has_bars": has_bars,
        "has_doors": has_bars or any(card.door for card in pack.encounters),
        "has_die_cards": any(not it.stores for card in pack.krampus for it in threats_of(card)),
        "newer_items": any(card.effects or card.kind or card.roll for card in box.items.values())
        or "items" in beyond
        or any(box.powers((card,)).parry for card in box.items),
        "pack": pack.name,
        "other_pack": pack != standard,
        "altered": pack.name.casefold() == standard.name.casefold() and not standard_edition(pack),
        **figures,  # hp, item_price and starting_hour
        **{f"house_{rule}": figures[rule] != original[rule] for rule in figures},
        "house_rules": figures != original or box.rules.always_hunt or bool(beyond),
        "always_hunt": game.box.rules.always_hunt,
        "first_rules": game.rules_version == 1,
        "one_hp": pack.house_rules.hp == 1,
        "has_items": bool(pack.items),
        "entry_rolls": [{"hour": hour, "roll": dice[hour], "first": hour == start} for hour in changes],
        "monsters": [face | {"own_art": own[monster]["art"]} for monster, face in shown["monsters"].items()],
        "other_monsters": (pack.monsters, pack.prowler) != (standard.monsters, standard.prowler),
        "prowler": game.box.monsters[pack.prowler].name,
        "has_ranged": bool(ranged),
        "ranged": [{"name": name, "first": n == 1, "last": n == len(ranged)} for n, name in enumerate(ranged, 1)],
    }
