"""The ways to make a game harder or easier by card counts alone. No game is played here.

A dial weighs the cards of one deck, and parts them into those heavier and those lighter than the deck's mean. A setting
adds or removes some copies of each kind. The weights only put the settings in order: games decide between them.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from math import log
from typing import NamedTuple, TypeAlias

from krampus.lab.tune.decks import Decks, cards_of, row
from krampus.mall.cards import DIFFICULTIES, STORES, KrampusCard, Monster, Pack
from krampus.mall.effects import hours_of, threats_of, traits_of, use_of

MOST_COPIES = 99  # of one card, as a pack allows
LEAST_ROOM = 24  # a dial may double a deck, or add this many cards to a small one
_MOST_MOVES = 100  # of either kind, which bounds the settings of a huge deck
_STEPS_TOGETHER = 32

_Move: TypeAlias = tuple[tuple[int, int], ...]  # cards, each with 1 for a copy added or -1 for one removed


class Setting(NamedTuple):
    hardness: float  # the log of the factor by which it makes the deck's mean card worse for the players
    cost: int  # copies added and removed
    decks: Callable[[], Decks]  # a dial has thousands of settings, and few are ever tried


@dataclass(frozen=True)
class Dial:
    settings: Sequence[Setting]  # the first changes nothing

    def turned(self, harder: bool, share: float = 1.0) -> Setting:
        """The cheapest setting that goes this share of the way to one end."""
        way = 1 if harder else -1
        goal = share * max(way * setting.hardness for setting in self.settings)
        far_enough = (setting for setting in self.settings if way * setting.hardness >= goal - 1e-9)
        return min(far_enough, key=lambda setting: (setting.cost, way * setting.hardness))


DialMaker: TypeAlias = Callable[[Pack, Decks], Dial]


def clock(pack: Pack, decks: Decks) -> Dial:
    """The hours that a Krampus card brings, on average."""
    return _tilt(pack, decks, "krampus", {index: hours_of(card) for index, card in enumerate(pack.krampus)})


def encounters(pack: Pack, decks: Decks) -> Dial:
    toughness = {monster.id: _toughness(monster) for monster in pack.monsters}
    weights = [sum(toughness[name] for name in card.monsters) * 1.1**card.door for card in pack.encounters]
    return _tilt(pack, decks, "encounters", dict(enumerate(weights)))


def threats(pack: Pack, decks: Decks) -> Dial:
    """Krampus's other cards. They are only swapped for one another, which leaves the clock's pace alone."""
    toughness = {monster.id: _toughness(monster) for monster in pack.monsters}
    weights = {index: _menace(card, toughness) for index, card in enumerate(pack.krampus) if not hours_of(card)}
    return _tilt(pack, decks, "krampus", weights, swaps_only=True)


def items(pack: Pack, decks: Decks) -> Dial:
    return _tilt(
        pack, decks, "items", {index: 1 / max(0.3, use_of(item).worth) for index, item in enumerate(pack.items)}
    )


DIALS: tuple[DialMaker, ...] = (clock, encounters, threats, items)  # in order of preference


class DialMove(NamedTuple):
    dial: DialMaker
    share: float = 1.0  # of the way to its end


def turn_all(pack: Pack, decks: Decks, turns: Sequence[DialMove], harder: bool, share: float = 1.0) -> Setting:
    """This share of each turn, each from where the last left the decks."""
    hardness, cost = 0.0, 0
    for turn in turns:
        setting = turn.dial(pack, decks).turned(harder, share * turn.share)
        hardness, cost, decks = hardness + setting.hardness, cost + setting.cost, setting.decks()
    return Setting(hardness, cost, lambda: decks)


def together(pack: Pack, decks: Decks, turns: Sequence[DialMove], harder: bool) -> Dial:
    """Several turns as one dial, so that none is forced to its end while another has hardly begun."""
    if len(turns) == 1:
        dial = turns[0].dial(pack, decks)
        furthest = abs(dial.turned(harder, turns[0].share).hardness)
        return Dial([setting for setting in dial.settings if abs(setting.hardness) <= furthest])
    shares = (step / _STEPS_TOGETHER for step in range(_STEPS_TOGETHER + 1))
    settings = (turn_all(pack, decks, turns, harder, share) for share in shares)
    return Dial(list({setting.decks(): setting for setting in settings}.values()))


def _toughness(monster: Monster) -> float:
    """The attacks that it takes to defeat, counted up for the harm that it does meanwhile."""
    traits = traits_of(monster)
    attacks = (1 + traits.hits) * 10 / max(0.5, 11 - monster.defense - traits.ignores_support - traits.rally_defense)
    harm = min(1, (monster.attack + traits.rally_attack - 1) / 10) * (2 if monster.ranged else 1)
    harm *= 1 + traits.wounds + traits.greed / 2
    return attacks * (1 + harm)


def _menace(card: KrampusCard, toughness: Mapping[str, float]) -> float:
    menace = 0.0
    for it in threats_of(card):
        menace += toughness[it.brings] * it.share * len(STORES) if it.brings else 0
        menace += (it.defense + it.attack / 2 + it.hunts + it.door) * it.share / (3 if it.kind else 1) + it.lobby_wounds
    return menace


def _tilt(pack: Pack, decks: Decks, deck: str, weights: Mapping[int, float], swaps_only: bool = False) -> Dial:
    """`weights` has the cards that may change, by their place in the pack."""
    copies = decks.of(deck)
    size = sum(copies[card] for card in weights)
    total = sum(copies[card] * weight for card, weight in weights.items())
    mean, room = total / max(1, size), max(size, LEAST_ROOM)
    # The card that the designer has most of, in any deck, is likely to be the one that they tune with.
    usual = [max(max(row(card, level)) for level in DIFFICULTIES) for card in cards_of(pack, deck)]

    def kind(way: int) -> list[tuple[int, _Move, float]]:
        pull = {card: way * (weight - mean) for card, weight in weights.items() if way * (weight - mean) > 1e-9}
        moves = _moves(copies, usual, pull, room)
        return [(count, move, sum(step * weights[card] for card, step in move)) for count, move in moves.items()]

    def moved(*moves: _Move) -> Decks:
        counts = list(copies)
        for move in moves:
            for card, step in move:
                counts[card] += step
        return decks.having(deck, counts)

    settings = []
    for (heavier, one, more), (lighter, other, less) in product(kind(1), kind(-1)):
        growth = heavier + lighter
        if growth == 0 or (growth <= room and not swaps_only):
            # A deck with no clock card has a mean of 0, which has no log.
            hardness = log(((total + more + less) / max(1, size + growth) + 0.01) / (mean + 0.01))
            settings.append(Setting(hardness, abs(heavier) + abs(lighter), partial(moved, one, other)))
    return Dial(settings)


def _moves(copies: Sequence[int], usual: Sequence[int], pull: Mapping[int, float], room: int) -> dict[int, _Move]:
    """How to have so many more or fewer of these cards, going by each one's pull on the mean and by its copies.

    No card loses its last copy. One that the designer left out stays out, unless the deck has none of its kind.
    """
    cards = [card for card in pull if copies[card]] or list(pull)
    additions = [
        (pull[card] * max(1, usual[card]) / nth, card)
        for card in cards
        for nth in range(1, MOST_COPIES - copies[card] + 1)
    ]
    removals = [(pull[card] * left, card) for card in cards for left in range(1, copies[card])]
    moves: dict[int, _Move] = {0: ()}
    for step, ranked, most in ((1, additions, min(room, _MOST_MOVES)), (-1, removals, _MOST_MOVES)):
        for count, (_, card) in enumerate(sorted(ranked, key=lambda entry: -entry[0])[:most]):
            moves[step * (count + 1)] = (*moves[step * count], (card, step))
    return moves
