"""How often each card is drawn, is used and wounds, in a game that was watched."""

from collections.abc import Iterator

from krampus.lab.balance.blanks import Subject
from krampus.lab.balance.deal import Deal
from krampus.mall import events
from krampus.mall.box import Box, card_of
from krampus.mall.state import State

_POWERS = {"attack": "might", "defense": "armour", "entry": "stealth", "rescue": "grip"}  # by the purpose of a roll


def usage(deal: Deal) -> Iterator[tuple[Subject, str]]:
    """A "drawn", a "used" or a "wounds" for each time. A wound counts for all the cards that had a hand in it."""
    box = deal.game.box
    yield from ((Subject("shoppers", piece), "drawn") for piece in deal.game.pieces[: deal.game.seats])
    bringers: dict[tuple[int, int], list[Subject]] = {}  # of the monster in each store and slot
    blamed: list[Subject] = []
    for moment, story in deal.trail:
        last, used = moment.state, set[str]()
        for event, state in story:
            match event:
                case events.ItemDrawn():
                    yield Subject("items", event.card), "drawn"
                case events.EncounterDrawn() | events.KrampusPlayed():
                    blamed = [Subject("krampus" if state.phase == "krampus" else "encounters", event.card)]
                    yield blamed[0], "drawn"
                case events.ProwlerRolled():
                    blamed = []
                case events.MonsterPlaced():
                    bringers[event.store, event.slot] = blamed
                    yield Subject("monsters", event.monster), "drawn"
                case events.DefenseRolled():
                    pressing = [Subject("krampus", card_of(it)) for it in box.pressing(state.showing)[event.store]]
                    blamed = [Subject("monsters", event.monster), *bringers[event.store, event.slot], *pressing]
                    yield blamed[0], "used"
                case events.ItemUsed():
                    used.add(event.card)
                    blamed = blamed if moment.state.pending else [_owner(box, event.card)]
                case events.Wounded():
                    yield from [(card, "wounds") for card in set(blamed)] * (last.shoppers[event.seat].hp - event.hp)
            last = state
        yield from ((_owner(box, card), "used") for card in used)
    for (before, story), (after, _) in zip(deal.trail, deal.trail[1:], strict=False):
        told = {event.card for event, _ in story if isinstance(event, events.ItemUsed)}
        yield from ((_owner(box, card), "used") for card in _counted(box, before.state, after.state) - told)


def _owner(box: Box, card: str) -> Subject:
    return Subject("shoppers", card.rpartition(".")[0]) if card in box.innate else Subject("items", card)


def _counted(box: Box, before: State, after: State) -> set[str]:
    """The items that count towards a roll that has just fallen due. Most do so with no event."""
    roll = after.pending
    if roll is None or roll.seat is None or roll.purpose not in _POWERS:
        return set()
    monster = after.stores[roll.store - 1].monsters[roll.slot - 1] if roll.slot else None
    me, cards = before.shoppers[roll.seat], set[str]()
    for seat, other in enumerate(before.shoppers):
        if seat == roll.seat or (
            roll.check and roll.check.support and (other.place, other.space) == (me.place, me.space)
        ):
            power = _POWERS[roll.purpose] if seat == roll.seat else "cheer"
            cards.update(card for card in other.items if getattr(box.powers((card,), (), monster), power))
            cards.update(card for card in other.resting if getattr(box.powers((), (card,), monster), power))
    return cards
