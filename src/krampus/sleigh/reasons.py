"""What an action is good for, in plain words. They state facts of the position; the appraiser does the judging."""

from krampus.sleigh.board import DISTANCE, POLES
from krampus.sleigh.dice import BLANK, keeps, percent
from krampus.sleigh.game import Sleigh
from krampus.sleigh.rules import DEEDS, footing
from krampus.sleigh.state import KEEP, Position, State
from krampus.text import Phrase, phrase, who


def reason(game: Sleigh, state: State, action: str) -> Phrase:
    if state.stage == KEEP:
        return _keeping(game, state, keeps(state.dice, state.kept)[action])
    if action not in DEEDS:
        return phrase("reason.roll" if action == "roll" else "reason.end")
    seat, kind, after = state.seat, DEEDS[action][0], game.advance(state, action).position
    rival = who(1 - seat)
    if kind == "ride":
        return _riding(game, state, after)
    if kind in ("walk", "push"):
        return _closing_in(state, after, kind)
    if kind == "eject":
        return phrase("reason.eject.self" if state.position.rider == seat else "reason.eject", rival=rival)
    if kind == "take":
        return phrase("reason.take" if game.variant == "classic" else "reason.take.aboard")
    return phrase("reason.board")


def first_of_two_moves(state: State, action: str, after_both: Position) -> Phrase:
    """A walk and a push are good only together."""
    steps = DISTANCE[after_both.players[state.seat]][after_both.sleigh]
    return phrase("reason.pair", count=steps) if steps else phrase(f"reason.pair.{DEEDS[action][0]}")


def _keeping(game: Sleigh, state: State, kept: str) -> Phrase:
    if kept == state.dice:
        return phrase("reason.keep.all")
    at, rival = footing(state.position, state.seat, game.variant), who(1 - state.seat)
    held = set(kept) - {"-", "w"}
    if at.riding and ("h" in held or (at.can_take and not held)):
        odds = percent(kept, "h", 2)
        return phrase("reason.keep.hands.held" if odds == 100 else "reason.keep.hands", percent=odds)
    if at.opponent_rides and kept == BLANK:
        return phrase("reason.keep.long_shot", rival=rival)
    if at.opponent_rides and held <= {"b"}:
        return phrase("reason.keep.springs", percent=percent(kept, "b", 3), rival=rival)
    if state.position.rider is None and held <= {"s"} and at.space == at.sleigh:
        odds = percent(kept, "s", 2)
        return phrase("reason.keep.sleighs.held" if odds == 100 else "reason.keep.sleighs", percent=odds)
    if not held:
        return phrase("reason.keep.none" if kept == BLANK else "reason.keep.wild")
    if at.riding:
        return phrase("reason.keep.ride")
    if held == {"s"} and not at.opponent_rides:
        return phrase("reason.keep.push")
    return phrase("reason.keep.walk" if "f" in held else "reason.keep.still")


def _riding(game: Sleigh, state: State, after: Position) -> Phrase:
    seat = state.seat
    if after.scores[seat] > state.position.scores[seat]:
        return phrase("reason.ride.bank")
    if footing(after, seat, game.variant).can_take:
        return phrase("reason.ride.gift")
    home = DISTANCE[after.sleigh][POLES[seat]]
    loot = [POLES[1 - seat]] if game.variant == "heist" and after.scores[1 - seat] else []
    nearest = min((DISTANCE[after.sleigh][space] for space in (*after.gifts, *loot)), default=None)
    if nearest is None or (after.aboard and home < DISTANCE[state.position.sleigh][POLES[seat]]):
        return phrase("reason.ride.home", count=home)
    return phrase("reason.ride.near", count=nearest)


def _closing_in(state: State, after: Position, kind: str) -> Phrase:
    mine, theirs = (DISTANCE[after.players[seat]][after.sleigh] for seat in (state.seat, 1 - state.seat))
    rival = who(1 - state.seat)
    if after.rider is not None:
        return phrase("reason.walk.shadow", rival=rival)
    if not mine:
        return phrase("reason.meet")
    if kind == "push" and theirs > DISTANCE[after.players[1 - state.seat]][state.position.sleigh]:
        return phrase("reason.push.away", rival=rival, count=theirs)
    return phrase("reason.chase", count=mine, rival=rival, theirs=theirs)
