"""The order of play: lists are dealt, and then players, monsters and Krampus follow each other until the end."""

from collections.abc import Iterable

from krampus.mall import events
from krampus.mall.changes import spawn
from krampus.mall.rules import krampus, monsters
from krampus.mall.state import PORTAL, Draft, Pending, Turn, added

_FRESH_TURN = Turn()
_KRAMPUS_CARD = Pending("krampus")


def deal_lists(mall: Draft) -> None:
    """Whoever has not chosen a list draws one."""
    for seat, shopper in enumerate(mall.shoppers):
        if shopper.list_id is None:
            mall.pending = Pending("list", seat)
            return
    _begin_round(mall)


def list_dealt(mall: Draft, pending: Pending, card: str) -> None:
    assert pending.seat is not None
    mall.set_shopper(pending.seat, mall.shoppers[pending.seat]._replace(list_id=card, needs=mall.box.lists[card]))
    mall.tell(events.ListDealt, pending.seat, card)
    deal_lists(mall)


def _begin_round(mall: Draft) -> None:
    mall.round += 1
    mall.phase = "players"
    for seat, shopper in enumerate(mall.shoppers):
        if shopper.resting:
            mall.set_items(seat, added(shopper.items, *shopper.resting), resting=())
    for number, store in enumerate(mall.stores, 1):
        if store.weakened or store.lulled:
            mall.set_store(number, store._replace(weakened=0, lulled=False))
    mall.tell(events.RoundBegan, mall.round)
    _next_turn(mall, mall.box.turn_order)


def end_turn(mall: Draft) -> None:
    if mall.turn.can_move:
        mall.tell(events.Waited, mall.seat)
    _next_turn(mall, mall.box.seats_after[mall.seat])


def _next_turn(mall: Draft, seats: Iterable[int]) -> None:
    mall.turn = _FRESH_TURN
    for seat in seats:
        if mall.shoppers[seat].place == PORTAL:
            mall.tell(events.TurnMissed, seat)
            continue
        mall.seat = seat
        mall.turns += 1
        mall.tell(events.TurnBegan, seat)
        return
    monsters.begin(mall)


def prowler_rolled(mall: Draft, pending: Pending, result: str) -> None:
    mall.tell(events.ProwlerRolled, int(result))
    spawn(mall, int(result), mall.box.pack.prowler)
    krampus.begin(mall)
    _next_krampus_card(mall)


def krampus_card_drawn(mall: Draft, pending: Pending, card: str) -> None:
    krampus.play(mall, card)
    _next_krampus_card(mall)


def store_rolled(mall: Draft, pending: Pending, result: str) -> None:
    krampus.store_picked(mall, int(result))
    _next_krampus_card(mall)


def _next_krampus_card(mall: Draft) -> None:
    if mall.ending or mall.pending:
        return
    if krampus.has_a_card_to_play(mall):
        mall.pending = _KRAMPUS_CARD
    else:
        _begin_round(mall)
