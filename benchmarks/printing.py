"""What a printout costs in time, paper and ink, and how often its monster cards run out. For docs/figures.md.

Each time is the CPU time of the whole command. The baseline is a new process in which Typst writes as many
empty pages. Ink is the mean of cyan, magenta and yellow over all pages, at 150 dots an inch: black all over is 100%.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import mean, median

import pypdfium2

from benchmarks.output import heading, row
from krampus.catalog import make_bot
from krampus.core.playout import play_out
from krampus.mall.cards import PLAYER_COUNTS
from krampus.mall.game import Mall
from krampus.mall.pack import standard_pack
from krampus.printing.kit import Scope
from krampus.printing.kits.mall_supply import Supply

PRINTOUTS = (
    "mall",
    "mall --players 4 --difficulty normal",
    "mall --low-ink",
    "mall --bleed",
    "sleigh",
    "sleigh --low-ink",
)
EMPTY_PAGES = "import typst; typst.compile(b'#for _ in range(%d) { page[] }', ignore_system_fonts=True)"


def seconds(runs, *words):
    times = []
    for _ in range(runs):
        start = sum(os.times()[:4])
        subprocess.run([sys.executable, *words], check=True, capture_output=True)
        times.append(sum(os.times()[:4]) - start)
    return median(times)


def printouts(runs):
    heading("Printout", "Pages", "Size", "Ink", "Time", "Empty pages")
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "game.pdf"
        for words in PRINTOUTS:
            taken = seconds(runs, "-m", "krampus", "print", *words.split(), "--out", str(out))
            pdf = pypdfium2.PdfDocument(out.read_bytes())
            ink = mean(1 - page.render(scale=150 / 72).to_numpy()[..., :3].mean() / 255 for page in pdf)
            baseline = seconds(runs, "-c", EMPTY_PAGES % len(pdf))
            size = out.stat().st_size / 1e6
            row(f"`{words}`", len(pdf), f"{size:.1f} MB", f"{ink:.1%}", f"{taken:.1f} s", f"{baseline:.2f} s")


def exports(runs):
    heading("Export of the mall", "Files", "Size", "Time")
    for target in ("png", "tts"):
        with tempfile.TemporaryDirectory() as folder:
            taken = seconds(runs, "-m", "krampus", "export", "mall", "--for", target, "--out", folder)
            sizes = [path.stat().st_size for path in Path(folder).rglob("[!.]*.*")]
            row(f"`--for {target}`", len(sizes), f"{sum(sizes) / 1e6:.0f} MB", f"{taken:.1f} s")


def stand_ins(games):
    pack, short = standard_pack(), 0
    supply = Supply(pack, Scope())
    cards = Counter({monster.id: supply.monster_cards(monster.id) for monster in pack.monsters})
    for number in range(games):
        game = Mall(PLAYER_COUNTS[number % len(PLAYER_COUNTS)], "normal", pack)
        state, most = game.initial_state(), Counter()
        for step in play_out(game, [make_bot(game, "steady")] * game.seats, 0, number).steps:
            state = game.advance(state, step)
            most |= Counter(monster for store in state.stores for monster in store.monsters if monster)
        short += bool(most - cards)
    tokens = sum(map(supply.most_monsters, cards)) - cards.total()
    print(f"\n{cards.total()} monster cards and {tokens} stand-ins. {short} of {games:,} games needed a stand-in.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="the median of this many is shown")
    parser.add_argument("--games", type=int, default=1000, help="by steady bots, on normal, at 2 to 6 players in turn")
    chosen = parser.parse_args()
    printouts(chosen.runs)
    exports(chosen.runs)
    stand_ins(chosen.games)


if __name__ == "__main__":
    main()
