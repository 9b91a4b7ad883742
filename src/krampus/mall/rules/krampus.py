"""The Krampus Phase: his two cards, and the countdown."""

from krampus.mall import events
from krampus.mall.rules.monsters import spawn
from krampus.mall.state import MIDNIGHT, Draft

CARDS_A_ROUND = 2


def begin(mall: Draft) -> None:
    mall.phase = "krampus"
    mall.krampus = mall.krampus.discarding(*mall.showing)
    mall.showing = ()
    mall.tell(events.PhaseBegan, "krampus")


def has_a_card_to_play(mall: Draft) -> bool:
    return len(mall.showing) < CARDS_A_ROUND and bool(mall.krampus.drawable())


def play(mall: Draft, card_id: str) -> None:
    """Play a Krampus card. A boost needs no work here: it holds for as long as its card is on show."""
    card = mall.box.krampus[card_id]
    mall.krampus = mall.krampus.without(card_id)
    mall.showing += (card_id,)
    mall.tell(events.KrampusPlayed, card_id)
    if card.spawn:
        for store in card.spawn.stores:
            spawn(mall, store, card.spawn.monster)
    for _ in range(card.hours):
        if mall.ending is None:
            _advance_the_hour(mall)


def _advance_the_hour(mall: Draft) -> None:
    if mall.wards:
        mall.wards -= 1
        mall.tell(events.HourWarded, mall.hour)
        return
    mall.hour += 1
    mall.tell(events.HourStruck, mall.hour)
    if mall.hour == MIDNIGHT:
        mall.ending = "midnight"
