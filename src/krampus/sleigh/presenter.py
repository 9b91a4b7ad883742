"""How the sleigh race looks and reads."""

from collections import Counter
from collections.abc import Sequence
from typing import cast

from krampus.core.game import Event, Highlight, Json, Outcome, Tally, Telling
from krampus.core.telling import event_type
from krampus.sleigh import events, highlights, reasons
from krampus.sleigh.board import NEIGHBOURS, POLES, ROWS, routes
from krampus.sleigh.dice import BLANK, FACES, ROLLS, SYMBOLS, keeps, percent, spent_dice
from krampus.sleigh.game import ROLL, Sleigh
from krampus.sleigh.houses import houses
from krampus.sleigh.rules import DEEDS, END, GIFTS_TO_WIN, footing
from krampus.sleigh.state import ACT, KEEP, READY, State
from krampus.sleigh.usual_keeps import usual_keeps
from krampus.sleigh.views import SleighComponents, SleighOffer, SleighView
from krampus.text import Phrase, phrase, who

KEEP_ALL = "keep:123"

ROUGH_MINUTES = {"classic": 20, "homeward": 25, "heist": 25}  # from benchmarks/lengths.py

# Milliseconds for a bot's event, and for a person's (0 if the same).
_BEATS: dict[str, tuple[int, int]] = {
    "gift_placed": (200, 0),
    "turn_began": (200, 100),
    "rolled": (650, 550),
    "kept": (200, 1),
    "moved": (700, 650),
    "boarded": (800, 500),
    "took": (1000, 0),
    "banked": (2200, 0),
    "ejected": (1200, 0),
    "dice_lost": (500, 800),  # a person's turn ends unasked, and they must see why
}
_DELIVERY_BEATS = (2200, 0)  # a house lights up, or goes dark
_SUSPENSE_BEATS = (1300, 0)  # the throw for a third spring


def _symbols(dice: str) -> list[Phrase]:
    return [phrase(f"dice.{SYMBOLS[die]}", count=count) for die, count in Counter(dice.replace("-", "")).items()]


def _space(space: int) -> Phrase:
    return phrase(f"space.{space}") if space in POLES else phrase("space", space=space)


