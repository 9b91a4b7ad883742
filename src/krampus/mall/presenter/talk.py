"""What teammates say. Each line follows from a bot's plan, a person's call, or the board."""

from collections.abc import Iterator, Mapping
from enum import IntEnum, auto
from typing import NamedTuple

from krampus.core.teamwork import Call, TalkLine, Team
from krampus.mall.bots.calls import FINISH, FOLLOW, HELP, WAIT, nearly_has_gift
from krampus.mall.bots.plans import Plan, awaited
from krampus.mall.box import Box
from krampus.mall.checks import captives
from krampus.mall.state import LOBBY, PORTAL, State
from krampus.mall.tactics.route import rank_stores
from krampus.text import Phrase, phrase, who


class _Rank(IntEnum):
    CRY = auto()
    ANSWER = auto()
    SUMMONS = auto()
    NEEDED = auto()  # the last that is urgent
    REASON = auto()
    ROUTE = auto()


class _Remark(NamedTuple):
    """Bots that have the same to say, say it together."""

    rank: _Rank
    key: str
    place: int = LOBBY
    friends: tuple[int, ...] = ()


def lines(box: Box, state: State, team: Team, intents: Mapping[int, tuple[Plan | None, Call | None]]) -> list[TalkLine]:
    speakers: dict[_Remark, list[int]] = {}
    for seat, remark in _remarks(box, state, team, intents):
        speakers.setdefault(remark, []).append(seat)
    ranked: list[tuple[_Rank, TalkLine]] = []
    for (rank, key, place, friends), seats in speakers.items():
        args = {"count": len(seats), "friends": list(map(who, friends))} | _store(box, place)
        ranked.append((rank, {"seats": seats, "text": phrase(key, **args), "urgent": rank <= _Rank.NEEDED}))
    for seat, shopper in enumerate(state.shoppers):
        if not (team.bots[seat] or shopper.needs or shopper.place == PORTAL):
            ranked.append((_Rank.NEEDED, _needed(box, state, seat)))
    return [line for _, line in sorted(ranked, key=lambda entry: entry[0])]


def _store(box: Box, place: int) -> dict[str, object]:
    return {"store": box.pack.stores[place - 1].name} if place > LOBBY else {}


def _remarks(
    box: Box, state: State, team: Team, intents: Mapping[int, tuple[Plan | None, Call | None]]
) -> Iterator[tuple[int, _Remark]]:
    criers = tuple(call.seat for call in team.calls if call.name == HELP)
    for seat in criers:
        yield seat, _Remark(_Rank.CRY, "talk.cry.gentle" if box.pack.story.gentle else "talk.cry")
    unanswered = criers and not any(plan and plan.kind == "rescue" for plan, _ in intents.values())
    for seat, (plan, call) in intents.items():
        if unanswered and nearly_has_gift(box, state, seat):
            yield seat, _Remark(_Rank.ANSWER, "talk.busy", friends=criers)
        elif plan and plan.kind == "rescue" and plan.captive in criers:
            key = "talk.rescue" if plan.sure else "talk.rescue.maybe"
            yield seat, _Remark(_Rank.ANSWER, key, friends=(plan.captive,))
        elif plan and (remark := (call and _answer(state, plan, call)) or _remark(box, state, team, plan)):
            yield seat, remark


def _answer(state: State, plan: Plan, call: Call) -> _Remark | None:
    """A bot's yes to a call, if its plan bears that out."""
    if plan.kind == "rescue":
        return _Remark(_Rank.ANSWER, "talk.rescue_first", friends=(plan.captive,))
    if plan.kind == "retreat":
        return _Remark(_Rank.ANSWER, "talk.retreat")
    if call.name == WAIT and plan.kind in ("go", "attack"):
        return _Remark(_Rank.ANSWER, "talk.wait.fighting", friends=(call.seat,))
    if call.name == WAIT:
        return _Remark(_Rank.ANSWER, "talk.wait" if plan.place else "talk.wait.lobby", plan.place, (call.seat,))
    if plan.place != call.place:
        return None
    if call.name == FINISH:
        return _Remark(_Rank.ANSWER, "talk.finish", plan.place)
    if plan.kind == "rest" and plan.place != LOBBY:
        return None
    if plan.kind != "spare":
        return _Remark(_Rank.ANSWER, "talk.follow" if plan.place else "talk.follow.lobby", plan.place, (call.seat,))
    return _Remark(_Rank.ANSWER, "talk.come", plan.place, (call.seat,)) if _is_late(state, call) else None


