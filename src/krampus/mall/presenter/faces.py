"""The face of each card: its drawing and its rules text, both made from its entry in the pack."""

from collections import Counter
from dataclasses import asdict

from krampus.art import drawing_or
from krampus.core.views import Face
from krampus.mall.box import Box
from krampus.mall.cards import PLAYER_COUNTS, STORES, Card, Encounter, HouseRules, Item, KrampusCard, Pack, Shop
from krampus.mall.effects import effect_of, played_effect
from krampus.mall.effects.base import Aimed
from krampus.mall.pack import standard_pack
from krampus.mall.presenter.views import MallComponents, MonsterFace
from krampus.text import Phrase, phrase

ROUGH_MINUTES = {2: 10, 3: 15, 4: 15, 5: 15, 6: 20}  # of the standard pack, from benchmarks/lengths.py
_SHOPPER_ART = ("granny", "kid", "chef", "teen", "banker", "coach")


def item_effect(item: Item) -> Phrase:
    return effect_of(item).words(item)


def item_rules(item: Item) -> Phrase:
    use = "always" if not effect_of(item).rests else "lasting" if item.lasting else "single"
    return phrase(f"item.{use}", effect=item_effect(item))


def krampus_rules(box: Box, card: KrampusCard) -> Phrase:
    def stores(numbers: tuple[int, ...]) -> Phrase:
        everywhere = set(numbers) == set(STORES)
        return phrase("card.everywhere") if everywhere else phrase("card.stores", stores=numbers, count=len(numbers))

    parts = [phrase("card.hours", count=card.hours)] if card.hours else []
    if spawn := card.spawn:
        parts.append(phrase("card.spawn", monster=box.monsters[spawn.monster].name, stores=stores(spawn.stores)))
    if boost := card.boost:
        parts.append(phrase(f"card.boost.{boost.figure}", amount=boost.amount, stores=stores(boost.stores)))
    return parts[0] if len(parts) == 1 else phrase("both", first=parts[0], second=parts[1])


def encounter_rules(box: Box, card: Encounter) -> Phrase:
    monsters = [
        phrase("card.monsters", count=count, monster=box.monsters[monster].name)
        for monster, count in Counter(card.monsters).items()
    ]
    door = "" if not card.door else ".harder" if card.door > 0 else ".easier"
    return phrase(f"card.encounter{door}", monsters=monsters, amount=abs(card.door))


def house_rules(pack: Pack) -> list[Phrase]:
    """A phrase for each figure that differs from the original game's."""
    usual = asdict(HouseRules())
    chosen = asdict(pack.house_rules)
    return [
        phrase(f"house.{rule}", value=value, usual=usual[rule])
        for rule, value in chosen.items()
        if value != usual[rule]
    ]


def game_house_rules(box: Box) -> list[Phrase]:
    """The pack's, and the one that the players may choose."""
    return house_rules(box.pack) + [phrase("house.always_hunt")] * box.rules.always_hunt


def pack_title(pack: Pack) -> Phrase | None:
    """A pack's title, or None for the standard one. An altered pack with the standard name is labelled so."""
    standard = standard_pack()
    if pack == standard:
        return None
    return phrase(
        "cards.altered" if pack.name.casefold() == standard.name.casefold() else "cards.named", name=pack.name
    )


def _face(card: Card | Shop, default_art: str) -> Face:
    return {"name": card.name, "flavour": card.flavour, "art": drawing_or(card.art, default_art)}


def _krampus_art(card: KrampusCard) -> str:
    return "hourglass" if card.hours else "horn" if card.spawn else "chains"


def faces(box: Box) -> MallComponents:
    """Every card's face, with the pack's other figures."""
    pack, title = box.pack, pack_title(box.pack)
    return {
        "stores": [
            {**_face(shop, "shop"), "gift": shop.gift, "gift_art": drawing_or(shop.gift_art, "present")}
            for shop in pack.stores
        ],
        "pieces": {card.id: _face(card, art) for card, art in zip(pack.shoppers, _SHOPPER_ART, strict=True)},
        "lists": {
            card.id: {**_face(card, "present"), "gifts": [{"store": w.store, "wronged": w.wronged} for w in card.gifts]}
            for card in pack.lists
        },
        "monsters": {
            m.id: MonsterFace(
                **_face(m, "monster"),
                kind=m.kind,
                attack=m.attack,
                defense=m.defense,
                virtue=m.virtue,
                ranged=m.id in box.hunters,
            )
            for m in pack.monsters
        },
        "encounters": {
            card.id: {**_face(card, "encounter"), "rules": encounter_rules(box, card), "monsters": card.monsters}
            for card in pack.encounters
        },
        "items": {
            card.id: {
                **_face(card, "item"),
                "rules": item_rules(card),
                "played": played_effect(card) is not None,
                "aimed": isinstance(effect_of(card), Aimed),
            }
            for card in pack.items
        },
        "krampus": {
            card.id: {**_face(card, _krampus_art(card)), "rules": krampus_rules(box, card)} for card in pack.krampus
        },
        "pack": title,
        "prowler": pack.prowler,
        "entry_dice": pack.entry_dice,
        "turn_order": box.turn_order,
        "starting_hour": pack.house_rules.starting_hour,
        "full_hp": box.full_hp,
        "item_price": box.item_price,
        "house_rules": game_house_rules(box),
        "player_counts": PLAYER_COUNTS,
        "minutes": {}
        if title or box.rules.always_hunt
        else {str(players): minutes for players, minutes in ROUGH_MINUTES.items()},
    }
