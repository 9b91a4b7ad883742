"""`krampus pack new`, `check` and `convert`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from krampus.cli.out_files import check_new, warn_of_losses, warn_of_suffix
from krampus.cli.terminal import printable, warn
from krampus.core.errors import OptionError, no_such

commands = Typer(
    help="Start a card pack for the mall, check one, or convert it.", no_args_is_help=True, rich_markup_mode=None
)

_EMPTY = """\
format = 2
name = "My Expansion"
extends = "{}"

# Add cards below. One with an id that the pack already has changes that card.
#
# [[items]]
# id = "biscuit"
# name = "Dog Biscuit"
# effect = "heal"
# amount = 1
"""


@commands.command()
def new(
    file: Annotated[str, Argument(help="The pack to write: mine.toml, mine.xlsx, mine.zip, or mine/ for CSV files.")],
    source: Annotated[str, Option("--from", metavar="NAME", help="standard, little-ones or rauhnaechte.")] = "standard",
    expansion: Annotated[bool, Option("--expansion", help="Extend that pack, with no cards of your own yet.")] = False,
) -> None:
    """Write a copy of a shipped pack, or an empty expansion."""
    from krampus.mall.pack import read_pack, shipped_packs
    from krampus.mall.pack.forms.writing import form_named, output_of, write_new

    if source not in shipped_packs():
        raise OptionError(no_such("shipped pack", source, shipped_packs()))
    check_new(out := Path(file))
    if not (form := form_named(file)):
        warn_of_suffix(out, "a TOML text file", ".toml", ".txt")
    written = read_pack(_EMPTY.format(source).encode() if expansion else shipped_packs()[source])
    write_new(output_of(written, form or "toml", out).files, out)
    print(printable(f"Wrote {out}. Edit it, and then run: krampus pack check {out}"))


@commands.command()
def convert(
    source: Annotated[Path, Argument(metavar="IN", help="A pack in any form, or a shipped pack's name.")],
    target: Annotated[str, Argument(metavar="OUT", help="A new .toml, .xlsx or .zip file, or a folder for CSV files.")],
) -> None:
    """Write a pack in another form, with its pictures. It never overwrites a file."""
    from krampus.mall.pack import errors_naming, read_pack
    from krampus.mall.pack.forms.writing import form_named, output_of, write_new

    out = Path(target)
    if not (form := form_named(target)) and out.suffix:
        raise OptionError(
            f"cannot write {out}: end its name in .toml, .xlsx or .zip, or in / for a folder of CSV files"
        )
    check_new(out)
    written = read_pack(source)
    warn(source, written.warnings)
    with errors_naming(source):
        output = output_of(written, form or "csv", out)
    write_new(output.files, out)
    warn_of_losses(source, out, output.left_behind)
    count = len(written.pictures)
    where = f" in {out.parent / 'pictures'}" * (form == "toml")
    print(printable(f"Wrote {out}" + f", with {count} picture{'s' * (count > 1)}{where}" * bool(count) + "."))


@commands.command()
def check(
    file: Annotated[Path, Argument(help="A pack, in any form.")],
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """List all that is wrong with a pack.

    It also warns if its game can never end or be won.
    """
    from dataclasses import asdict

    from krampus.lab.tryout import try_out
    from krampus.mall.effects import expansions
    from krampus.mall.pack import read_pack, warnings_of
    from krampus.mall.pack.editions import edition_named
    from krampus.mall.picture.captions import labelled
    from krampus.mall.presenter.faces import house_rules

    written = read_pack(file)
    pack, extends = written.pack, written.tables.get("extends")
    warnings = written.warnings + warnings_of(pack) + try_out(pack)
    sections = "shoppers", "lists", "monsters", "encounters", "items", "krampus"
    counts, base = {section: len(getattr(pack, section)) for section in sections}, extends and edition_named(extends)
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
