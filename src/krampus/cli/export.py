"""`krampus export`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from krampus.cli.printout import Difficulty, Game, Language, Pack, Players, read_pack, report
from krampus.core.errors import OptionError


def export(
    game: Game,
    target: Annotated[
        str,
        Option("--for", metavar="png|tts", help="Cards for a print-on-demand shop, or a game for Tabletop Simulator."),
    ],
    out: Annotated[Path, Option(metavar="DIR", help="The folder to write. An earlier export in it is replaced.")],
    pack: Pack = None,
    players: Players = None,
    difficulty: Difficulty = None,
    language: Language = "en",
    url: Annotated[
        str | None, Option("--url", metavar="URL", help="tts: where you will host the folder. [default: local paths]")
    ] = None,
) -> None:
    """Make images for a card printer or Tabletop Simulator."""
    from krampus.printing import export as exporting

    cards, pictures = read_pack(game, pack)
    if pack and pack.is_dir() and out.is_dir() and out.samefile(pack):
        raise OptionError(f"that would write into the pack {out}; give --out another folder")
    target = target.lower()
    made = exporting.export(
        game,
        target,
        out,
        cards,
        pictures=pictures,
        players=players,
        difficulty=difficulty,
        url=url,
        language=language.lower(),
    )
    report(made.warnings, f"Wrote {len(made.files)} files in {out}, for {made.cards} cards.")
    *_, thumbnail, index = made.files
    if target == "png":
        report(
            [], f"{index} says how many of each to order. For the board, pieces and rules, use krampus print --only."
        )
        return
    report([], f"Copy {index} and {thumbnail} into Tabletop Simulator's folder Saves/Saved Objects.")
    if url:
        report([], f"Put the other files at {url}.")
    else:
        report([], "The other files must stay here. For others to see them, use Modding > Cloud Manager > Upload All.")
