"""`krampus print`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from krampus.cli.out_files import check_out, warn_of_suffix
from krampus.cli.terminal import printable, warn
from krampus.core.errors import OptionError
from krampus.core.files import write_whole

if TYPE_CHECKING:
    from krampus.core.game import Json
    from krampus.core.pictures import Pictures

Game = Annotated[str, Argument(help="mall or sleigh")]
Pack = Annotated[Path | None, Option(metavar="FILE", help="mall: a card pack. [default: the standard one]")]
Players = Annotated[int | None, Option(metavar="N", help="mall: only the cards for 2 to 6 players. [default: any]")]
Difficulty = Annotated[
    str | None, Option(metavar="D", help="mall: only those for easy, normal or hard. [default: any]")
]
Language = Annotated[str, Option(metavar="TAG", help="The language of the game, such as de for German.")]


def read_pack(game: str, pack: Path | None) -> "tuple[Json | None, Pictures]":
    """A pack's data and pictures. Its warnings are printed."""
    from krampus.catalog import GAMES, make_game, registration
    from krampus.text import say

    packs = registration(game).packs
    if pack is None:
        return None, {}
    if packs is None:
        owners = [name for name, other in GAMES.items() if other.packs]
        raise OptionError(f"--pack is an option of {say(owners)}, not of {game}")
    opened = packs.open(pack)
    warn(pack, [*opened.warnings, *packs.warnings(make_game(game, {"pack": opened.data}))])
    return opened.data, opened.pictures


def report(warnings: list[str], done: str) -> None:
    for line in [*(f"krampus: warning: {warning}" for warning in warnings), done]:
        print(printable(line), file=sys.stderr)


def printout(
    game: Game,
    out: Annotated[Path, Option(metavar="FILE", help="The PDF to write.")],
    pack: Pack = None,
    players: Players = None,
    difficulty: Difficulty = None,
    language: Language = "en",
    paper: Annotated[str, Option(help="a4 or letter.")] = "a4",
    low_ink: Annotated[bool, Option("--low-ink", help="Line drawings on white.")] = False,
    bleed: Annotated[bool, Option("--bleed", help="Space the cards out, with 3 mm of colour past each cut.")] = False,
    only: Annotated[
        list[str] | None,
        Option(metavar="CARDS", help="Cards' ids or names, or parts such as items, board or rulebook, with commas."),
    ] = None,
) -> None:
    """Make a PDF of a game, to cut out and play at the kitchen table."""
    from krampus.printing.printout import make_printout

    names = [name.strip() for given in only or () for name in given.split(",") if name.strip()]
    if only and not names:
        raise OptionError("--only needs a card or a part, such as items")
    cards, pictures = read_pack(game, pack)
    check_out(out, pack)
    warn_of_suffix(out, "a PDF", ".pdf")
    made = make_printout(
        game,
        cards,
        paper=paper,
        low_ink=low_ink,
        bleed=bleed,
        only=names,
        pictures=pictures,
        players=players,
        difficulty=difficulty,
        language=language.lower(),
    )
    write_whole(out, made.pdf)
    report(made.warnings, f"Wrote {out}: {made.pages} page{'s' * (made.pages > 1)}.")
