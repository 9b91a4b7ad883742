"""`krampus print`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from krampus.cli.out_files import check_out, warn_of_suffix
from krampus.cli.terminal import printable, warn
from krampus.core.errors import OptionError
from krampus.core.files import encoding_warnings, write_whole


def printout(
    game: Annotated[str, Argument(help="mall or sleigh")],
    out: Annotated[Path, Option(metavar="FILE", help="The PDF to write.")],
    pack: Annotated[Path | None, Option(metavar="FILE", help="mall: a card pack. [default: the standard one]")] = None,
    paper: Annotated[str, Option(help="a4 or letter.")] = "a4",
    low_ink: Annotated[bool, Option("--low-ink", help="Line drawings on white.")] = False,
    bleed: Annotated[bool, Option("--bleed", help="Space the cards out, with 3 mm of colour past each cut.")] = False,
    only: Annotated[
        list[str] | None,
        Option(metavar="CARDS", help="Cards' ids or names, or parts such as items, board or rulebook, with commas."),
    ] = None,
) -> None:
    """Make a PDF of a game, to cut out and play at the kitchen table."""
    from krampus.catalog import GAMES, make_game, registration
    from krampus.printing.printout import make_printout
    from krampus.text import say

    names = [name.strip() for given in only or () for name in given.split(",") if name.strip()]
    if only and not names:
        raise OptionError("--only needs a card or a part, such as items")
    packs, cards = registration(game).packs, None
    if pack:
        if packs is None:
            owners = [name for name, other in GAMES.items() if other.packs]
            raise OptionError(f"--pack is an option of {say(owners)}, not of {game}")
        cards = packs.load(pack)
        warn(pack, encoding_warnings(pack.read_bytes()) if pack.is_file() else [])
        warn(pack, packs.warnings(make_game(game, {"pack": cards})))
    check_out(out, pack)
    warn_of_suffix(out, "a PDF", ".pdf")
    made = make_printout(game, cards, paper=paper, low_ink=low_ink, bleed=bleed, only=names)
    write_whole(out, made.pdf)
    for warning in made.warnings:
        print(f"krampus: warning: {printable(warning)}", file=sys.stderr)
    print(f"Wrote {printable(str(out))}: {made.pages} page{'s' * (made.pages > 1)}.", file=sys.stderr)
