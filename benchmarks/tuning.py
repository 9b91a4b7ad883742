"""Print the tables of docs/tuning.md: python benchmarks/tuning.py [--seed S] [--optuna]

It tunes a lopsided pack with `krampus tune`, and checks the result with `krampus simulate` on another seed.
With --optuna it instead sets the search against Optuna's, which must be installed.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from krampus.core.chance import derive_seed
from krampus.lab.crew import hire
from krampus.lab.tune.decks import Cell, changes, decks_of
from krampus.lab.tune.dials import clock
from krampus.lab.tune.rewrite import rewrite
from krampus.lab.tune.run import search
from krampus.lab.tune.trials import Trial, play
from krampus.mall.pack import STANDARD_PACK, parse_pack, standard_pack

TARGET = 0.65
GAMES = 2000
BELLS = (1, 3, 9, 16, 30)  # for 2 to 6 players on normal


def lopsided():
    """The standard pack's file, with a clock that crawls for two players and races for six."""
    pack = standard_pack()
    bell, *others = pack.krampus
    bell = replace(bell, copies=replace(bell.copies, normal=BELLS))
    return rewrite(STANDARD_PACK.read_bytes(), replace(pack, krampus=(bell, *others)))


def krampus(*words):
    command = [sys.executable, "-m", "krampus", *map(str, words), "--json"]
    done = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    return json.loads(done.stdout) if done.stdout else sys.exit(done.returncode)


def rate(figures):
    return "{:.1f} ({:.1f}-{:.1f})".format(*(100 * share for share in (figures["win_rate"], *figures["interval"])))


def demonstrate(seed):
    with tempfile.TemporaryDirectory() as folder:
        pack, out = Path(folder, "lopsided.toml"), Path(folder, "tuned.toml")
        pack.write_bytes(lopsided())
        tuning = krampus("tune", "--pack", pack, "--out", out, "--seed", seed)
        cpu = os.times().children_user + os.times().children_system
        print(f"| Players | Before | After | `simulate --seed {seed + 1}` | Changes |\n|---|---|---|---|---|")
        for cell in tuning["cells"]:
            options = ["--pack", out, "--players", cell["players"], "--games", GAMES, "--seed", seed + 1]
            rates = map(rate, (cell["before"], cell["after"], krampus("simulate", "mall", *options)))
            changed = ", ".join("`{card}` {before} to {after}".format(**change) for change in cell["changes"])
            print(f"| {cell['players']} | {' | '.join(rates)} | {changed or 'None'} |", flush=True)
    print(f"\n{tuning['search_games']:,} games of search; {tuning['seconds']:.0f} s and {cpu:.0f} CPU s in all.")


def with_optuna(crew, pack, cell, seed, budget, trials):
    """Its default sampler, on the same luck, over the two cards that the standard pack is tuned with."""
    import optuna

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    start = decks_of(pack, cell)
    places = {card.id: index for index, card in enumerate(pack.krampus) if card.id in ("bell", "chains")}
    furthest = [clock(pack, start).turned(harder).decks() for harder in (False, True)]

    def decks(counts):
        return start.having("krampus", [counts.get(card.id, start.krampus[at]) for at, card in enumerate(pack.krampus)])

    def badness(trial):
        counts = {
            card: trial.suggest_int(card, 1, max(end.krampus[at] for end in furthest)) for card, at in places.items()
        }
        (tally,) = play(crew, pack, seed, [Trial(cell, decks(counts), range(budget // trials))])
        return copies_changed(pack, start, decks(counts)) + ((tally.rate - TARGET) / 0.015) ** 2  # as the search's

    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed % 2**32))
    study.enqueue_trial({card: start.krampus[at] for card, at in places.items()})
    study.optimize(badness, n_trials=trials)
    return decks(study.best_params)


def copies_changed(pack, before, after):
    return sum(abs(change.after - change.before) for change in changes(pack, before, after))


def compare(seed):
    pack = parse_pack(lopsided())
    print("| Players | Games | Plain search | Optuna, 15 trials | Optuna, 40 trials |\n|---|---|---|---|---|")
    with hire() as crew:
        for cell in (Cell("normal", 2), Cell("normal", 6)):
            luck = derive_seed("tuning", seed)
            found, budget = search(crew, pack, {cell: TARGET}, GAMES, luck, lambda _: None)
            rivals = [found[cell].decks, *(with_optuna(crew, pack, cell, luck, budget, n) for n in (15, 40))]
            tallies = play(crew, pack, seed, [Trial(cell, decks, range(GAMES)) for decks in rivals])
            results = [
                f"{100 * tally.rate:.1f}, {copies_changed(pack, decks_of(pack, cell), decks)}"
                for decks, tally in zip(rivals, tallies, strict=True)
            ]
            print(f"| {cell.players} | {budget:,} | {' | '.join(results)} |", flush=True)
    print(f"\n% won in {GAMES:,} fresh games, and copies changed.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1225)
    parser.add_argument("--optuna", action="store_true")
    options = parser.parse_args()
    (compare if options.optuna else demonstrate)(options.seed)


if __name__ == "__main__":
    main()
