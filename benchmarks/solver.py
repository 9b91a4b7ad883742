"""The solver's speed and memory, beside the same solver with a plain NumPy sweep. Prints a table of docs/figures.md."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from statistics import median
from time import perf_counter, process_time

import numpy as np

from krampus.sleigh.solver.iteration import solve
from krampus.sleigh.solver.kernel import LANES
from krampus.sleigh.solver.layout import WIDTH

GIFTS = (7, 9, 10, 11, 12, 14)
COMMAND = [sys.executable, "-m", "krampus", "solve", "--gifts", ",".join(map(str, GIFTS)), "--no-cache", "--json"]


def numpy_sweep(values, seat, batch, leads_to, errands, placements, spans, gates, sources, weights, table) -> None:
    """The kernel's work in array operations. Stances that share a dice circuit go through it together."""
    worths = 1 - values[leads_to[:, errands, None], 1 - seat, placements]
    endings = worths.transpose(1, 0, 2).reshape(len(errands), -1)
    steps = [(target, sources[first:stop], weights[first:stop]) for target, first, stop in gates.tolist()]
    for rolls in np.unique(spans[:, 1], axis=0):
        stances = np.flatnonzero(spans[:, 1, 0] == rolls[0])
        rows = np.empty((len(table), len(stances), endings.shape[1]), np.float32)
        for column, stance in enumerate(stances):
            for target, reads, _ in steps[slice(*spans[stance, 0])]:
                rows[target, column] = endings[reads].max(axis=0)
        for target, reads, shares in steps[slice(*rolls)]:
            rows[target] = np.einsum("r,rsl->sl", shares, rows[reads]) if shares[0] else rows[reads].max(axis=0)
        turns = rows[target].reshape(len(stances), len(batch), WIDTH).transpose(1, 0, 2)
        values[batch[:, None, None], seat, stances[:, None] * WIDTH + np.arange(WIDTH)] = turns


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def time_command(title: str, runs: int, environment: dict[str, str]) -> None:
    figures = []
    for _ in range(runs):
        began = perf_counter()
        with subprocess.Popen(COMMAND, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            json.loads(process.stdout.read())
            usage = os.wait4(process.pid, 0)[2]
        megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        figures.append((perf_counter() - began, usage.ru_utime + usage.ru_stime, megabytes))
    seconds, cpu, megabytes = map(median, zip(*figures, strict=True))
    row(title, f"{seconds:.2f}", f"{cpu:.2f}", f"{megabytes:.0f}")


def time_solve(title: str, runs: int, **options: object) -> np.ndarray:
    figures = []
    for _ in range(runs):
        began, spent = perf_counter(), process_time()
        solution = solve(GIFTS, True, **options)
        figures.append((perf_counter() - began, process_time() - spent))
    row(title, *(f"{median(column):.2f}" for column in zip(*figures, strict=True)), "")
    return np.frombuffer(solution.data, np.float32)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="each figure is the median of this many (default 3)")
    runs = parser.parse_args().runs
    if runs < 1:
        parser.error("--runs must be at least 1")

    row("Six separate gifts", "Seconds", "CPU seconds", "Peak MB")
    row(*["---"] * 4)
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"NUMBA_CACHE_DIR": folder}
        time_command("`krampus solve`, the first time, with compiling", 1, environment)
        time_command("`krampus solve`, once compiled", runs, environment)
    solve(GIFTS[:1], True)  # imports, compiling and move tables are in the rows above
    tuned = time_solve("The solve alone, on all cores", runs)
    time_solve("The solve alone, on one core", runs, threads=1)
    plain = time_solve("The same with a NumPy sweep, on one core", 1, threads=1, sweep=numpy_sweep)
    print(f"\n{len(tuned):,} positions, {LANES} at a time. The two differ by {abs(tuned - plain).max():.1e} at most.")


if __name__ == "__main__":
    main()
