"""`krampus serve`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from krampus.core.errors import OptionError


def serve(
    port: Annotated[int | None, Option(min=0, max=65535, help="[default: 1225, or the next free one]")] = None,
    host: Annotated[str | None, Option(help="The address to listen on. [default: 127.0.0.1]")] = None,
    lan: Annotated[bool, Option("--lan", help="Let phones and other devices on your network join.")] = False,
    public_url: Annotated[
        str | None, Option(metavar="URL", help="The address of a reverse proxy in front, for invitations.")
    ] = None,
    data: Annotated[
        Path | None, Option(metavar="DIR", help="Where games are kept. [default: your data folder]")
    ] = None,
    limit: Annotated[
        list[str] | None, Option(metavar="NAME=N", help="Change a limit, such as keep-days=30. May be repeated.")
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open the browser.")] = False,
) -> None:
    """Serve both games, and open them in the browser."""
    from krampus.server.launch import launch
    from krampus.server.limits import parse_limits

    if lan and host is not None:
        raise OptionError("give --host or --lan, not both")
    if host is None:
        host = "0.0.0.0" if lan else "127.0.0.1"
    launch(host, port, data, public_url, parse_limits(limit or []), open_browser=not no_browser)
