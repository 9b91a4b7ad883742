"""Seeded games in which a wayward person in seat 0 plays with bots, and what was said before each bot's turn."""

from random import Random
from typing import NamedTuple

from krampus.catalog import make_bot
from krampus.core.game import CHANCE
from krampus.core.teamwork import Talk, Team
from krampus.mall.state import LOBBY, State
from krampus.mall.teamwork import MallTeamwork


class BotTurn(NamedTuple):
    state: State  # at its start
    team: Team
    talk: Talk
    actions: list[str]

    @property
    def me(self):
        return self.state.shoppers[self.state.seat]

    @property
    def said(self):
        lines = [line for line in self.talk["lines"] if self.state.seat in line["seats"] and "to" not in line]
        assert len(lines) <= 1
        return lines[0]["text"] if lines else {"key": None}

    @property
    def heading(self):
        return next((each for each in self.talk["headings"] if each["seat"] == self.state.seat), None)

    def did(self, kind):
        return [action for action in self.actions if action.startswith(kind)]

    def went_for(self, place):
        """From another store, leaving is all that one turn can show."""
        if place < LOBBY:
            return bool(self.did("rescue"))
        return self.did("enter")[:1] == [f"enter:{place}"] if self.me.place == LOBBY else bool(self.did("leave"))


def bot_turns(game, bot, seed, calls=(), look=lambda state, team: None):
    """The person makes one of `calls` now and then, between turns. `look` is shown every decision."""
    rng, teamwork, state = Random(seed), MallTeamwork(game), game.initial_state()
    team = Team((None, *[bot] * (game.seats - 1)))
    players = [make_bot(game, "casual"), *[make_bot(game, bot)] * (game.seats - 1)]

    def rolled(state):
        while game.to_act(state) == CHANCE:
            state = game.advance(state, rng.choice(game.chance(state).urn))
        return state

    state, turn, turns = rolled(state), None, []
    while not state.ending:
        seat, legal = state.seat, game.legal_actions(state)
        if turn != (turn := state.turns):
            possible = [name for name in teamwork.can_call(state, team, 0) if name in calls]
            if possible and not team.calls and rng.random() < 0.2:
                team = teamwork.called(state, team, 0, rng.choice(possible))
            if seat:
                turns.append(BotTurn(state, team, teamwork.talk(state, team), []))
        look(state, team)
        action, plan = seat and teamwork.obey(state, team), None
        if not action:
            dawdles = not seat and rng.random() < 0.3
            action = rng.choice(legal) if dawdles else players[seat].choose(state, legal, rng)
            plan = teamwork.plan(players[seat], state) if teamwork.needs_plan(team.bots[seat], action) else None
        assert action in legal
        if seat:
            turns[-1].actions.append(action)
        if plan:
            team = team._replace(plans=team.plans | {seat: plan})
        before, state = state, rolled(game.advance(state, action))
        team = teamwork.moved(before, action, state, team)
    return turns
