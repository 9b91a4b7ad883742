"""`krampus serve`."""

from pathlib import Path
from typing import Annotated

from typer import Option


def serve(
    port: Annotated[int | None, Option(min=0, max=65535, help="[default: 1225, or the next free one]")] = None,
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    data: Annotated[
        Path | None, Option(metavar="DIR", help="Where games are kept. [default: your data folder]")
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open the browser.")] = False,
) -> None:
    """Serve both games, and open them in the browser."""
    from krampus.server.launch import launch

    launch(host, port, data, open_browser=not no_browser)
