"""The ways to make a game harder or easier by card counts alone. No game is played here.

A dial weighs the cards of one deck, and parts them into those heavier and those lighter than the deck's mean. A setting
adds or removes some copies of each kind. The weights only put the settings in order: games decide between them.

A mild threat also thins out the worse ones, and a weak item the better ones. No dial works in that way: an easier game
never gains a threat or loses a helpful item, and a harder one never loses a threat or gains a helpful item.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from math import log
from typing import NamedTuple, TypeAlias

from krampus.lab.tune.decks import Decks, cards_of, row
from krampus.mall.cards import DIFFICULTIES, STORES, DeckCard, Item, KrampusCard, Monster, Pack
from krampus.mall.effects import hours_of, threats_of, traits_of, use_of
from krampus.mall.figures import Threat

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

    def turned(self, share: float = 1.0) -> Setting:
        """The cheapest setting that goes this share of the way to the end."""
        goal = share * max(abs(setting.hardness) for setting in self.settings)
        far_enough = (setting for setting in self.settings if abs(setting.hardness) >= goal - 1e-9)
        return min(far_enough, key=lambda setting: (setting.cost, abs(setting.hardness)))


DialMaker: TypeAlias = Callable[[Pack, Decks, bool], Dial]  # for a harder game, or an easier one


def clock(pack: Pack, decks: Decks, harder: bool) -> Dial:
    """The hours that a Krampus card brings, on average."""
    return _tilt(pack, decks, "krampus", list(map(hours_of, pack.krampus)), harder)


def encounters(pack: Pack, decks: Decks, harder: bool) -> Dial:
    toughness = {monster.id: _toughness(monster) for monster in pack.monsters}
    weights = [sum(toughness[name] for name in card.monsters) * 1.1**card.door for card in pack.encounters]
    return _tilt(pack, decks, "encounters", weights, harder)


def items(pack: Pack, decks: Decks, harder: bool) -> Dial:
    return _tilt(pack, decks, "items", [1 / max(0.3, use_of(item).worth) for item in pack.items], harder)


def threats(pack: Pack, decks: Decks, harder: bool) -> Dial:
    """Krampus's other cards, for a pack in which they are worse than the clock. More of them would only slow it."""
    toughness = {monster.id: _toughness(monster) for monster in pack.monsters}
    weights = [0 if harder or hours_of(card) else _menace(card, toughness) for card in pack.krampus]
    return _tilt(pack, decks, "krampus", weights, harder, grows=False)


DIALS: tuple[DialMaker, ...] = (clock, encounters, items, threats)  # in order of preference


class DialMove(NamedTuple):
    dial: DialMaker
    share: float = 1.0  # of the way to its end


def turn_all(pack: Pack, decks: Decks, turns: Sequence[DialMove], harder: bool, share: float = 1.0) -> Setting:
    """This share of each turn, each from where the last left the decks."""
    hardness, cost = 0.0, 0
    for turn in turns:
        setting = turn.dial(pack, decks, harder).turned(share * turn.share)
        hardness, cost, decks = hardness + setting.hardness, cost + setting.cost, setting.decks()
    return Setting(hardness, cost, lambda: decks)


def together(pack: Pack, decks: Decks, turns: Sequence[DialMove], harder: bool) -> Dial:
    """Several turns as one dial, so that none is forced to its end while another has hardly begun."""
    if len(turns) == 1:
        dial = turns[0].dial(pack, decks, harder)
        furthest = abs(dial.turned(turns[0].share).hardness)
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


def _harm(card: DeckCard) -> float:
    """Above 0 for a threat, below for a help, and 0 for a card that does nothing."""
    if isinstance(card, KrampusCard):
        return any(threat != Threat(threat.stores, threat.kind) for threat in threats_of(card))
    return -use_of(card).worth if isinstance(card, Item) else 1


def _tilt(pack: Pack, decks: Decks, deck: str, weights: Sequence[float], harder: bool, grows: bool = True) -> Dial:
    copies, way, harms = decks.of(deck), 1 if harder else -1, list(map(_harm, cards_of(pack, deck)))
    size, total = sum(copies), sum(count * weight for count, weight in zip(copies, weights, strict=True))
    mean, room = total / max(1, size), max(size, LEAST_ROOM)
    # The card that the designer has most of, in any deck, is likely to be the one that they tune with.
    usual = [max(max(row(card, level)) for level in DIFFICULTIES) for card in cards_of(pack, deck)]

    def kind(step: int) -> list[tuple[int, _Move, float]]:
        """The cards to add, or those to remove. Each must move the mean the right way, and be the right sort."""
        pulls = {card: step * way * (weight - mean) for card, weight in enumerate(weights)}
        pull = {card: by for card, by in pulls.items() if by > 1e-9 and step * way * harms[card] >= 0}
        moves = _moves(copies, usual, pull, step, room)
        return [(count, move, sum(step * weights[card] for card, step in move)) for count, move in enumerate(moves)]

    def moved(*moves: _Move) -> Decks:
        counts = list(copies)
        for move in moves:
            for card, step in move:
                counts[card] += step
        return decks.having(deck, counts)

    settings = []
    for (added, one, more), (removed, other, less) in product(kind(1)[: None if grows else 1], kind(-1)):
        # A deck with no clock card has a mean of 0, which has no log.
        hardness = log(((total + more + less) / max(1, size + added - removed) + 0.01) / (mean + 0.01))
        if way * hardness >= 0:
            settings.append(Setting(hardness, added + removed, partial(moved, one, other)))
    return Dial(settings)


def _moves(copies: Sequence[int], usual: Sequence[int], pull: Mapping[int, float], step: int, room: int) -> list[_Move]:
    """How to have 0, 1, 2... more or fewer of these cards, going by each one's pull on the mean and by its copies.

    No card loses its last copy. One that the designer left out stays out, unless the deck has none of its kind.
    """
    cards = [card for card in pull if copies[card]] or list(pull)
    if step > 0:
        worth = {card: pull[card] * max(1, usual[card]) for card in cards}
        ranked = [(worth[card] / nth, card) for card in cards for nth in range(1, MOST_COPIES - copies[card] + 1)]
    else:
        ranked = [(pull[card] * left, card) for card in cards for left in range(1, copies[card])]
    steps = [(card, step) for _, card in sorted(ranked, key=lambda entry: -entry[0])[: min(room, _MOST_MOVES)]]
    return [tuple(steps[:count]) for count in range(len(steps) + 1)]
