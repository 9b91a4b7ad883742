"""A card's verdict in words, with the figures that it rests on."""

from typing import NamedTuple

from krampus.lab.balance import words
from krampus.lab.balance.verdicts import Judged
from krampus.lab.balance.words import count, percent
from krampus.mall.cards import DeckCard


class Group(NamedTuple):
    title: str
    one: str
    several: str
    occasion: str = "drawn"


GROUPS = {
    "items": Group("Items", "item", "items"),
    "shoppers": Group("Shoppers", "shopper", "shoppers", "in the team"),
    "clock": Group("Krampus's clock cards", "clock card", "clock cards"),
    "krampus": Group("Krampus's other cards", "Krampus card", "Krampus cards"),
    "monsters": Group("Monsters", "monster", "monsters", "met"),
    "encounters": Group("Encounters", "encounter", "encounters"),
}
# By verdict: a label and what is said of the card. Where there are two, the second is for a card of Krampus's side.
_VERDICTS = {
    "strong": [("Far stronger", "{is} far stronger than other {peers}")],
    "backfires": [("Backfires", "hurt{s} the team"), ("Backfires", "help{s} the team")],
    "nothing": [("Does nothing", "do{es} nothing")],
    "weak": [("Far weaker", "{is} far weaker than other {peers}")],
    "works": [("Helps", "help{s} the team"), ("Hurts", "hurt{s} the team")],
    "wounds": [("Protects", "protect{s} the team"), ("Wounds", "wound{s} the team")],
    "unclear": [("", "{is} not shown to matter")],
    "rare": [("Too few games", "came up too seldom to be judged")],
}
_MEASURES = {"wins": "the win rate", "lead": "the team's lead", "wounds": "wounds", "captures": "captures"}


def _wording(card: Judged) -> tuple[str, str]:
    return _VERDICTS[card.verdict][0 if card.side > 0 else -1]


def label(card: Judged) -> str:
    return _wording(card)[0]


def headline(cards: list[Judged], most: int) -> str:
    """Of cards that share a group and a verdict."""
    endings = {"is": "are", "s": "", "es": ""} if cards[1:] else {"is": "is", "s": "s", "es": "es"}
    said = _wording(cards[0])[1].format(peers=GROUPS[cards[0].group].several, **endings)
    return f"{words.some([f'“{card.card.name}”' for card in cards], most)} {said}."


def evidence(card: Judged) -> str:
    group, name, wins = GROUPS[card.group], card.shown_by, card.wins
    which = "one given copy" if isinstance(card.card, DeckCard) and card.card.copies != 1 else "it"
    games = f"{count(card.changed.games, 'game')} in which {which} was {group.occasion}"
    if card.verdict == "nothing":
        idle = card.side > 0 and not card.per_game["used"]
        return f"A blank played the same in all {games}." + " The bots never used it." * idle
    if name == "changed":
        return f"It changed {percent(card.changed.value)} of the {games}; most change about {percent(card.typical)}."
    if wins is None or card.verdict == "rare":
        return f"There {'was' if card.changed.games == 1 else 'were'} {games}."
    said = f"moves the win rate by {words.points(wins.value)} points ({words.points_range(wins.interval)})"
    if change := card.when_drawn.get(name):
        low, high = (_amount(name, end) for end in change.wide)
        shown = (
            f"moves {_MEASURES[name]} by {_amount(name, change.value)}{' points' * (name == 'wins')} ({low} to {high})"
        )
        if card.verdict in ("strong", "weak"):
            shown += f", against {_amount(name, card.typical)} for a typical {group.one}"
        said = shown if name == "wins" else f"{shown}. It {said}"
    if name != "wounds" and (wounds := card.when_drawn["wounds"]) and wounds.clear:
        said += f", and wounds by {_amount('wounds', wounds.value)}"
    return f"When {group.occasion}, it {said}."


def side_effects(card: Judged) -> list[str]:
    """What a copy is shown to move besides the win rate. Most verdicts rest on one of these."""
    shown = {name: change for name, change in card.when_drawn.items() if name != "wins" and change and change.clear}
    return [f"{name}\N{NO-BREAK SPACE}{_amount(name, change.value)}" for name, change in shown.items()]


def _amount(measure: str, value: float) -> str:
    return words.points(value) if measure == "wins" else words.signed(value, 2)
