"""The sleigh race as a `Game`: the deal, and the course of a turn."""

from collections.abc import Sequence
from itertools import product

from krampus.core.chance import Chance
from krampus.core.errors import OptionError, no_such, quoted
from krampus.core.game import CHANCE, NOBODY, Event, Game, Json, Outcome, Story
from krampus.sleigh import events, rules
from krampus.sleigh.board import KRAMPUS, POLES, SANTA, STEPS, routes
from krampus.sleigh.dice import BLANK, ROLLS, Unused, keep_id, keeps, namings, spent_dice, throws
from krampus.sleigh.rules import DEEDS, END, MOVEMENTS, VARIANTS, Choices
from krampus.sleigh.state import ACT, DEAL, GIFTS, KEEP, OVER, READY, THROW, Position, State

ROLL = "roll"
THREE_D6 = tuple(map(str, sorted(map(sum, product(range(1, 7), repeat=3)))))

_DEAL = Chance("gift", None, THREE_D6)
_ROLL_NAMES = ("first roll", "second roll", "third roll")


class Sleigh(Game[State]):
    """Seat 0 is Santa. `gifts` fixes the deal; otherwise the dice place them."""

    name = "sleigh"
    rules_version = 1
    cooperative = False
    pieces = ("santa", "krampus")
    seats = 2
    action_ids = (ROLL, *(keep_id("".join(kept)) for kept in product("-x", repeat=3)), *DEEDS, END)

    def __init__(self, variant: str = "classic", movement: str = "exact", gifts: Sequence[int] | None = None) -> None:
        if variant not in VARIANTS:
            raise OptionError(no_such("variant", variant, VARIANTS))
        if movement not in MOVEMENTS:
            raise OptionError(no_such("movement", movement, MOVEMENTS))
        if gifts is not None and (len(gifts) != GIFTS or not all(3 <= space <= 18 for space in gifts)):
            raise OptionError(f"gifts must be six spaces from 3 to 18, not {quoted(list(gifts))}")
        self.variant, self.movement, self.exact = variant, movement, movement == "exact"
        self.gifts = None if gifts is None else tuple(sorted(gifts))

    def options(self) -> Json:
        return {"variant": self.variant, "movement": self.movement, "gifts": self.gifts and list(self.gifts)}

    def initial_state(self) -> State:
        return State(Position(gifts=self.gifts), READY, KRAMPUS, 1) if self.gifts else State(Position())

    def to_act(self, state: State) -> int:
        stage = state.stage
        if stage == THROW or stage == DEAL:  # noqa: SIM109 (quicker than building a tuple)
            return CHANCE
        return NOBODY if stage == OVER else state.seat

    def choices(self, position: Position, seat: int, unused: tuple[Unused, ...]) -> Choices:
        return rules.choices(rules.footing(position, seat, self.variant), unused, self.exact)

    def legal_actions(self, state: State) -> Sequence[str]:
        stage = state.stage
        if stage == ACT:
            return self.choices(state.position, state.seat, state.unused).legal
        if stage == KEEP:
            return tuple(keeps(state.dice, state.kept))
        return (ROLL,) if stage == READY else ()

    def chance(self, state: State) -> Chance:
        if state.stage == DEAL:
            return _DEAL
        return Chance(_ROLL_NAMES[state.rolls], state.seat, throws(state.kept))

    def advance(self, state: State, step: str, story: Story[State] | None = None) -> State:
        position, stage, seat = state.position, state.stage, state.seat
        if stage == THROW:
            if state.rolls + 1 == ROLLS:
                after = state._replace(stage=ACT, rolls=ROLLS, dice=step, kept=step, unused=namings(step))
            else:
                after = state._replace(stage=KEEP, rolls=state.rolls + 1, dice=step)
        elif stage == KEEP:
            kept = keeps(state.dice, state.kept)[step]
            if kept == state.dice:
                after = state._replace(stage=ACT, kept=kept, unused=namings(kept))
            else:
                after = state._replace(stage=THROW, kept=kept)
        elif stage == READY:
            after = state._replace(stage=THROW)
        elif stage == DEAL:
            after = state._replace(position=position._replace(gifts=tuple(sorted((*position.gifts, int(step))))))
            if len(after.position.gifts) == GIFTS:
                after = after._replace(stage=READY, turns=1)
        elif step == END:
            turns = state.turns + 1
            after = state._replace(stage=READY, seat=1 - seat, turns=turns, rolls=0, dice=BLANK, kept=BLANK, unused=())
        else:
            unused = self.choices(position, seat, state.unused).leaves[step]
            position = rules.bank(rules.perform(position, seat, step, self.variant))
            stage = OVER if rules.is_over(position, self.variant) else ACT
            after = state._replace(position=position, stage=stage, unused=unused)
            if step == "take" and position.sleigh not in POLES:
                santas = state.position.scores[SANTA]
                after = after._replace(taken=(*state.taken[:santas], position.sleigh, *state.taken[santas:]))
        if story is not None:
            self._tell(state, step, after, story)
        return after

    def _tell(self, before: State, step: str, after: State, story: Story[State]) -> None:
        seat = before.seat
        if before.stage == DEAL:
            story.append((events.GiftPlaced(int(step)), after))
        elif before.stage == THROW:
            story.append((events.Rolled(seat, step, before.kept, after.rolls), after))
        elif before.stage == KEEP:
            story.append((events.Kept(seat, after.kept), after))
        elif step == END:
            spent = spent_dice(before.dice, self.choices(before.position, seat, before.unused).leaves[END])
            if not any(spent):
                story.append((events.DiceLost(seat, before.dice), before))
        elif before.stage == ACT:
            unbanked = rules.perform(before.position, seat, step, self.variant)
            story.append((self._deed(before, step), after._replace(position=unbanked)))
            if unbanked != after.position:
                story.append((events.Banked(seat, unbanked.aboard), after))
        if after.turns > before.turns:
            story.append((events.TurnBegan(after.seat), after))

    def _deed(self, state: State, action: str) -> Event:
        position, seat = state.position, state.seat
        if action == "board":
            return events.Boarded(seat)
        if action == "take":
            return events.Took(seat, position.sleigh, self.variant == "classic")
        if action == "eject":
            assert position.rider is not None
            return events.Ejected(seat, position.rider)
        kind, end = DEEDS[action]
        start = position.players[seat] if kind == "walk" else position.sleigh
        return events.Moved(seat, kind, (start, *routes(start, self.steps(state, action)[0], self.exact)[end]))

    def steps(self, state: State, action: str) -> list[int]:
        """The lengths of move, shortest first, by which the dice allow this walk, push or ride."""
        kind, end = DEEDS[action]
        start = state.position.players[state.seat] if kind == "walk" else state.position.sleigh
        counts = {dice.footprints for dice in state.unused if kind != "push"}
        counts |= {dice.sleighs for dice in state.unused if kind != "walk"}
        lengths = {STEPS[count] for count in counts if count}
        return sorted(length for length in lengths if end in routes(start, length, self.exact))

    def outcome(self, state: State) -> Outcome | None:
        if state.stage != OVER:
            return None
        winner = rules.certain_winner(state.position, self.variant)
        assert winner is not None
        santa, krampus = state.position.scores
        return Outcome((winner,), "all" if self.variant == "heist" else "tie" if santa == krampus else "more")

    def foregone_outcome(self, state: State) -> Outcome | None:
        winner = rules.certain_winner(state.position, self.variant)
        return None if winner is None or state.stage == OVER else Outcome((winner,), "certain")

    def round_number(self, state: State) -> int:
        return (state.turns + 1) // 2

    def turn_number(self, state: State) -> int:
        return state.turns
