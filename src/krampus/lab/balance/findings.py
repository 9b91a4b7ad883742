"""What the figures say, in sentences.

A sentence that picks something out, or says that one thing beats another, rests on a `Contrast` clear of noise.
The others describe games that were chosen before any was played.
"""

from collections.abc import Iterable, Iterator
from math import ceil
from typing import NamedTuple, get_args

from krampus.lab import statistics
from krampus.lab.balance import card_words, words
from krampus.lab.balance.deal import MAX_ROUNDS
from krampus.lab.balance.estimates import Contrast, Rate, quantile
from krampus.lab.balance.figures import Cell, Comparison, Figures
from krampus.lab.balance.verdicts import Judged, Verdict
from krampus.lab.balance.words import count, percent, rate, size, some
from krampus.mall.cards import DIFFICULTIES, PLAYER_COUNTS
from krampus.text import say

ENOUGH_GAMES = 30  # for a rate to be worth showing
_RARE = 0.05
_MOST_NAMED = 3
_MOST_CHANGED = 12
_VERDICTS = get_args(Verdict)
_NOTABLE = ("strong", "backfires", "nothing", "weak")


class Finding(NamedTuple):
    topic: str
    headline: str
    detail: str
    clear: bool = False  # it claims a difference, which passed its test
    about: Judged | None = None  # the first card that it names


def findings(figures: Figures, against_name: str = "the other pack") -> list[Finding]:
    found = [*_changed_cards(figures), *_against(figures, figures.against, against_name)] if figures.against else []
    found += _unfinished(figures)
    if focus := figures.focus:
        found += [*_win_rate(figures, focus), *(() if figures.changed else _cards(figures))]
        found += [*_player_counts(figures), *_difficulties(figures), *_lists(figures), *_course(figures, focus)]
    return [*found, *_power(figures)]


def _is_tested(card: Judged) -> bool:
    return card.verdict not in ("nothing", "unclear", "rare")


def _strongest_first(cards: Iterable[Judged]) -> list[Judged]:
    return sorted(cards, key=lambda card: (_VERDICTS.index(card.verdict), -abs(card.strength)))


def _changed_cards(figures: Figures) -> Iterator[Finding]:
    before = {card.subject: card.wins for card in figures.changed if card.status == "before"}
    cards = _strongest_first(card for card in figures.changed if card.status != "before")
    for card in cards[:_MOST_CHANGED]:
        detail = card_words.evidence(card)
        if (was := before.get(card.subject)) and was.games >= ENOUGH_GAMES:
            points = f"{words.points(was.value)} points ({words.points_range(was.interval)})"
            detail += f" Before the change, it moved the win rate by {points}."
        headline = f"{str(card.status).capitalize()}: {card_words.headline([card], 1)}"
        yield Finding("against", headline, detail, _is_tested(card), card)
    if rest := cards[_MOST_CHANGED:]:
        yield Finding("against", f"{count(len(rest), 'more card')} changed.", "The report's table has them all.")


def _cards(figures: Figures) -> Iterator[Finding]:
    found: dict[tuple[str, str], list[Judged]] = {}
    for card in _strongest_first(card for card in figures.judged if card.verdict in _NOTABLE):
        found.setdefault((card.verdict, card.group), []).append(card)
    for cards in found.values():
        first = cards[0]
        detail = f"Take “{first.card.name}”. " * bool(cards[1:]) + card_words.evidence(first)
        yield Finding("cards", card_words.headline(cards, _MOST_NAMED), detail, _is_tested(first), first)
    if not found and figures.power and figures.power.typical:
        yield Finding("cards", "No card stands out.", "None is shown to be far stronger or weaker than its peers.")


def _setting(figures: Figures) -> str:
    return f"with {figures.players} players on normal"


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
            f"({words.points_range(here.interval)}). {_doubt(here)} {what}",
        )
    if (overall := against.overall) and overall.clear:
        headline = f"Over all player counts and difficulties, it is {_easier(overall)}."
        yield Finding("against", headline, f"The win rate differs by {size(overall)} on average.", clear=True)
    for word in ("easier", "harder"):
        cells = [(cell, change) for cell, change in against.wins.items() if change.clear and _easier(change) == word]
        if cells and not any(each and each.clear and _easier(each) == word for each in (here, overall)):
            (players, level), most = max(cells, key=lambda each: abs(each[1].value))
            yield Finding("against", f"It is {word} with {players} players on {level}.", f"By {size(most)}.", True)
    if (rounds := against.rounds) and rounds.clear:
        headline = f"Its games are {'longer' if rounds.value > 0 else 'shorter'}."
        yield Finding("against", headline, f"By {size(rounds, 'rounds')}, {_setting(figures)}.", clear=True)
    if (captures := against.captures) and captures.clear:
        headline = f"{'More' if captures.value > 0 else 'Fewer'} of its games see a capture."
        yield Finding("against", headline, f"By {size(captures)}, {_setting(figures)}.", clear=True)


def _doubt(change: Contrast) -> str:
    """Of a change that is not clear of noise, whose own range may seem to say that it is."""
    if change.interval[0] * change.interval[1] > 0:
        return "That is a hint, but one that chance gives now and then; more --games would tell."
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
    rest = [f"{rate(wins)} on {level}" for level, wins in others if wins and wins.games >= ENOUGH_GAMES]
    lopsided = focus.games >= ENOUGH_GAMES and not 2 * _RARE < focus.wins.value < 1 - 2 * _RARE
    yield Finding(
        "wins",
        f"{team} wins {percent(focus.wins.value)} of its games on normal.",
        f"The true rate is likely to be {words.rate_range(focus.wins.interval)}."
        + (f" It wins {say(rest)}." if rest else "")
        + " That leaves a card little room to move it, so tune the pack first." * lopsided,
    )


def _player_counts(figures: Figures) -> Iterator[Finding]:
    for level in DIFFICULTIES:
        if found := [each for each in figures.count_gaps(level) if each[2].clear]:
            better, worse, change = max(found, key=lambda each: each[2].value)
            yield Finding(
                "wins",
                f"On {level}, {better} players win more often than {worse}.",
                f"The gap is {size(change)}. To close it, give {better} players more clock cards, or {worse} fewer.",
                clear=True,
            )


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


def _lists(figures: Figures) -> Iterator[Finding]:
    clear = sorted((each for each in figures.lists if each.change.clear), key=lambda each: each.change.value)
    ends = [each for each in clear[-1:] if each.change.value > 0] + [e for e in clear[:1] if e.change.value < 0]
    parts = [f"{it.lists[0].name} wins {'more' if it.change.value > 0 else 'less'} by {size(it.change)}" for it in ends]
    if parts:
        detail = f"A team that holds {'; one that holds '.join(parts)}."
        yield Finding("lists", "Some lists are easier than others.", detail, clear=True)


def _course(figures: Figures, focus: Cell) -> Iterator[Finding]:
    if focus.games < ENOUGH_GAMES:
        return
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
    power, deals = figures.power, count(figures.deals, "deal")
    if power and power.typical:
        yield Finding(
            "method",
            f"An effect of under {ceil(100 * power.typical)} points when drawn may not show.",
            f"On {deals}, one of that size is found in a typical card four times in five. Smaller ones often show in "
            f"the lead or in wounds. With --games {4 * figures.deals}, half that size would be found.",
        )
    else:
        yield Finding("method", "This report has too few games to judge most cards.", f"It had {deals}.")
