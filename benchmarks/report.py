"""What pairing gains in the balance report: python benchmarks/report.py [--deals N] [--players N] [--seed S]

Each way judges the same cards of the standard pack. Its cost is the variance of a card's effect on one deal, times the
CPU time that the card adds to a deal: so half the cost gives the same intervals in half the time.
"""

import argparse
import time
from dataclasses import replace
from statistics import fmean, pvariance

from krampus.core.playout import play_out
from krampus.lab.balance.deal import DECKS, Deal
from krampus.mall.bots.steady import Steady
from krampus.mall.game import Mall

EVERY = 4  # the slow ways play only every fourth card, and all the ways are judged on those


def won(state):
    return int(state.ending == "gifts")


def games_without(game):
    pack, games = game.box.pack, {}
    cards = [(deck, card) for deck in DECKS.values() for card in getattr(pack, deck)]
    cards = [(deck, card) for deck, card in cards if card.copies_for(game.seats, "normal")]
    for deck, card in cards[::EVERY]:
        rest = tuple(replace(other, copies=0) if other is card else other for other in getattr(pack, deck))
        smaller = Mall(game.seats, pack=replace(pack, **{deck: rest}))
        games[deck, card.id] = smaller, Steady(smaller)
    return games, len(cards)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200, help="default: 200")
    parser.add_argument("--players", type=int, default=4, choices=range(2, 7))
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.deals < 20:
        parser.error("--deals must be 20 or more")
    game, seed = Mall(options.players), options.seed
    bot, (smaller, all_cards) = Steady(game), games_without(game)

    def simulated(number):
        first = won(play_out(game, [bot] * game.seats, seed, number).state)
        ends = {key: play_out(less, [its] * game.seats, seed, number).state for key, (less, its) in smaller.items()}
        return first, {key: won(end) for key, end in ends.items()}

    def whole(number):
        deal = Deal(game, bot, seed, number)
        return won(deal.play()), {key: won(deal.play_other(*other)) for key, other in smaller.items()}

    def resumed(number):
        deal = Deal(game, bot, seed, number)
        first = won(deal.play())
        ends = {(deck, card): won(end) for deck, card, end in deal.play_without_each()}
        return first, {key: ends.get(key, first) for key in smaller}

    def measure(way, cards):
        started = time.process_time()
        deals = [way(number) for number in range(options.deals)]
        seconds = (time.process_time() - started) / options.deals / (cards + 1)
        paired = fmean(pvariance([ends[key] - first for first, ends in deals]) for key in smaller)
        apart = pvariance([first for first, _ in deals]) + fmean(
            pvariance([ends[key] for _, ends in deals]) for key in smaller
        )
        return paired, apart, seconds

    paired, apart, seconds = measure(simulated, len(smaller))
    rows = [("Separate games", apart, seconds), ("The simulator's luck", paired, seconds)]
    rows.append(("Cards keep their places", *measure(whole, len(smaller))[::2]))
    rows.append(("And games are resumed or skipped", *measure(resumed, all_cards)[::2]))
    print(f"{len(smaller)} of {all_cards} cards, {options.deals} deals, {game.seats} players, seed {seed}.\n")
    print("| Way | Variance | CPU ms a card a deal | Times as efficient |\n|---|---|---|---|")
    for name, variance, each in rows:
        print(f"| {name} | {variance:.3f} | {1000 * each:.1f} | {apart * seconds / (variance * each):.1f} |")


if __name__ == "__main__":
    main()
