"""The mall's events in words, and how long each takes to follow."""

from functools import partial

from krampus.core.game import Event, Json, Tally, Telling
from krampus.core.telling import event_type
from krampus.mall import events
from krampus.mall.box import Box
from krampus.mall.presenter import stakes
from krampus.mall.presenter.faces import item_effect, item_rules, krampus_rules
from krampus.mall.state import Check, State
from krampus.text import Phrase, phrase, who

# Milliseconds for a bot's event, and for a person's (0 if the same). Five bots must not keep a person 20 s.
_BEATS: dict[str, tuple[int, int]] = {
    "list_dealt": (200, 0),
    "round_began": (150, 0),
    "phase_began": (150, 0),
    "turn_began": (150, 0),
    "turn_missed": (400, 1400),
    "waited": (250, 1),
    "entry_rolled": (800, 1300),
    "entered": (250, 0),
    "stepped": (250, 0),
    "left": (350, 0),
    "encounter_drawn": (1200, 1900),
    "monster_placed": (220, 0),
    "attack_rolled": (950, 1400),
    "monster_hurt": (600, 800),
    "monster_defeated": (350, 500),
    "store_cleared": (400, 0),
    "gift_gained": (1000, 2200),
    "item_bought": (150, 0),
    "item_drawn": (700, 2600),
    "item_given": (450, 0),
    "item_used": (550, 800),
    "item_stolen": (1100, 1600),
    "item_recovered": (700, 1000),
    "healed": (350, 0),
    "summoned": (500, 0),
    "rescue_rolled": (800, 1400),
    "rescued": (700, 0),
    "aim_rolled": (800, 0),
    "monsters_slept": (600, 0),
    "defense_rolled": (750, 1800),
    "wounded": (250, 600),
    "captured": (2200, 2800),
    "prowler_rolled": (700, 0),
    "store_full": (250, 0),
    "krampus_played": (2400, 0),
    "store_picked": (1400, 0),
    "lashed": (800, 1100),
    "hour_struck": (600, 0),
    "hour_warded": (1000, 0),
}
# In place of those, where the stakes are low. A beat of 1 is logged, but not animated.
_QUIET_BEATS = {
    "phase_began": 1,
    "prowler_rolled": 400,
    "store_full": 1,
    "krampus_played": 900,
    "store_picked": 700,
}
_BIG_ROLL = (1400, 4600)  # a person's includes the wait for their throw, which they can cut short
_CLOCK_CARD = 1500  # there is little to read, and the clock then strikes
_AFTERMATH = 700  # after a Krampus card, to see monsters start to hunt, or doors being barred
_ROLLS = (events.EntryRolled, events.AttackRolled, events.RescueRolled, events.DefenseRolled)


def tell(box: Box, event: Event) -> Telling:
    kind = event_type(event)
    success = event.face >= event.check.need if isinstance(event, _ROLLS) else None
    text = _words(box, event, f"mall.{kind}")
    beat, personal_beat = _BEATS[kind]
    if isinstance(event, events.KrampusPlayed):
        if len(box.threats[event.card]) == 1 and box.hours[event.card]:
            beat = _CLOCK_CARD
        beat += _AFTERMATH * any(it.stores and (it.hunts or it.door) for it in box.threats[event.card])
    told = Telling(text, beat, personal_beat, success=success, stops_skipping=isinstance(event, events.TurnMissed))
    return told._replace(given=partial(_by_stakes, box, event, told))


def _by_stakes(box: Box, event: Event, told: Telling, state: State) -> Telling:
    if stakes.is_quiet(box, event, state):
        return told._replace(beat=_QUIET_BEATS[event_type(event)], stakes="low")
    if stake := stakes.of_roll(box, event, state):
        return told._replace(beat=_BIG_ROLL[0], personal_beat=_BIG_ROLL[1], stakes=stake)
    return told


def _roll(check: Check, face: int) -> Phrase:
    amounts = ("support", check.support), ("items", check.bonus), ("drawback", -check.bonus)
    parts = [phrase(f"roll.{name}", amount=amount) for name, amount in amounts if amount > 0]
    return phrase("roll.sum" if parts else "roll.plain", face=face, parts=parts, target=check.target)


def _words(box: Box, event: Event, key: str) -> Phrase:
    fields = event._asdict()
    args: Json = {name: part for name, part in fields.items() if name in ("round", "space", "hour", "amount", "hp")}
    args |= {name: who(fields[field]) for field, name in (("seat", "who"), ("friend", "friend")) if field in fields}
    if "store" in fields:
        args["store"] = box.pack.stores[fields["store"] - 1].name
    if "monster" in fields:
        args["monster"] = box.monsters[fields["monster"]].name

    match event:
        case events.EntryRolled() | events.AttackRolled() | events.RescueRolled() | events.DefenseRolled():
            outcome = "yes" if event.face >= event.check.need else "no"
            return phrase(f"{key}.{outcome}", roll=_roll(event.check, event.face), **args)
        case events.Captured() | events.Lashed() if box.pack.story.gentle:
            key += ".gentle"
        case events.PhaseBegan(phase):
            return phrase(f"{key}.{phase}")
        case events.ListDealt(_, card):
            args["list"] = next(shopping.name for shopping in box.pack.lists if shopping.id == card)
        case events.EncounterDrawn(_, _, card):
            args["card"] = box.encounters[card].name
        case events.MonsterPlaced(displaced=str(old)):
            which = "displacing_its_like" if old == event.monster else "displacing"
            return phrase(f"{key}.{which}", old=box.monsters[old].name, **args)
        case events.MonsterDefeated(monster=monster):
            args["virtue"] = box.monsters[monster].virtue
        case events.StoreCleared(_, None):
            key += ".no_encounter"
        case events.GiftGained(_, store, card):
            args["gift"] = box.pack.stores[store - 1].gift
            wishes = [wish for shopping in box.pack.lists if shopping.id == card for wish in shopping.gifts]
            if wronged := [wish.wronged for wish in wishes if wish.store == store]:
                return phrase(f"{key}.for", wronged=wronged[0], **args)
        case events.ItemBought():
            args["price"] = box.item_price
        case events.ItemDrawn(card=card) | events.ItemGiven(card=card) | events.ItemUsed(card=card):
            args |= {"item": box.items[card].name, "rules": item_rules(box.items[card])}
            args["effect"] = item_effect(box.items[card])
            key += ".power" * (card in box.innate)
        case events.ItemStolen(card=card) | events.ItemRecovered(card=card):
            args["item"] = box.items[card].name
        case events.MonsterHurt(hits_left=left):
            args["count"] = left
        case events.AimRolled(spaces=spaces, faces=(left, right)):
            args |= {"spaces": spaces, "faces": (left, right), "space": spaces[0] if left < right else spaces[1]}
            key += ".tie" if left == right else ""
        case events.ProwlerRolled(store) | events.StorePicked(_, store):
            args["face"] = store
        case events.KrampusPlayed(card):
            args |= {"card": box.krampus[card].name, "rules": krampus_rules(box, box.krampus[card])}
    return phrase(key, **args)


def tally(event: Event) -> list[Tally]:
    if not isinstance(event, _ROLLS):
        return []
    odds, key = event.check.odds, "luck." + event_type(event).removesuffix("_rolled")
    return [Tally(event.seat, key, event.face >= event.check.need, odds, odds * (1 - odds))]
