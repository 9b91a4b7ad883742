"""A live table's team: the calls in force, and what its players have to say. A restart forgets it."""

import logging

from krampus.core.teamwork import Talk, Team
from krampus.tables import bots
from krampus.tables.messages import PacedEvent
from krampus.tables.ports import Ports
from krampus.tables.refusals import RefusalError
from krampus.tables.table import Table, Transition

log = logging.getLogger(__name__)


class Huddle:
    """There is no talk in a game without teamwork, at a table of bots alone, or while nobody is to act."""

    def __init__(self) -> None:
        self._team = Team(())

    @property
    def calls(self) -> object:
        return self._team.calls

    def _at(self, table: Table) -> Team:
        return self._team._replace(bots=tuple(map(table.bot_at, range(len(table.seats)))))

    def call(self, table: Table, seat: int, name: str | None) -> None:
        """Make a call, or with no name withdraw the seat's own."""
        team = self._at(table)
        if name is None:
            self._team = team._replace(calls=tuple(call for call in team.calls if call.seat != seat))
        elif (teamwork := table.teamwork) and name in teamwork.can_call(table.state, team, seat):
            self._team = teamwork.called(table.state, team, seat, name)
        else:
            raise RefusalError(422, "refused.call")

    def obey(self, table: Table) -> str | None:
        return table.teamwork.obey(table.state, self._at(table)) if self._team.calls and table.teamwork else None

    async def foresee(self, table: Table, bot: str, action: str, ports: Ports) -> object:
        """The plan of a slow bot that is to act. It may as well keep silent as hold up the game."""
        if table.teamwork and table.teamwork.needs_plan(bot, action):
            try:
                return await bots.plan(table, bot, ports)
            except Exception as problem:
                log.warning("A bot's plan could not be worked out: %r", problem)
        return None

    def remember(self, seat: int, plan: object) -> None:
        if plan:
            self._team = self._team._replace(plans={**self._team.plans, seat: plan})

    def note(self, before: Table, transition: Transition, events: list[PacedEvent]) -> None:
        """Take account of a change, and let its events say why a bot did what it did."""
        table, team = transition.table, self._at(before)
        if teamwork := table.loaded.teamwork:
            for paced, (event, state) in zip(events, transition.story, strict=False):
                paced["text"] = teamwork.retell(event, state, team) or paced["text"]
        if not (team.calls or team.plans):
            return
        if not table.teamwork:
            self._team = Team(())
            return
        if table.state is not before.state:
            team = table.teamwork.moved(before.state, next(iter(transition.steps), None), table.state, team)
        self._team = team._replace(calls=tuple(call for call in team.calls if call.seat not in table.lent))

    def talk(self, table: Table) -> Talk | None:
        """None if there is nothing to say or to call."""
        talk = table.teamwork.talk(table.state, self._at(table)) if table.teamwork else None
        return talk if talk and (talk["lines"] or talk["calls"] or any(talk["can_call"]) or talk["headings"]) else None
