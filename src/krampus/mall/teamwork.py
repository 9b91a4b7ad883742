"""The mall's team at a table: each bot's plan, and the calls that change it."""

from functools import lru_cache, partial

from krampus.core.game import Bot, Event
from krampus.core.teamwork import Call, Heading, Talk, Team
from krampus.mall import events
from krampus.mall.bots import calls, plans
from krampus.mall.bots.plans import Plan
from krampus.mall.bots.steady import Steady
from krampus.mall.game import Mall
from krampus.mall.presenter import talk
from krampus.mall.state import State
from krampus.text import Phrase


class MallTeamwork:
    def __init__(self, game: Mall) -> None:
        self._game, self._box, self._steady = game, game.box, Steady(game)
        self._heeding = lru_cache(8)(partial(calls.Heeding, game))
        self.can_call = calls.can_call

    def needs_plan(self, bot: str, action: str) -> bool:
        return bot == "expert" and action == "end"

    def plan(self, bot: Bot[State], state: State) -> Plan | None:
        return plans.as_remembered(plans.rehearse(self._game, bot, state, state.seat))

    def called(self, state: State, team: Team, seat: int, name: str) -> Team:
        return Team(team.bots, calls.called(self._box, state, team, seat, name))

    def moved(self, before: State, action: str | None, after: State, team: Team) -> Team:
        in_force = [calls.kept(self._box, before, action, after, call) for call in team.calls]
        standing = {
            seat: plan
            for seat, plan in team.plans.items()
            if action and plans.still_stands(self._box, plan, seat, before, action, after)
        }
        return team._replace(calls=tuple(filter(None, in_force)), plans=standing)

    def obey(self, state: State, team: Team) -> str | None:
        call = calls.binding(self._box, state, team, state.seat)
        return self._heeding(call).choose(state, self._game.legal_actions(state), plans.NO_LUCK) if call else None

    def intent(self, state: State, team: Team, seat: int) -> tuple[Plan | None, Call | None]:
        """A free bot's plan, if it can be known, and the call that it heeds."""
        if call := calls.binding(self._box, state, team, seat):
            return plans.rehearse(self._game, self._heeding(call), state, seat), call
        if team.bots[seat] not in ("steady", "casual"):
            return team.plans.get(seat), None
        plan = plans.rehearse(self._game, self._steady, state, seat)
        return plans.as_casual(plan, state, seat) if team.bots[seat] == "casual" else plan, None

    def talk(self, state: State, team: Team) -> Talk:
        intents = {seat: self.intent(state, team, seat) for seat in calls.free_bots(state, team)}
        return {
            "lines": talk.lines(self._box, state, team, intents),
            "headings": [
                Heading(seat=seat, place=plan.place, sure=plan.sure)
                for seat, (plan, _) in intents.items()
                if plan and plan.kind in ("go", "rescue")
            ],
            "calls": [
                {"name": call.name, "seat": call.seat, "rounds": calls.rounds_left(self._box, state, call)}
                for call in team.calls
            ],
            "can_call": [calls.can_call(state, team, seat) for seat in range(len(team.bots))],
        }

    def retell(self, event: Event, state: State, team: Team) -> Phrase | None:
        if not isinstance(event, events.Waited) or not team.bots[event.seat]:
            return None
        return talk.waiting(self._box, state, event.seat, *self.intent(state, team, event.seat))