class SleighPresenter:
    def __init__(self, game: Sleigh) -> None:
        self.game = game

    def components(self) -> SleighComponents:
        return {
            "rows": ROWS,
            "paths": [(one, other) for one, others in NEIGHBOURS.items() for other in others if one < other],
            "poles": POLES,
            "rolls": ROLLS,
            "to_win": GIFTS_TO_WIN[self.game.variant],
            "stealing": self.game.variant == "heist",
            "pieces": {it: {"name": it.capitalize(), "art": f"{it}-face", "flavour": ""} for it in self.game.pieces},
            "minutes": ROUGH_MINUTES,
            "pack": None,
            "house_rules": [],
        }

    def view(self, state: State) -> SleighView:
        spent = spent_dice(state.dice, state.unused) if state.unused else (False,) * len(FACES)
        dice = [
            {"face": SYMBOLS.get(die), "kept": kept != "-", "spent": used}
            for die, kept, used in zip(state.dice, state.kept, spent, strict=True)
        ]
        turn = {"seat": state.seat, "round": self.game.round_number(state), "rolls": state.rolls, "dice": dice}
        return cast(SleighView, state.position._asdict() | turn | {"houses": houses(state)})

    def offer(self, state: State, action: str) -> SleighOffer:
        offer = SleighOffer(id=action, kind=action.partition(":")[0], text=self.label(state, action))
        legal = self.game.legal_actions(state)
        if state.stage == ACT and len(legal) == 1:
            offer["forced"] = True
        if action == ROLL:
            offer["chances"] = self._chances(state, BLANK)
        elif action == END:
            # Passing up a move, or one's own ejection, is no slip.
            if "take" in legal or "board" in legal or ("eject" in legal and state.position.rider != state.seat):
                offer["warning"] = phrase("warn.wild")
        elif action not in DEEDS:
            kept = keeps(state.dice, state.kept)[action]
            offer["keep"] = [die != "-" for die in kept]
            if kept == state.dice:
                after = self.game.advance(state, action)
                offer["then"] = [self.offer(after, deed) for deed in self.game.legal_actions(after)]
            else:
                offer["chances"] = self._chances(state, kept)
                offer["usual"] = action in usual_keeps(state)
        elif space := DEEDS[action][1]:
            offer["space"], offer["steps"] = space, self.game.steps(state, action)
        return offer

    def _chances(self, state: State, kept: str) -> list[Phrase]:
        """The odds of the throws that matter where this player stands."""
        if state.position.rider == state.seat:
            wanted = [("hands", "h", 2), ("ride", "fs", 1)]
        elif state.position.rider is None:
            wanted = [("sleighs", "s", 2), ("footprint", "f", 1)]
        else:
            wanted = [("springs", "b", 3), ("footprint", "f", 1)]
        return [phrase(f"chance.{name}", percent=percent(kept, letters, count)) for name, letters, count in wanted]

    def prompt(self, state: State) -> Phrase:
        if state.stage != ACT:
            idle = state.stage == KEEP and self.game.legal_actions(self.game.advance(state, KEEP_ALL)) == (END,)
            return phrase(f"sleigh.prompt.{state.stage}{'.idle' if idle else ''}", who=who(state.seat))
        kinds = dict.fromkeys(DEEDS[action][0] for action in self.game.legal_actions(state) if action != END)
        if not kinds:
            key = "end" if any(spent_dice(state.dice, state.unused)) else "stuck"
            at = footing(state.position, state.seat, self.game.variant)
            if not at.riding and at.space in state.position.gifts and any(dice.hands >= 2 for dice in state.unused):
                key = "on_foot"
            return phrase(f"sleigh.prompt.{key}", who=who(state.seat))
        verbs = [phrase(f"verb.{kind}") for kind in kinds]
        choice = verbs.pop()
        while verbs:
            choice = phrase("either", first=verbs.pop(), second=choice)
        return phrase("sleigh.prompt.act", who=who(state.seat), choice=choice)

    def why_not(self, state: State, action: str) -> Phrase:
        return phrase(f"why.{self._obstacle(state, action)}")

    def _obstacle(self, state: State, action: str) -> str:
        if state.stage == READY:
            return "roll_first"
        if action == ROLL or action.startswith("keep"):
            return "rolls_over" if state.stage == ACT else "keep_first" if action == ROLL else "kept"
        if state.stage == KEEP:
            after = self.game.advance(state, KEEP_ALL)
            return "keep_first" if action in self.game.legal_actions(after) else self._obstacle(after, action)
        if action == END:
            return "must_use"
        kind, at = DEEDS[action][0], footing(state.position, state.seat, self.game.variant)
        if kind == "eject":
            return "springs" if at.riding or at.opponent_rides else "nobody_rides"
        if kind in ("ride", "take") and not at.riding:
            return "not_riding"
        if kind == "take":
            return "hands" if at.can_take else "no_gift"
        if kind != "ride" and at.riding:
            return "riding"
        if kind != "walk" and at.opponent_rides:
            return "opponent_rides"
        if kind == "board":
            return "sleighs" if at.space == at.sleigh else "not_at_sleigh"
        if any(other.startswith(kind) for other in self.game.legal_actions(state)):
            start = at.space if kind == "walk" else at.sleigh
            longest = max(
                self.game.steps(state, other)[-1] for other in self.game.legal_actions(state) if other.startswith(kind)
            )
            return "exact" if DEEDS[action][1] in routes(start, longest, False) else "too_far"
        return f"no_dice.{kind}"

    def label(self, state: State, action: str) -> Phrase:
        kind, space = DEEDS.get(action, (action, 0))
        if not kind.startswith("keep"):
            return phrase(f"do.{kind}", space=_space(space)) if space else phrase(f"do.{kind}")
        kept = keeps(state.dice, state.kept)[action]
        if kept in (state.dice, BLANK):
            return phrase("do.keep.none" if kept == BLANK else "do.keep.all")
        return phrase("do.keep", dice=_symbols(kept))

    def leads_on(self, state: State, action: str) -> bool:
        return self.game.advance(state, action).stage == ACT

    def reason(self, plan: Sequence[tuple[State, str]]) -> Phrase:
        moves = [(state, action) for state, action in plan if action in DEEDS and DEEDS[action][1]]
        if len(moves) == 2 and moves[0] == plan[0]:
            return reasons.first_of_two_moves(*plan[0], self.game.advance(*moves[1]).position)
        return reasons.reason(self.game, *plan[0])

    def tell(self, event: Event) -> Telling:
        kind = event_type(event)
        key, fields, beats = f"sleigh.{kind}", event._asdict(), _BEATS[kind]
        args: Json = {"who": who(fields["seat"])} if "seat" in fields else {}
        match event:
            case events.GiftPlaced(space):
                args["space"] = _space(space)
            case events.Rolled(_, dice, kept):
                args["dice"] = _symbols(dice)
                if kept.replace("w", "b").count("b") == 2:
                    beats = _SUSPENSE_BEATS
            case events.DiceLost(_, dice):
                args["dice"] = _symbols(dice)
            case events.Kept(_, kept):
                args["dice"] = _symbols(kept)
                key += ".none" if kept == BLANK else "" if "-" in kept else ".all"
            case events.Moved(_, how, route):
                args |= {"space": _space(route[-1]), "count": len(route) - 1}
                key += f".{how}"
            case events.Took(seat, space, scored):
                args["space"] = _space(space)
                key += f".{self.game.pieces[seat]}" if scored else ".aboard"
                beats = _DELIVERY_BEATS if scored else beats
            case events.Banked(_, gifts):
                args["count"] = gifts
            case events.Ejected(seat, rider):
                args["rider"] = who(rider)
                key += ".self" if seat == rider else ""
        return Telling(phrase(key, **args), *beats)

    def highlights(self, story: Sequence[tuple[Event, State]]) -> list[Highlight]:
        return list(highlights.highlights(self.game, story))

    def tally(self, event: Event) -> list[Tally]:
        if not isinstance(event, events.Rolled):
            return []
        thrown = [(die, faces) for die, kept, faces in zip(event.dice, event.kept, FACES, strict=True) if kept == "-"]
        return [
            Tally(event.seat, f"luck.{symbol}", die == letter, odds, odds * (1 - odds))
            for letter, symbol in SYMBOLS.items()
            for die, faces in thrown
            if (odds := faces.count(letter) / len(faces))
        ]

    def verdict(self, state: State, outcome: Outcome) -> Phrase:
        (winner,) = outcome.winners
        scores = state.position.scores
        return phrase(f"sleigh.end.{outcome.reason}", who=who(winner), won=scores[winner], lost=scores[1 - winner])
