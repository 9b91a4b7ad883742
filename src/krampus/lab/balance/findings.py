"""What the figures say, in sentences.

A sentence that picks something out, or says that one thing beats another, rests on a `Contrast` clear of noise.
The others describe games that were chosen before any was played.
"""

from collections.abc import Iterator
from typing import NamedTuple

from krampus.lab import statistics
from krampus.lab.balance import significance, words
from krampus.lab.balance.deal import MAX_ROUNDS
from krampus.lab.balance.estimates import Contrast, Rate, quantile
from krampus.lab.balance.figures import CardEffect, Cell, Comparison, Figures, ListEffect, Power
from krampus.lab.balance.words import count, percent, rate, size, some
from krampus.mall.cards import DIFFICULTIES, PLAYER_COUNTS
from krampus.text import say

_RARE = 0.05
_MOST_NAMED = 3
# By deck, and by which way the win rate goes without the card: what one is, what several are, and a note.
_CARD_FINDINGS = {
    ("krampus", 1): ("a dangerous Krampus card", "dangerous Krampus cards", ""),
    ("krampus", -1): (
        "a Krampus card that helps the team",
        "Krampus cards that help the team",
        "A mild card helps by delaying worse ones.",
    ),
    ("items", -1): ("a strong item", "strong items", ""),
    ("items", 1): ("a weak item", "weak items", "A weak item takes the place of a better one."),
    ("encounters", 1): ("a hard encounter", "hard encounters", ""),
    ("encounters", -1): ("an easy encounter", "easy encounters", ""),
}


class Finding(NamedTuple):
    topic: str  # the report's section that bears it out
    headline: str
    detail: str
    clear: bool = False  # it claims a difference, which passed its test
    about: CardEffect | None = None  # the first card that it names


def findings(figures: Figures, against_name: str = "the other pack") -> list[Finding]:
    found = list(_against(figures, figures.against, against_name)) if figures.against else []
    found += _unfinished(figures)
    if focus := figures.focus:
        found += [*_win_rate(figures, focus), *_player_counts(figures), *_difficulties(figures), *_skill(figures)]
        found += [*_cards(figures), *_lists(figures), *_course(figures, focus), *_power(figures)]
    return found


def _setting(figures: Figures) -> str:
    return f"with {figures.players} players on normal"


def _could_miss(power: Power | None, what: str) -> str:
    if power is None or power.worst is None:
        return "There are too few games to tell."
    return f"{what} of under {100 * power.worst:.1f} points could have been missed."


def _against(figures: Figures, against: Comparison, name: str) -> Iterator[Finding]:
    changes = [difference.text for difference in against.differences if difference.plays]
    if not changes:
        yield Finding("against", f"This pack plays the same as {name}.", "No card, number or rule differs.")
        return
    what = f"What differs: {'; '.join(changes[:2])}{f'; and {len(changes) - 2} more' if changes[2:] else ''}."
    here = against.wins.get((figures.players, "normal"))
    if here and here.clear:
        ours, theirs = figures.cells[figures.players, "normal", "steady"], against.others[figures.players, "normal"]
        yield Finding(
            "against",
            f"This pack is {_easier(here)} than {name}, {_setting(figures)}.",
            f"On the same luck it is won {percent(ours.wins.value)} of the time against {percent(theirs.wins.value)}: "
            f"a difference of {size(here)}. {what}",
            clear=True,
        )
    elif here:
        yield Finding(
            "against",
            f"This pack is not shown to be easier or harder than {name}, {_setting(figures)}.",
            f"On the same luck the win rate moves by {words.points(here.value)} points "
            f"({words.points_range(here.interval)}). {_doubt(figures, here)} {what}",
        )
    if (overall := against.overall) and overall.clear:
        headline = f"Over all player counts and difficulties, it is {_easier(overall)}."
        yield Finding("against", headline, f"The win rate differs by {size(overall)} on average.", clear=True)
    for word in ("easier", "harder"):
        cells = [(cell, change) for cell, change in against.wins.items() if change.clear and _easier(change) == word]
        if cells := [each for each in cells if each[1] is not here]:
            (players, level), most = max(cells, key=lambda each: abs(each[1].value))
            headline = f"It is {word} in {count(len(cells), 'other setting')}."
            detail = f"The widest gap seen is with {players} players on {level}: {size(most)}."
            yield Finding("against", headline, detail, clear=True)
    if (rounds := against.rounds) and rounds.clear:
        headline = f"Its games are {'longer' if rounds.value > 0 else 'shorter'}."
        yield Finding("against", headline, f"By {size(rounds, 'rounds')}, {_setting(figures)}.", clear=True)
    if (captures := against.captures) and captures.clear:
        headline = f"{'More' if captures.value > 0 else 'Fewer'} of its games see a capture."
        yield Finding("against", headline, f"By {size(captures)}, {_setting(figures)}.", clear=True)


