"""What the commands print: users' text kept as text, and progress."""

import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

_PROGRESS_LINES = 10


def printable(text: str) -> str:
    """Without control characters, which a terminal would obey."""
    return "".join("\ufffd" if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)


def warn(file: Path, warnings: list[str]) -> None:
    for warning in warnings:
        print(printable(f"krampus: {file}: warning: {warning}"), file=sys.stderr)


@contextmanager
def progress(total: int, unit: str) -> Iterator[Callable[[int], None]]:
    """A function to call with each amount done. It draws a bar on stderr, or in a log writes a line each tenth."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console, done = Console(stderr=True), 0

    def log(more: int) -> None:
        nonlocal done
        done += more
        if done * _PROGRESS_LINES // total > (done - more) * _PROGRESS_LINES // total:
            print(f"{done:,} of {total:,} {unit}", file=sys.stderr, flush=True)

    if not console.is_interactive:
        yield log
        return
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=console, transient=True) as bar:
        task = bar.add_task(unit.capitalize(), total=total)
        yield lambda more: bar.advance(task, more)
