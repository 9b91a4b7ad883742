"""What pairing gains in the balance report: python -m benchmarks.report [--deals N] [--players N] [--seed S]

Each way judges the same cards of the standard pack. Its cost is the variance of a card's effect on one deal, times the
CPU time that the card adds to a deal: so half the cost gives the same intervals in half the time.
"""

import argparse
import time
from dataclasses import replace
from statistics import fmean, pvariance

from benchmarks.output import heading, row
from krampus.core.playout import play_out
from krampus.lab.balance.blanks import DECKS, Subject, blank_of, subjects_of, with_blanks
from krampus.lab.balance.deal import Deal
from krampus.mall.bots.steady import Steady
from krampus.mall.game import Mall
from krampus.mall.pack import standard_pack

EVERY = 4  # the slow ways play only every fourth card, and all the ways are judged on those


def won(state):
    return int(state.ending == "gifts")


def games_with_blanks(game):
    """For some of the cards, the game in which all its copies are blank."""
    pack, games = game.box.pack, {}
    cards = [card for card in subjects_of(pack, game.seats) if card.section in DECKS.values()]
    for card in cards[::EVERY]:
        real, blank = card.card(pack), Subject(card.section, blank_of(card.id)).card(pack)
        deck = [replace(blank, id=it.id, copies=it.copies) if it is real else it for it in getattr(pack, card.section)]
        other = Mall(game.seats, pack=replace(pack, **{card.section: tuple(deck)}))
        games[card] = other, Steady(other)
    return games, cards


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200, help="default: 200")
    parser.add_argument("--players", type=int, default=4, choices=range(2, 7))
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.deals < 20:
        parser.error("--deals must be 20 or more")
    game, seed = Mall(options.players, pack=with_blanks(standard_pack())), options.seed
    bot, (blanked, all_cards) = Steady(game), games_with_blanks(game)

    def simulated(number):
        first = won(play_out(game, [bot] * game.seats, seed, number).state)
        ends = {key: play_out(other, [its] * game.seats, seed, number).state for key, (other, its) in blanked.items()}
        return first, {key: won(end) for key, end in ends.items()}

    def resumed(number):
        deal = Deal(game, bot, seed, number)
        first = deal.watch()
        ends = {card: deal.play_with_blanks(card, 99) or first for card in all_cards}
        return won(first.state), {card: won(end.state) for card, end in ends.items()}

    def measure(way, cards):
        started = time.process_time()
        deals = [way(number) for number in range(options.deals)]
        seconds = (time.process_time() - started) / options.deals / (cards + 1)
        paired = fmean(pvariance([ends[key] - first for first, ends in deals]) for key in blanked)
        apart = pvariance([first for first, _ in deals]) + fmean(
            pvariance([ends[key] for _, ends in deals]) for key in blanked
        )
        return paired, apart, seconds

    paired, apart, seconds = measure(simulated, len(blanked))
    rows = [("Separate games", apart, seconds), ("The same luck", paired, seconds)]
    rows.append(("And games are resumed or skipped", *measure(resumed, len(all_cards))[::2]))
    print(f"{len(blanked)} of {len(all_cards)} cards, {options.deals} deals, {game.seats} players, seed {seed}.")
    heading("Way", "Variance", "CPU ms a card a deal", "Times as efficient")
    for name, variance, each in rows:
        row(name, f"{variance:.3f}", f"{1000 * each:.1f}", f"{apart * seconds / (variance * each):.1f}")


if __name__ == "__main__":
    main()