def _doubt(figures: Figures, change: Contrast) -> str:
    """Of a change that is not clear of noise, whose own range may seem to say that it is."""
    if change.interval[0] * change.interval[1] > 0:
        return (
            f"That is a hint, but some of a report's {figures.comparisons} comparisons look like this by chance; "
            "more --games would tell."
        )
    return "That range allows no change at all, and more --games would narrow it."


def _easier(change: Contrast) -> str:
    return "easier" if change.value > 0 else "harder"


def _unfinished(figures: Figures) -> Iterator[Finding]:
    if (stuck := figures.steady_games("unfinished")).hits:
        yield Finding(
            "endings",
            f"{'Games do' if stuck.hits == stuck.games else 'Some games do'} not end.",
            f"{stuck.hits:,} of a steady team's {count(stuck.games, 'game')} went on past {MAX_ROUNDS} rounds, and "
            "count as not won. Give Krampus more clock cards, and check that every monster can be beaten.",
        )


def _win_rate(figures: Figures, focus: Cell) -> Iterator[Finding]:
    wins, team = figures.steady_games("gifts"), f"A steady team of {figures.players}"
    if wins.hits in (0, wins.games) and wins.interval[1] - wins.interval[0] < 2 * _RARE:
        advice = "more clock cards or tougher encounters" if wins.hits else "fewer clock cards or weaker monsters"
        yield Finding(
            "wins",
            f"A steady team {'always' if wins.hits else 'never'} won.",
            f"That is in {wins.games:,} games, over every player count and difficulty. Try {advice}: "
            "until then, few cards can show an effect.",
        )
        return
    others = [(level, figures.steady_wins(figures.players, level)) for level in ("easy", "hard")]
    rest = [f"{rate(wins)} on {level}" for level, wins in others if wins]
    yield Finding(
        "wins",
        f"{team} wins {percent(focus.wins.value)} of its games on normal.",
        f"The true rate is likely to be {words.rate_range(focus.wins.interval)}, from {count(focus.games, 'game')}."
        + (f" It wins {say(rest)}." if rest else ""),
    )


def _player_counts(figures: Figures) -> Iterator[Finding]:
    gaps = {level: list(figures.count_gaps(level)) for level in DIFFICULTIES}
    clear = {level: [each for each in found if each[2].clear] for level, found in gaps.items()}
    for level, found in clear.items():
        if found:
            better, worse, change = max(found, key=lambda each: each[2].value)
            yield Finding(
                "wins",
                f"On {level}, {better} players win more often than {worse}.",
                f"The gap is {size(change)}. To close it, give {better} players more clock cards, or {worse} fewer.",
                clear=True,
            )
    if gaps["normal"] and not any(clear.values()):
        hidden = significance.detectable_gap(0.5, min(change.games for _, _, change in gaps["normal"]), figures.risk)
        detail = f"A gap of under {100 * hidden:.0f} points could have been missed."
        headline = "No player count is shown to be easier than another."
        yield Finding("wins", headline, detail if hidden < 1 else "There are too few games to tell.")


def _difficulties(figures: Figures) -> Iterator[Finding]:
    pack = figures.study.pack
    cards = (*pack.encounters, *pack.items, *pack.krampus)
    if all(len({card.copies_for(n, level) for level in DIFFICULTIES}) == 1 for card in cards for n in PLAYER_COUNTS):
        detail = "No card's copies depend on the difficulty. Give a clock card a number for each."
        yield Finding("wins", "Easy, normal and hard are the same game.", detail)
    backwards = [
        f"with {players} players, {harder} is won more than {easier} by {size(change)}"
        for players, easier, harder, change in figures.difficulty_steps()
        if change.clear and change.value > 0
    ]
    if backwards:
        detail = f"Check the copies for each difficulty: {some(backwards, _MOST_NAMED)}."
        yield Finding("wins", "The difficulties are out of order.", detail, clear=True)


def _skill(figures: Figures) -> Iterator[Finding]:
    steps = [step for step in figures.skill_steps() if step[2].clear]
    if steps:
        parts = [
            f"{stronger} bots win {'more' if change.value > 0 else 'less'} than {weaker} ones by {size(change)}"
            for weaker, stronger, change in steps
        ]
        headline = "Skill pays." if all(change.value > 0 for _, _, change in steps) else "A better bot does worse."
        yield Finding("wins", headline, f"On normal, over all player counts, {say(parts)}.", clear=True)


