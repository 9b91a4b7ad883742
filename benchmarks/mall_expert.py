"""Measure the mall's expert and appraiser: python -m benchmarks.mall_expert CHECK [--games N] [--seed S]"""

import argparse
import secrets
from collections import defaultdict
from itertools import cycle, product
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev, variance
from time import process_time

from benchmarks.balance import Loner, rate
from benchmarks.output import heading, row
from krampus.catalog import appraiser_of
from krampus.core.chance import Luck
from krampus.core.playout import play_out
from krampus.mall.actions import ATTACK, SPACE
from krampus.mall.bots import BOTS
from krampus.mall.bots.expert.search import PORTAL_ROUNDS
from krampus.mall.cards import DIFFICULTIES, PLAYER_COUNTS
from krampus.mall.game import Mall
from krampus.mall.pack import load_pack
from krampus.mall.state import LOBBY, MIDNIGHT
from krampus.mall.tactics import route
from scripts.odd_packs import odd_pack
from tests.mall.stretched import STRETCHED

ROLLOUTS = 10  # pairs, for each gap that is checked
T_95 = 2.26  # Student's t for that many
LAST_ROUND = 60


class Timed:
    def __init__(self, bot):
        self.bot, self.longest = bot, 0.0

    def choose(self, state, legal, rng):
        started = process_time()
        action = self.bot.choose(state, legal, rng)
        self.longest = max(self.longest, process_time() - started)
        return action


class Stubborn(Loner):
    """Follows its own list, and then waits there for whoever else needs the gift."""

    def must_wait(self, state):
        place = state.shoppers[state.seat].place
        return route.monsters_in(state.stores[place - 1]) == 1 and bool(route.latecomers(state, place))


def with_interval(values, scale=1, digits=2):
    mean, half = scale * fmean(values), scale * 1.96 * stdev(values) / sqrt(len(values))
    return f"{mean:+.{digits}f} ({mean - half:+.{digits}f} to {mean + half:+.{digits}f})"


def wins(game, bots, options):
    return [play_out(game, bots, options.seed, number).state.ending == "gifts" for number in range(options.games)]


def compared(expert, steady):
    gains = [ours - theirs for ours, theirs in zip(expert, steady, strict=True)]
    return rate(sum(expert), len(expert)), rate(sum(steady), len(steady)), with_interval(gains, 100, 1)


def ladder(options):
    heading("Players", "Expert, % won", "Steady, % won", "Paired difference", "CPU s a game", "Longest decision, ms")
    for players in options.players:
        game = Mall(players, options.difficulty, options.pack)
        bot, started = Timed(BOTS["expert"](game)), process_time()
        expert = wins(game, [bot] * players, options)
        seconds = (process_time() - started) / options.games
        steady = wins(game, [BOTS["steady"](game)] * players, options)
        row(players, *compared(expert, steady), f"{seconds:.2f}", f"{1000 * bot.longest:.0f}")


def unseen(options):
    """Games on normal, shared among the player counts. Each odd pack is made anew for one game."""
    heading("Pack", "Expert, % won", "Steady, % won", "Paired difference")
    for name, pack in ({"given": options.pack} if options.pack else {"odd": None} | STRETCHED).items():
        rng, won = Random(options.seed), {"expert": [], "steady": []}
        for number, players in zip(range(options.games), cycle(options.players)):
            game = Mall(players, pack=pack or odd_pack(rng))
            for bot, results in won.items():
                playout = play_out(game, [BOTS[bot](game)] * players, options.seed, number)
                results.append(playout.state.ending == "gifts")
        row(name, *compared(*won.values()))


def partners(options):
    """One seat has a mind of its own, and the others are all experts or all steady."""
    heading("Players", "Partner", "With experts, % won", "With steady bots, % won", "Paired difference")
    for players, partner in product(options.players, (BOTS["casual"], Loner, Stubborn)):
        game = Mall(players, options.difficulty, options.pack)
        teams = [[partner(game), *[BOTS[name](game)] * (players - 1)] for name in ("expert", "steady")]
        row(players, partner.__name__.lower(), *compared(*(wins(game, team, options) for team in teams)))


