"""The Krampus Phase: his two cards."""

from krampus.mall import events
from krampus.mall.box import Box, card_of, rolled
from krampus.mall.effects import TRICKS
from krampus.mall.state import Draft, Pending

CARDS_A_ROUND = 2
_STORE = Pending("store")


def begin(mall: Draft) -> None:
    mall.phase = "krampus"
    mall.krampus = mall.krampus.discarding(*map(card_of, mall.showing))
    mall.showing = ()
    mall.tell(events.PhaseBegan, "krampus")


def has_a_card_to_play(mall: Draft) -> bool:
    return len(mall.showing) < CARDS_A_ROUND and bool(mall.krampus.drawable())


def lobby_wounds(box: Box) -> float:
    """What a round in the lobby costs, on average."""
    wounds = sum(threat.lobby_wounds for card in box.krampus_deck for threat in box.threats[card])
    return CARDS_A_ROUND * wounds / max(1, len(box.krampus_deck))


def play(mall: Draft, card: str) -> None:
    """What holds while a card is on show needs no work here."""
    mall.krampus = mall.krampus.without(card)
    mall.showing += (card,)
    mall.tell(events.KrampusPlayed, card)
    for threat in mall.box.threats[card]:
        if not threat.stores:
            mall.pending = _STORE
            return
    _resolve(mall, card, ())


def store_picked(mall: Draft, store: int) -> None:
    """One roll serves all the effects of the card that was just played."""
    *earlier, card = mall.showing
    mall.showing = (*earlier, rolled(card, store))
    mall.tell(events.StorePicked, card, store)
    _resolve(mall, card, (store,))


def _resolve(mall: Draft, card: str, picked: tuple[int, ...]) -> None:
    for part, threat in zip(mall.box.krampus_parts[card], mall.box.threats[card], strict=True):
        if mall.ending is None:
            TRICKS[part.effect].play(mall, part, threat.stores or picked)
