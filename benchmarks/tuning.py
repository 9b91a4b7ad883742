"""Print a table of docs/figures.md: python -m benchmarks.tuning [--players N ...] [--games N] [--seed S]

It tunes a lopsided pack with `krampus tune`, and checks the result with `krampus simulate` on another seed.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from benchmarks.output import heading, row
from krampus.lab.tune.rewrite import rewrite
from krampus.mall.pack import STANDARD_PACK, standard_pack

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


def demonstrate(players, games, seed):
    with tempfile.TemporaryDirectory() as folder:
        pack, out = Path(folder, "lopsided.toml"), Path(folder, "tuned.toml")
        pack.write_bytes(lopsided())
        counts = [f"--players={count}" for count in players]
        tuning = krampus("tune", "--pack", pack, "--out", out, *counts, "--games", games, "--seed", seed)
        cpu = os.times().children_user + os.times().children_system
        heading("Players", "Before", "After", f"`simulate --seed {seed + 1}`", "Changes")
        for cell in tuning["cells"]:
            options = ["--pack", out, "--players", cell["players"], "--games", games, "--seed", seed + 1]
            rates = map(rate, (cell["before"], cell["after"], krampus("simulate", "mall", *options)))
            changed = ", ".join("`{card}` {before} to {after}".format(**change) for change in cell["changes"])
            row(cell["players"], *rates, changed or "None")
    print(f"\n{tuning['search_games']:,} games of search; {tuning['seconds']:.0f} s and {cpu:.0f} CPU s in all.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1225)
    parser.add_argument("--players", type=int, nargs="+", choices=range(2, 7), default=range(2, 7))
    parser.add_argument("--games", type=int, default=2000, help="default: 2000")
    demonstrate(**vars(parser.parse_args()))


if __name__ == "__main__":
    main()
