"""What hangs on an event: which rolls deserve a pause, and which of the game's own moves touch nobody."""

from krampus.core.game import Event
from krampus.mall import events
from krampus.mall.box import Box
from krampus.mall.cards import STORES
from krampus.mall.figures import Threat
from krampus.mall.state import LOBBY, State


def of_roll(box: Box, event: Event, state: State) -> str | None:
    """What a roll decides, if it matters. The state is as the die lands, before its consequences."""
    match event:
        case events.RescueRolled(check=check) if 0 < check.odds < 1:
            return "rescue"
        case events.DefenseRolled(seat=seat, monster=monster, check=check) if 0 < check.odds < 1:
            shopper = state.shoppers[seat]
            if shopper.hp <= 1 + box.traits[monster].wounds and not box.spent_on(shopper.items, "saves"):
                return "last_heart"
        case events.AttackRolled(store=number, slot=slot, monster=monster, check=check) if 0 < check.odds < 1:
            store = state.stores[number - 1]
            is_last = sum(map(bool, store.monsters)) == 1 and store.hurt.count(slot) >= box.traits[monster].hits
            if is_last and store.encounter and any(it.place == number and number in it.needs for it in state.shoppers):
                return "last_monster"
    return None


def is_quiet(box: Box, event: Event, state: State) -> bool:
    """Whether it is one of the game's own moves, and touches nobody where they now stand."""
    match event:
        case events.PhaseBegan("monsters"):
            return not any(_is_fighting(box, state, store) for store in STORES)
        case events.ProwlerRolled(store) | events.StoreFull(store):
            return not _is_occupied(state, store)
        case events.KrampusPlayed(card):
            return not any(_touches(box, state, threat, threat.stores or STORES) for threat in box.threats[card])
        case events.StorePicked(card, store):
            return not any(_touches(box, state, threat, threat.stores or (store,)) for threat in box.threats[card])
    return False


def _is_occupied(state: State, place: int) -> bool:
    return any(shopper.place == place for shopper in state.shoppers)


def _is_fighting(box: Box, state: State, store: int, kind: str = "") -> bool:
    monsters = filter(None, state.stores[store - 1].monsters)
    return _is_occupied(state, store) and any(kind in ("", box.monsters[monster].kind) for monster in monsters)


def _touches(box: Box, state: State, threat: Threat, stores: tuple[int, ...]) -> bool:
    if threat.hours or (threat.lobby_wounds and _is_occupied(state, LOBBY)):
        return True
    wanted = {store for shopper in state.shoppers for store in shopper.needs}
    return any(
        (threat.brings and _is_occupied(state, store))
        or (threat.door and store in wanted and _is_occupied(state, LOBBY))
        or ((threat.attack or threat.defense or threat.hunts) and _is_fighting(box, state, store, threat.kind or ""))
        for store in stores
    )
