"""The taps that a sleigh race takes, with people in both seats, on the page as it is and on a plainer one.

The baseline is the page before it had keep buttons and forced actions. There a player tapped each die to keep and then
Roll, tapped an action that was the only one and End turn, and confirmed any End turn that left the wild unused.
"""

from collections import Counter

from krampus.catalog import presenter_of
from krampus.core.game import CHANCE

KEEP_ALL = "keep:123"
FIGURES = ("decisions", "throws", "taps_before", "empty_before", "taps", "empty")
_LIT_FIRST = ("ride", "walk", "push")  # as in web/sleigh/choices.js


def count(game, steps):
    """The `FIGURES` of one game.

    A decision is an action that had an alternative. A throw is a turn's first roll, which has none; later rolls come
    with the decision what to keep. An empty tap is one that offers no choice and is not a throw.
    """
    presenter, state, total, last = presenter_of(game), game.initial_state(), Counter(), None
    for step in steps:
        if game.to_act(state) != CHANCE:
            legal = game.legal_actions(state)
            total.update(_cost(state, presenter.offer(state, step), legal, last == KEEP_ALL))
            last = step
        state = game.advance(state, step)
    return {figure: total[figure] for figure in FIGURES}


def _cost(state, offer, legal, just_kept):
    kind, alone = offer["kind"], len(legal) == 1
    if kind == "roll":
        return {"throws": 1, "taps_before": 1, "taps": 1}
    if kind == "keep":
        picks = sum(keep and kept == "-" for keep, kept in zip(offer["keep"], state.kept, strict=True))
        if "then" in offer:
            picks = 0
        return {"decisions": 1, "taps_before": 1 + picks, "taps": 1 if offer.get("usual") else 1 + picks}
    # The tap that uses the dice also keeps them, and has been counted.
    taps = 0 if just_kept and kind != "end" else 1
    if "space" in offer:
        taps += kind != next(lit for lit in _LIT_FIRST if any(action.startswith(lit) for action in legal))
    confirmed_before, confirmed = kind == "end" and not alone, "warning" in offer
    now = 0 if offer.get("forced") else taps + confirmed
    return {
        "decisions": int(not alone),
        "taps_before": taps + confirmed_before,
        "empty_before": taps if alone else 0,
        "taps": now,
        "empty": now if alone else 0,
    }