def _cards(figures: Figures) -> Iterator[Finding]:
    """Deck by deck, or the clock cards would drown out all the rest."""
    judged = [(effect, effect.change) for effect in figures.cards if effect.change]
    clear = sorted((each for each in judged if each[1].clear), key=lambda each: -abs(each[1].value))
    for (deck, sign), (one, several, note) in _CARD_FINDINGS.items():
        if found := [each for each in clear if each[0].deck == deck and each[1].value * sign > 0]:
            names = some([f"“{effect.card.name}”" for effect, _ in found], _MOST_NAMED)
            (first, most), *rest = found[:_MOST_NAMED]
            moves = "raises" if sign > 0 else "lowers"
            parts = [f"Taking out {_copies(first)} {moves} the win rate by {size(most)}"]
            parts += [f"{_copies(effect)}, by {size(change)}" for effect, change in rest]
            headline = f"{names} are {several}." if rest else f"{names} is {one}."
            yield Finding("cards", headline, f"{'; '.join(parts)}. {note}".strip(), clear=True, about=first)
    if quiet := len(judged) - len(clear):
        headline = f"No effect is shown for the other {count(quiet, 'card')}." if clear else "No card stands out."
        yield Finding("cards", headline, _could_miss(figures.card_power, "An effect"))


def _copies(effect: CardEffect) -> str:
    return f"“{effect.card.name}” ({count(effect.copies, 'copy', 'copies')})"


def _lists(figures: Figures) -> Iterator[Finding]:
    studies = (
        (figures.lists, "a team that holds", "one that does not", "Some lists are easier than others."),
        (figures.lineups, "a team that picks", "one with lists dealt at random", "The team's choice of lists matters."),
    )
    for effects, team, baseline, headline in studies:
        clear = sorted((each for each in effects if each.change.clear), key=lambda each: each.change.value)
        ends = [each for each in clear[-1:] if each.change.value > 0] + [e for e in clear[:1] if e.change.value < 0]
        if ends:
            parts = "; ".join(f"{team} {_wins_more(effect)}" for effect in ends)
            yield Finding("lists", headline, f"Beside {baseline}, {parts}.", clear=True)
    if figures.lineups and not any(each.change.clear for each in (*figures.lists, *figures.lineups)):
        detail = _could_miss(figures.power(each.change for each in figures.lineups), "An effect")
        yield Finding("lists", "The choice of lists is not shown to matter.", detail)


def _wins_more(effect: ListEffect) -> str:
    names = say([card.name for card in effect.lists])
    return f"{names} wins {'more' if effect.change.value > 0 else 'less'} by {size(effect.change)}"


def _course(figures: Figures, focus: Cell) -> Iterator[Finding]:
    midnight, portal = focus.endings["midnight"], focus.endings["portal"]
    if losses := midnight.hits + portal.hits:
        low, high = statistics.wilson_interval(portal.hits, losses, figures.risk)
        cause = "to the portal" if low > 0.5 else "to the clock" if high < 0.5 else ""
        yield Finding(
            "endings",
            f"Games are {'mostly ' * bool(midnight.hits and portal.hits)}lost {cause}."
            if cause
            else "Neither way of losing is shown to be the usual one.",
            f"Midnight ends {rate(midnight)} of games, and the portal {rate(portal)}."
            + (" To make the portal a threat, try more ranged or fierce monsters." if high < _RARE else ""),
        )
    short, long = quantile(focus.lengths, 0.1), quantile(focus.lengths, 0.9)
    usual = f"{short} to {long}" if short < long else short
    spread = f" ({words.mean_range(focus.rounds)})" if focus.rounds.interval else ""
    yield Finding(
        "length",
        f"A game lasts about {count(round(focus.rounds.value), 'round')}.",
        f"The mean is {focus.rounds.value:.1f}{spread}, and at least four in five took {usual}. "
        f"Somebody is captured in {rate(focus.with_capture)} of games."
        + f" An unfinished game counts as {MAX_ROUNDS} rounds."
        * bool(focus.endings["unfinished"].hits),
    )
    close = [f"{rate(focus.last_hour)} of wins come in the last hour"] if focus.last_hour else []
    close += [f"{rate(focus.one_store_short)} of losses are one store short"] if focus.one_store_short else []
    if close:
        tight = Rate(sum(each.hits for each in (focus.last_hour, focus.one_store_short) if each), focus.games)
        headline = f"{percent(tight.value)} of games go down to the wire."
        detail = f"{say(close)}. The true share of all games is likely to be {words.rate_range(tight.interval)}."
        yield Finding("closeness", headline, detail)


def _power(figures: Figures) -> Iterator[Finding]:
    if power := figures.card_power:
        games, most = map(words.about, (power.typical_games_for_one_point, power.games_for_one_point))
        yield Finding(
            "method",
            f"The smallest effect that this report can detect in a typical card is {100 * power.typical:.1f} points."
            if power.typical
            else "This report has too few games to judge a card.",
            f"It judged each on {count(figures.deals, 'deal')}, and notices an effect of that size four times in five. "
            * bool(power.typical)
            + f"To detect one point would take roughly --games {games}"
            + (f", or {most} for the noisiest card." if most > games else "."),
        )