def positions(game, bot, seed, number):
    """The states of one game after its deal, and whether it was won."""
    state, states = game.initial_state(), []
    for step in play_out(game, [bot] * game.seats, seed, number).steps:
        state = game.advance(state, step)
        states.append(state)
    return [state for state in states[:-1] if state.round], state.ending == "gifts"


def forecasts(games, seed, pack=None, players=PLAYER_COUNTS):
    """Each game's table and result, and the chance given at 20 of its states."""
    rng = Random(seed)
    for cell, (count, difficulty) in enumerate(product(players, DIFFICULTIES)):
        game = Mall(count, difficulty, pack)
        bot, appraiser = BOTS["expert"](game), appraiser_of(game)
        for number in range(cell * games, (cell + 1) * games):
            states, won = positions(game, bot, seed, number)
            yield (count, difficulty), won, [appraiser.chance(state) for state in rng.choices(states, k=20)]


def calibration(options):
    games = list(forecasts(options.games, options.seed, options.pack, options.players))
    heading("Chance given, %", "States", "Games", "Mean chance, %", "Won, %", "95% interval, by game")
    for low in range(0, 100, 10):
        found = [(won, [100 * p for p in chances if low <= min(99, 100 * p) < low + 10]) for _, won, chances in games]
        found = [(100 * won, given) for won, given in found if given]
        if states := sum(len(given) for _, given in found):
            actual = sum(won * len(given) for won, given in found) / states
            half = 1.96 * sqrt(sum(((won - actual) * len(given)) ** 2 for won, given in found)) / states
            mean = sum(sum(given) for _, given in found) / states
            row(f"{low}-{low + 10}", states, len(found), f"{mean:.1f}", f"{actual:.1f}", f"±{half:.1f}")
    groups = defaultdict(list)
    for table, won, chances in games:
        for key in (table, *table):
            groups[key].append((won, fmean(chances)))
    rates = {key: fmean(won for won, _ in group) for key, group in groups.items()}
    base = fmean(won for _, won, _ in games)
    brier = fmean((p - won) ** 2 for _, won, chances in games for p in chances)
    by_table = fmean((rates[table] - won) ** 2 for table, won, _ in games)
    print(f"\n{len(games)} games. Brier score {brier:.3f}; base rate {base * (1 - base):.3f}; by table {by_table:.3f}.")
    for key in (*options.players, *DIFFICULTIES):
        print(f"{key}: won less forecast, in points: {with_interval([won - p for won, p in groups[key]], 100, 1)}")


def rounds_to_win(appraiser, state, action, seed, number):
    """The search's cost of an action, found by playing on to the end with midnight held back.

    The luck of each entry, attack and rescue roll is taken out. That luck averages zero whatever the evaluation says.
    """
    game, search = appraiser.game, appraiser.search
    dice, decks, luck = Luck(seed, number), Luck(seed, ~number), 0.0
    state = game.advance(state, action)
    while not state.ending and state.round < LAST_ROUND:
        if not state.pending:
            state = game.advance(state, appraiser.best(state, game.legal_actions(state)))
            continue
        if state.hour == MIDNIGHT - 1:
            state = state._replace(wards=99)
        chance, line = game.chance(state), search.rolled(state)
        is_card = chance.purpose in ("encounter", "item")  # these come in one order, whoever draws them and when
        state = game.advance(
            state, decks.draw(chance._replace(seat=None), 0) if is_card else dice.draw(chance, state.round)
        )
        if len(line) > 1:
            hit, miss = search.judge([after for _, after in line])
            luck += ((state == line[0][1]) - line[0][0]) * (hit.cost - miss.cost)
    (last,) = search.judge([state])
    return last.finish + PORTAL_ROUNDS * last.portal - luck


