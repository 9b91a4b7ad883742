"""The `krampus` command. Each module parses, calls and prints, and imports its machinery only when it runs."""

import io
import sys
from typing import Annotated

import typer

from krampus.cli import balance, export, pack, printout, replay, review, serve, simulate, solve, tune
from krampus.cli.terminal import printable
from krampus.core.errors import KrampusError

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    result_callback=lambda _, **flags: sys.stdout.flush(),  # while Typer can still take a closed pipe quietly
)
app.command()(serve.serve)
app.command()(simulate.simulate)
app.command()(replay.replay)
app.command()(solve.solve)
app.command()(review.review)
app.add_typer(pack.commands, name="pack")
app.command()(balance.balance)
app.command()(tune.tune)
app.command("print")(printout.printout)
app.command()(export.export)


@app.callback(invoke_without_command=True)
def _play(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False
) -> None:
    """Krampusnacht: two Christmas tabletop games. With no command, serve them and open the browser."""
    if version:
        from importlib import metadata  # slow to load

        print(f"krampus {metadata.version('krampusnacht')}", flush=True)
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve.serve()


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a player's name may not fit the terminal's code page
    try:
        app(prog_name="krampus")
    except KrampusError as problem:
        for line in str(problem).splitlines():
            print(f"krampus: {printable(line)}", file=sys.stderr)
        sys.exit(2)
