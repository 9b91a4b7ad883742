"""A tuning's results, as JSON and in words."""

from collections.abc import Iterator

from krampus.core.game import Json
from krampus.lab.statistics import wilson_interval
from krampus.lab.tune.decks import CopiesChange
from krampus.lab.tune.run import MET, Result, Tuning
from krampus.lab.tune.trials import MAX_ROUNDS, Tally
from krampus.mall.cards import Pack
from krampus.mall.effects import make_box
from krampus.mall.pack.warnings import NEVER_WON, flaws

_DECKS = {"krampus": "Krampus's deck", "encounters": "Encounters", "items": "Items"}
_POINTS = f"{100 * MET:g} points"


def as_json(tuning: Tuning) -> Json:
    cells = [_cell(result, tuning.pack) for result in tuning.results]
    return {"met": tuning.met, "search_games": tuning.search_games, "cells": cells}


def _cell(result: Result, pack: Pack) -> Json:
    return {
        "difficulty": result.cell.difficulty,
        "players": result.cell.players,
        "target": result.target,
        "before": _figures(result.before),
        "after": _figures(result.after),
        "verdict": result.verdict,
        "reason": _reason(result, pack),
        "changes": [
            {"deck": deck, "card": card.id, "before": before, "after": after}
            for deck, card, before, after in result.changes
        ],
    }


def _figures(tally: Tally) -> Json:
    return {
        "games": tally.games,
        "wins": tally.wins,
        "win_rate": tally.rate,
        "interval": list(wilson_interval(tally.wins, tally.games)),
        "mean_rounds": tally.mean_rounds,
    }


def _reason(result: Result, pack: Pack) -> str | None:
    after = result.after
    if result.verdict == "met":
        return None
    if result.verdict == "missed":
        return (
            f"The nearest decks found win {after.rate:.1%}. Either one card more or fewer jumps over the target, "
            "or chance misled the search; try more --games."
        )
    if after.rate > result.target:
        return (
            f"The hardest decks within the limits still win {after.rate:.1%}. "
            "Give the pack a faster clock card, a tougher encounter or longer lists."
        )
    nearest = f"Card counts got no nearer than {after.rate:.1%}"
    for flaw in flaws(make_box(pack, result.cell.players, result.cell.difficulty)):
        if flaw.startswith(NEVER_WON):
            return f"{nearest}, for {flaw}."
    losses = [
        (after.portal, "end in the portal. Weaken the monsters, or add a milder encounter"),
        (
            after.midnight,
            "end at midnight. Shorten the lists, weaken the monsters, or give Krampus a card that does nothing",
        ),
        (after.unfinished, f"are undecided after {MAX_ROUNDS} rounds. See whether the lists can be filled at all"),
    ]
    count, advice = max(losses)
    return f"{nearest}, and {count / after.games:.0%} of games {advice}."


def in_words(tuning: Tuning) -> Iterator[str]:
    """Lines, which hold the designer's card names as they are."""
    yield f"{'':<7}Players  {'Before, % won':<20}{'After, % won':<20}Target  Rounds"
    for result in tuning.results:
        before, after = result.before, result.after
        yield (
            f"{result.cell.difficulty:<7}{result.cell.players:>4}     {_rate(before):<20}{_rate(after):<20}"
            f"{100 * result.target:>4g}   {before.mean_rounds:3.0f} to {after.mean_rounds:<3.0f} "
            + (result.verdict if result.verdict == "met" else result.verdict.upper())
        )
    yield "Steady bots, on games that the search never saw. Ranges are 95% intervals."
    for result in tuning.results:
        yield ""
        title = f"{result.cell.players} players on {result.cell.difficulty}:"
        yield title if result.changes else f"{title} left alone."
        for deck, name in _DECKS.items():
            if changed := [change for change in result.changes if change.deck == deck]:
                yield f"  {name}"
                yield from (f"    {_change(change)}" for change in changed)
        if reason := _reason(result, tuning.pack):
            yield f"  Not met. {reason}"
    yield ""
    failed = sum(result.verdict != "met" for result in tuning.results)
    if failed:
        yield f"NOT within {_POINTS} of the target: {failed} of {len(tuning.results)}. The pack has the nearest decks."
    else:
        yield f"Every win rate is within {_POINTS} of its target."
    ranges = [wilson_interval(result.after.wins, result.after.games) for result in tuning.results]
    if (doubt := max(high - low for low, high in ranges) / 2) > MET:
        yield f"With so few games, a true rate may be {100 * doubt:.0f} points from the one shown; try more --games."


def _rate(tally: Tally) -> str:
    low, high = wilson_interval(tally.wins, tally.games)
    return f"{100 * tally.rate:5.1f} ({100 * low:.1f}-{100 * high:.1f})"


def _change(change: CopiesChange) -> str:
    _, card, before, after = change
    return f"{card.name}: {abs(after - before)} {'more' if after > before else 'fewer'}, from {before} to {after}"