def blunder(game, state, best):
    """A plain blunder that could be made in this turn: its name, the state just before it, and the action."""
    place = state.shoppers[state.seat].place
    store = state.stores[place - 1]
    if place == LOBBY or not store.encounter:
        return None
    late = [state.shoppers[seat].place for seat in route.latecomers(state, place)]
    if route.monsters_in(store) == 1 and LOBBY in late:
        slot = next(slot for slot, monster in enumerate(store.monsters, 1) if monster)
        if SPACE[slot] in game.legal_actions(state):
            state = game.advance(state, SPACE[slot])
        name, attack, action = "Finishing with a teammate at the door", ATTACK[slot], ATTACK[slot]
    else:
        name, attack, action = "Ending the turn with an attack unused", best, "end"
    if attack in ATTACK.values() and attack in game.legal_actions(state):
        return (name, state, action) if game.advance(state, attack).pending.check.odds >= 0.5 else None
    return None


def noise(options):
    """One decision a game for each size of gap, replayed in pairs after the best action and after another."""
    rng, found, blunders, seconds = Random(options.seed), defaultdict(list), defaultdict(list), []
    for players in options.players:
        game = Mall(players, options.difficulty, options.pack)
        appraiser = appraiser_of(game)
        for number in range(options.games):
            gaps = defaultdict(list)
            for state in positions(game, BOTS["casual"](game), options.seed, number)[0]:
                if state.pending:
                    continue
                started = process_time()
                (best, top), *others = appraiser.weigh(state).items()
                seconds.append(process_time() - started)
                if not 0.1 < top.chance < 0.9 or appraiser.search.at_once([best]):
                    continue
                if slip := blunder(game, state, best):
                    worths = appraiser.weigh(*slip[1:])
                    worth = worths[slip[2]]
                    blunders[slip[0]].append(max(worths.values()).chance - worth.chance > worth.noise)
                for action, worth in others:
                    size = (top.chance - worth.chance) / worth.noise
                    gaps[sum(size > edge for edge in (1, 2))].append((state, best, action))
            for size, choices in gaps.items():
                state, best, action = rng.choice(choices)
                seed = rng.getrandbits(32)
                losses = [
                    rounds_to_win(appraiser, state, action, seed, at) - rounds_to_win(appraiser, state, best, seed, at)
                    for at in range(ROLLOUTS)
                ]
                costs = appraiser.costs(state, action)[1]
                found[size].append((costs[action] - costs[best], fmean(losses), variance(losses) / ROLLOUTS))
    heading(
        "Gap, in noises", "Decisions", "Rounds lost, as weighed", "As played out", "Clearly worse", "Clearly better"
    )
    for size, label in enumerate(("Up to 1", "1 to 2", "Over 2")):
        if len(checked := found[size]) > 1:
            said, played, _ = zip(*checked, strict=True)
            clear = [loss > 0 for _, loss, sampling in checked if abs(loss) > T_95 * sqrt(sampling)]
            row(label, len(checked), f"{fmean(said):.2f}", with_interval(played), sum(clear), clear.count(False))
    for name, caught in blunders.items():
        print(f"{name}: beyond the noise in {sum(caught)} of {len(caught)}.")
    print(f"Weighing takes {1000 * fmean(seconds):.2f} ms of CPU on average, and at most {1000 * max(seconds):.0f} ms.")


def main():
    checks = {check.__name__: check for check in (ladder, unseen, partners, calibration, noise)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=checks)
    parser.add_argument("--games", type=int, default=600, help="in each cell (default: 600)")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="default: a fresh one")
    parser.add_argument("--players", type=int, nargs="+", choices=PLAYER_COUNTS, default=(2, 4, 6))
    parser.add_argument("--difficulty", choices=DIFFICULTIES, default="hard", help="calibration takes all three")
    parser.add_argument("--pack", type=lambda path: load_pack(Path(path)))
    options = parser.parse_args()
    if options.games < 2:
        parser.error("--games must be 2 or more")
    print(f"Seed {options.seed}, {options.games} games a cell, 95% intervals in brackets.\n")
    checks[options.check](options)


if __name__ == "__main__":
    main()
