"""`krampus pack new` and `krampus pack check`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from krampus.cli.out_files import warn_of_suffix
from krampus.cli.terminal import printable, warn
from krampus.core.errors import OptionError, no_such
from krampus.core.files import encoding_warnings, write_whole

commands = Typer(help="Start a card pack for the mall, or check one.", no_args_is_help=True, rich_markup_mode=None)


@commands.command()
def new(
    file: Annotated[Path, Argument(help="The pack to write, such as mine.toml.")],
    source: Annotated[
        str, Option("--from", metavar="NAME", help="standard, little-ones, or rauhnaechte for an expansion.")
    ] = "standard",
) -> None:
    """Write a commented copy of a shipped pack, to edit."""
    from krampus.mall.pack import shipped_packs

    if source not in shipped_packs():
        raise OptionError(no_such("shipped pack", source, shipped_packs()))
    if file.is_file():
        raise OptionError(f"{file} is already there; choose another name, or remove it first")
    warn_of_suffix(file, "a TOML text file", ".toml", ".txt")
    write_whole(file, shipped_packs()[source].read_bytes())
    print(printable(f"Wrote {file}. Edit it, and then run: krampus pack check {file}"))


@commands.command()
def check(
    file: Annotated[Path, Argument(help="A pack.")],
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """List all that is wrong with a pack.

    It also warns if its game can never end or be won.
    """
    from dataclasses import asdict

    from krampus.lab.expansions import edition_extended
    from krampus.lab.tryout import try_out
    from krampus.mall.effects import expansions
    from krampus.mall.pack import errors_naming, parse_pack, read_pack_file, warnings_of
    from krampus.mall.picture.captions import labelled
    from krampus.mall.presenter.faces import house_rules

    with errors_naming(file):
        pack = parse_pack(source := read_pack_file(file))
    warnings = encoding_warnings(source) + warnings_of(pack) + try_out(pack)
    sections = "shoppers", "lists", "monsters", "encounters", "items", "krampus"
    counts, base = {section: len(getattr(pack, section)) for section in sections}, edition_extended(source)
    if as_json:
        rules = {"house_rules": asdict(pack.house_rules), "expansion": bool(expansions(pack))}
        print(json.dumps({"name": pack.name, "extends": base, **counts, **rules, "warnings": warnings}))
        return
    warn(file, warnings)
    verdict = f"loads, with {len(warnings)} warning{'s' * (len(warnings) > 1)}" if warnings else "is ready to play"
    print(printable(f"{file}: {pack.name!r} {verdict}."))
    if base:
        print(f"  It extends {base}, and with its changes has:")
    print("  " + ", ".join(f"{section}: {count}" for section, count in counts.items()))
    for rule in labelled(house_rules(pack)):
        print(f"  {rule}")
