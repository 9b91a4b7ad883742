"""The face of each card: its drawing and its rules text, both made from its entry in the pack."""

from dataclasses import asdict
from itertools import cycle

from krampus.art import drawing_or, picture_or
from krampus.core.views import Face, Piece
from krampus.mall.box import Box
from krampus.mall.cards import (
    DIE,
    DIFFICULTIES,
    PLAYER_COUNTS,
    Card,
    Encounter,
    HouseRules,
    Item,
    KrampusCard,
    Monster,
    Pack,
    Scene,
    Shop,
    ShopperCard,
)
from krampus.mall.effects import ABILITIES, TRICKS, expansions, use_of, uses_in
from krampus.mall.pack import standard_edition, standard_pack
from krampus.mall.presenter.views import Kit, MallComponents, MonsterFace, SceneFace
from krampus.text import Phrase, counted, phrase, sentences

ROUGH_MINUTES = {2: 10, 3: 15, 4: 15, 5: 15, 6: 20}  # of the standard pack, from benchmarks/lengths.py
_SHOPPER_ART = ("granny", "kid", "chef", "teen", "banker", "coach", "dairymaid", "sweep")
_SCENE_ART = {"opening": "scene-mall", "gifts": "scene-dawn", "midnight": "scene-midnight", "portal": "scene-portal"}
_GENTLE_ART = {  # in place of the usual drawings, for a gentle pack that names none
    "chains": "krampus-cub-face",
    "scene-mall": "scene-workshop",
    "scene-dawn": "scene-presents",
    "scene-midnight": "scene-bedtime",
    "scene-portal": "scene-pillows",
}


def item_effect(item: Item) -> Phrase:
    return use_of(item).words()


def item_rules(item: Item) -> Phrase:
    return use_of(item).rules()


def krampus_rules(box: Box, card: KrampusCard) -> Phrase:
    said = [phrase("card.die")] if any(part.stores == DIE for part in card.parts) else []
    last = None
    for part in card.parts:
        trick = TRICKS[part.effect]
        subject = trick.subject(part)
        said.append(trick.short_words(box, part) if subject and subject == last else trick.words(box, part))
        last = subject
    return sentences(said)


def monster_rules(card: Monster) -> list[Phrase]:
    """A sentence for each ability. Being ranged is told apart, as cards and a house rule can bring it."""
    return [ABILITIES[part.effect].words(part) for part in card.effects]


def shopper_rules(box: Box, card: ShopperCard) -> list[Phrase]:
    rules = [phrase("shopper.hp", hp=card.hp)] if card.hp else []
    if card.items:
        rules.append(phrase("shopper.items", items=counted(box.items[item].name for item in card.items)))
    if power := card.power_card:
        words = item_rules(power)
        rules.append(phrase("shopper.power", power=card.power, rules=words) if card.power else words)
    return rules


def encounter_rules(box: Box, card: Encounter) -> Phrase:
    monsters = counted(box.monsters[monster].name for monster in card.monsters)
    door = "" if not card.door else ".harder" if card.door > 0 else ".easier"
    return phrase(f"card.encounter{door}", monsters=monsters, amount=abs(card.door))


def house_rules(pack: Pack) -> list[Phrase]:
    """A phrase for each figure that differs from the original game's, after one for an expansion."""
    usual = asdict(HouseRules())
    chosen = asdict(pack.house_rules)
    beyond = [phrase(f"house.expansion.{section}") for section in expansions(pack)]
    return [phrase("house.expansion", what=beyond)] * bool(beyond) + [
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
    if pack.name.casefold() != standard.name.casefold():
        return phrase("cards.named", name=pack.name)
    if edition := standard_edition(pack):
        return phrase("cards.edition", name=pack.name, edition=edition)
    return phrase("cards.altered", name=pack.name)


def _krampus_art(box: Box, card: str) -> str:
    return "hourglass" if box.hours[card] else "horn" if any(it.brings for it in box.threats[card]) else "chains"


def _usual(pack: Pack, drawing: str) -> str:
    return _GENTLE_ART.get(drawing, drawing) if pack.story.gentle else drawing


def _kit(pack: Pack, card: ShopperCard) -> Kit:
    power = [card.power_card.id] if card.power_card else []
    return {"hp": card.hp or pack.house_rules.hp, "items": [*power, *card.items]}


def faces(box: Box, pictures: bool = False) -> MallComponents:
    """Every card's face, with the pack's other figures. Without `pictures`, each has one of our drawings."""
    pack, title, art_or = box.pack, pack_title(box.pack), picture_or if pictures else drawing_or

    def _face(card: Card | Shop, default_art: str) -> Face:
        return {"name": card.name, "flavour": card.flavour, "art": art_or(card.art, default_art)}

    def _scene(scene: Scene, default_art: str) -> SceneFace:
        return {"title": scene.title, "text": scene.text, "art": art_or(scene.art, default_art)}

    pieces: dict[str, Piece] = {
        card.id: {**_face(card, art), "rules": shopper_rules(box, card)}
        for card, art in zip(pack.shoppers, cycle(_SHOPPER_ART), strict=False)
    }
    power_art = {
        power.id: drawing_or(card.art, art)
        for card, art in zip(pack.shoppers, cycle(_SHOPPER_ART), strict=False)
        if (power := card.power_card)
    }
    return {
        "stores": [
            {**_face(shop, "shop"), "gift": shop.gift, "gift_art": art_or(shop.gift_art, "present")}
            for shop in pack.stores
        ],
        "pieces": pieces,
        "kits": {card.id: _kit(pack, card) for card in pack.shoppers} if "shoppers" in expansions(pack) else {},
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
                ranged=m.ranged or box.rules.always_hunt,
                hits=1 + box.traits[m.id].hits,
                wounds=1 + box.traits[m.id].wounds,
                abilities=[part.effect for part in m.effects],
                rules=monster_rules(m),
            )
            for m in pack.monsters
        },
        "encounters": {
            card.id: {**_face(card, "encounter"), "rules": encounter_rules(box, card), "monsters": card.monsters}
            for card in pack.encounters
        },
        "items": {
            card.id: {
                **_face(card, power_art.get(card.id, "item")),
                "rules": item_rules(card),
                "played": bool(uses_in(box)[card.id].played),
                "aimed": uses_in(box)[card.id].aimed,
                "power": card.id in box.innate,
            }
            for card in box.items.values()
        },
        "krampus": {
            card.id: {**_face(card, _usual(pack, _krampus_art(box, card.id))), "rules": krampus_rules(box, card)}
            for card in pack.krampus
        },
        "gentle": pack.story.gentle,
        "story": {name: _scene(getattr(pack.story, name), _usual(pack, art)) for name, art in _SCENE_ART.items()},
        "pack": title,
        "prowler": pack.prowler,
        "entry_dice": pack.entry_dice,
        "turn_order": box.turn_order,
        "starting_hour": pack.house_rules.starting_hour,
        "full_hp": pack.house_rules.hp,
        "item_price": box.item_price,
        "house_rules": game_house_rules(box),
        "player_counts": PLAYER_COUNTS,
        "difficulties": DIFFICULTIES,
        "minutes": {}
        if title or box.rules.always_hunt
        else {str(players): minutes for players, minutes in ROUGH_MINUTES.items()},
    }
