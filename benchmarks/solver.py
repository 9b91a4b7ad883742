"""The solver's speed and memory, beside the same solver with plain Numba loops. Prints tables of docs/figures.md."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from statistics import median
from time import perf_counter, process_time

import numpy as np
from numba import njit

from benchmarks.output import heading, row
from krampus.sleigh.rules import VARIANTS
from krampus.sleigh.solver.iteration import solve
from krampus.sleigh.solver.kernel import LANES, take_maxima
from krampus.sleigh.solver.layout import WIDTH
from krampus.sleigh.solver.program import circuits

GIFTS = (7, 9, 10, 11, 12, 14)
COMMAND = [sys.executable, "-m", "krampus", "solve", "--gifts", ",".join(map(str, GIFTS)), "--no-cache", "--json"]
MAXIMUM, MEAN, MORE_OF_A_MEAN = range(3)


def plain_steps(inputs: int, gates: list) -> list[tuple]:
    """A circuit as passes over rows. Each reads two rows or four, and rows are used again to stay in the cache."""
    last_reader = {source: number for number, (sources, _) in enumerate(gates) for source in sources}
    rows, free, steps = list(range(inputs)), [], []
    for number, (sources, weights) in enumerate(gates):
        rows.append(free.pop() if free else max(rows) + 1)
        reads, shares = [rows[source] for source in sources], weights or [0] * len(sources)
        assert weights or len(reads) <= 4
        for at in range(0, len(reads), 4):
            kind, count = (MORE_OF_A_MEAN if at else MEAN) if weights else MAXIMUM, len(reads[at : at + 4])
            padded = (reads[at : at + 4] + reads[-1:] * 3)[:4]
            steps.append(((kind, count, rows[-1], *padded), (shares[at : at + 4] + [0] * 3)[:4]))
        free += [rows[source] for source in sources if last_reader[source] == number]
    return steps


@njit(fastmath={"nnan", "nsz", "contract"})
def plain_loops(values, seat, batch, leads_to, errands, placements, stances, maxima, endings, starts, steps, shares, t):
    """The kernel, but that its circuits are tables, and each gate a loop of a fixed length that LLVM vectorises."""
    for place in range(len(batch)):
        for ending in range(len(errands)):
            layer = np.uintp(leads_to[batch[place], errands[ending]])
            for space in range(WIDTH):
                worth = np.float32(1) - values[layer, 1 - seat, placements[ending, space]]
                endings[ending, np.uintp(place * WIDTH + space)] = worth
    take_maxima(endings, endings, maxima, 0, stances[0, 2])
    for number in range(len(stances)):
        stance, circuit, to = stances[number, 0], stances[number, 1], np.uint32(0)
        take_maxima(t, endings, maxima, stances[number, 2], stances[number, 3])
        for step in range(starts[circuit], starts[circuit + 1]):
            kind, count, to = steps[step, 0], steps[step, 1], steps[step, 2]
            a, b, c, d = steps[step, 3], steps[step, 4], steps[step, 5], steps[step, 6]
            wa, wb, wc, wd = shares[step, 0], shares[step, 1], shares[step, 2], shares[step, 3]
            if kind == MAXIMUM and count == 2:
                for n in range(LANES):
                    t[to, n] = max(t[a, n], t[b, n])
            elif kind == MAXIMUM:
                for n in range(LANES):
                    t[to, n] = max(max(t[a, n], t[b, n]), max(t[c, n], t[d, n]))
            elif kind == MEAN:
                for n in range(LANES):
                    t[to, n] = wa * t[a, n] + wb * t[b, n] + wc * t[c, n] + wd * t[d, n]
            else:
                for n in range(LANES):
                    t[to, n] += wa * t[a, n] + wb * t[b, n] + wc * t[c, n] + wd * t[d, n]
        for place in range(len(batch)):
            layer = batch[place]
            for space in range(WIDTH):
                values[layer, seat, np.uintp(stance * WIDTH + space)] = t[to, np.uintp(place * WIDTH + space)]


def plain_sweep():
    """For one thread."""
    each = [plain_steps(*circuit) for circuit in json.loads(circuits(True))]
    starts = np.cumsum([0, *map(len, each)]).astype(np.uint32)
    steps, shares = zip(*(step for circuit in each for step in circuit), strict=True)
    steps, shares = np.array(steps, np.uint32), np.array(shares, np.float32)
    size = (int(steps[:, 2].max()) + 1) * LANES
    room = np.zeros(size + 16, np.float32)
    table = room[-room.ctypes.data % 64 // 4 :][:size].reshape(-1, LANES)
    return lambda *arguments: plain_loops(*arguments[:-1], starts, steps, shares, table)


def time_command(title: str, variant: str, runs: int, environment: dict[str, str]) -> None:
    figures, command = [], [*COMMAND, "--variant", variant]
    for _ in range(runs):
        began = perf_counter()
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            result = json.loads(process.stdout.read())
            usage = os.wait4(process.pid, 0)[2]
        megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        figures.append((perf_counter() - began, usage.ru_utime + usage.ru_stime, megabytes))
    seconds, cpu, megabytes = map(median, zip(*figures, strict=True))
    row(title, f"{result['states']:,}", f"{seconds:.2f}", f"{cpu:.2f}", f"{megabytes:.0f}")


def time_solve(variant: str, sweep) -> tuple[float, np.ndarray]:
    spent = process_time()
    solution = solve(GIFTS, variant, True, 1, sweep)
    return process_time() - spent, np.frombuffer(solution.data, np.float32)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="a command's figure is the median of this many (default 3)")
    runs = parser.parse_args().runs
    if runs < 1:
        parser.error("--runs must be at least 1")

    heading("`krampus solve`, six separate gifts", "Positions", "Seconds", "CPU seconds", "Peak MB")
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"NUMBA_CACHE_DIR": folder}
        time_command("`classic`, the first time, with compiling", "classic", 1, environment)
        for variant in VARIANTS:
            time_command(f"`{variant}`", variant, runs, environment)

    heading("The solve alone, CPU seconds on one core", "Vector circuits", "Plain Numba loops", "Largest difference")
    sweeps = None, plain_sweep()
    for sweep in sweeps:
        solve(GIFTS[:1], "classic", True, 1, sweep)  # imports, compiling and move tables are in the table above
    for variant in VARIANTS:
        (tuned, values), (plain, others) = (time_solve(variant, sweep) for sweep in sweeps)
        row(f"`{variant}`", f"{tuned:.2f}", f"{plain:.2f}", f"{abs(values - others).max():.0e}")


if __name__ == "__main__":
    main()
