"""`krampus solve`."""

import atexit
import gc
import json
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from typer import Option

from krampus.cli.terminal import printable
from krampus.core.errors import KrampusError


@contextmanager
def _in_haste() -> Iterator[None]:
    """Loading Numba takes longer than solving, and makes many objects but little garbage. Nothing here uses BLAS."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    atexit.register(gc.freeze)
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_in_haste()
def solve(
    gifts: Annotated[str, Option(metavar="LIST", help="The six gifts' spaces, such as 7,9,10,11,12,14.")],
    variant: Annotated[str, Option(help="classic, homeward or heist.")] = "classic",
    movement: Annotated[str, Option(help="exact, or the house rule up-to.")] = "exact",
    no_cache: Annotated[bool, Option("--no-cache", help="Neither read a stored solution nor store this one.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Work out perfect play for one deal of the sleigh race."""
    from krampus.catalog import make_game
    from krampus.sleigh.board import SANTA
    from krampus.sleigh.solver import store
    from krampus.sleigh.solver.deal import Deal

    start = make_game("sleigh", {"gifts": gifts, "variant": variant, "movement": movement}).initial_state().position
    deal, began = Deal(start.gifts, movement, variant), time.perf_counter()
    solution = None if no_cache else deal.solution()
    cached = solution is not None
    if solution is None:
        if deal.can_solve():
            print("Solving...", file=sys.stderr, flush=True)
        solution = deal.work_out()
        try:
            if not no_cache:
                store.save(solution, movement)
        except KrampusError as problem:
            print(f"krampus: {printable(str(problem))}", file=sys.stderr)
    seconds = time.perf_counter() - began
    (chance,) = solution.judge([start], SANTA)  # as if he had just moved, for Krampus goes first
    if as_json:
        figures = {"santa_win_chance": chance, "states": len(solution), "seconds": seconds, "cached": cached}
        print(json.dumps({"gifts": deal.gifts, "variant": variant, "movement": movement, **figures}))
    else:
        print(f"Gifts on {', '.join(map(str, deal.gifts))}, in {variant}, with {movement} movement.")
        print(f"With perfect play Santa wins {chance:.2%} of games, and Krampus {1 - chance:.2%}.")
        print(f"{len(solution):,} positions {'read from the cache' if cached else 'solved'} in {seconds:.1f} s.")
