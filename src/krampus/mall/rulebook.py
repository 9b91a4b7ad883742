"""The values that fill in the mall's rulebook, text/rules/mall.md."""

from dataclasses import asdict

from krampus.core.game import Json
from krampus.mall.cards import HouseRules
from krampus.mall.game import Mall
from krampus.mall.pack import standard_edition, standard_pack
from krampus.mall.presenter.faces import faces


def rulebook_values(game: Mall) -> Json:
    """The pack's figures and monsters, and a flag for each way in which it differs from the standard pack."""
    pack, standard = game.box.pack, standard_pack()
    figures, original = asdict(pack.house_rules), asdict(HouseRules())
    ranged = [monster.name for monster in pack.monsters if monster.ranged]
    dice, start = dict(enumerate(pack.entry_dice, 1)), pack.house_rules.starting_hour
    changes = [hour for hour in dice if hour == start or (hour > start and dice[hour] != dice[hour - 1])]
    return {
        "pack": pack.name,
        "other_pack": pack != standard,
        "altered": pack.name.casefold() == standard.name.casefold() and not standard_edition(pack),
        **figures,  # hp, item_price and starting_hour
        **{f"house_{rule}": figures[rule] != original[rule] for rule in figures},
        "house_rules": figures != original or game.box.rules.always_hunt,
        "always_hunt": game.box.rules.always_hunt,
        "first_rules": game.rules_version == 1,
        "one_hp": pack.house_rules.hp == 1,
        "has_items": bool(pack.items),
        "entry_rolls": [{"hour": hour, "roll": dice[hour], "first": hour == start} for hour in changes],
        "monsters": list(faces(game.box)["monsters"].values()),
        "other_monsters": (pack.monsters, pack.prowler) != (standard.monsters, standard.prowler),
        "prowler": game.box.monsters[pack.prowler].name,
        "has_ranged": bool(ranged),
        "ranged": [{"name": name, "first": n == 1, "last": n == len(ranged)} for n, name in enumerate(ranged, 1)],
    }