def _is_late(state: State, call: Call) -> bool:
    return call.name == FOLLOW and state.shoppers[call.seat].place != call.place


def _remark(box: Box, state: State, team: Team, plan: Plan) -> _Remark | None:
    """A bot that is simply fighting has nothing to say."""
    if plan.kind == "rescue":
        return _Remark(_Rank.REASON, "talk.rescue" if plan.sure else "talk.rescue.maybe", friends=(plan.captive,))
    if plan.kind == "go":
        # Routes shift with every bot's move, so they are said only when a person can act on them.
        key = "talk.go" if plan.sure else "talk.go.maybe"
        return None if team.bots[state.seat] else _Remark(_Rank.ROUTE, key, plan.place)
    if plan.kind == "retreat":
        return _Remark(_Rank.REASON, "talk.retreat")
    if plan.kind == "rest":
        return _Remark(_Rank.REASON, "talk.rest" if plan.place else "talk.rest.lobby")
    late = tuple(awaited(box, state, plan.place))
    people = tuple(seat for seat in late if not team.bots[seat])
    if plan.kind == "attack":
        key = "talk.cannot_wait" if plan.sure else "talk.come.maybe"
        return _Remark(_Rank.SUMMONS, key, plan.place, people) if people else None
    if free := tuple(seat for seat in people if state.shoppers[seat].place != PORTAL):
        return _Remark(_Rank.SUMMONS, "talk.come" if plan.sure else "talk.come.maybe", plan.place, free)
    return _Remark(_Rank.REASON, "talk.spare" if plan.sure else "talk.spare.maybe", plan.place, late)


def _needed(box: Box, state: State, seat: int) -> TalkLine:
    """Who needs a person whose list is done, and where."""
    shoppers, here = state.shoppers, state.shoppers[seat].place
    if friends := [other for other in captives(state) if shoppers[other].needs]:
        key, place = "talk.needed.portal" if here == LOBBY else "talk.needed.lobby", PORTAL
    else:
        ranks, fights = rank_stores(box, state), {each.place for each in shoppers if each.place in each.needs}
        wanted = sorted({need for each in shoppers for need in each.needs})
        place = max(wanted, key=lambda number: (number == here in fights, number in fights, ranks.get(number, -99)))
        friends = [other for other, each in enumerate(shoppers) if place in each.needs]
        key = "talk.needed.here" if place == here and state.stores[here - 1].encounter else "talk.needed.there"
        if place == here and (late := awaited(box, state, place)):
            key, friends = "talk.needed.spare", late
    args = {"who": who(seat), "friends": list(map(who, friends)), "count": len(friends)} | _store(box, place)
    return {"seats": friends, "text": phrase(key, **args), "urgent": True, "to": seat}


def waiting(box: Box, state: State, seat: int, plan: Plan | None, call: Call | None) -> Phrase:
    """Why a bot has let its turn go by."""
    place = state.shoppers[seat].place
    spares = plan.kind == "spare" if plan else bool(awaited(box, state, place))
    if call and (call.name == WAIT or place == LOBBY or (spares and _is_late(state, call))):
        return phrase("talk.waited.called", who=who(seat), friend=who(call.seat))
    if spares:
        return phrase("talk.waited.spare", who=who(seat), friends=list(map(who, awaited(box, state, place))))
    return phrase("talk.waited.lobby" if place == LOBBY else "talk.waited.store", who=who(seat))
