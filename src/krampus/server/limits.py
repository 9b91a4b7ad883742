"""The limits that `--limit` can change: the table service's, and the server's own. docs/hosting.md explains each."""

from collections.abc import Iterable
from dataclasses import dataclass, fields

from krampus.core.errors import OptionError, no_such, quoted
from krampus.tables.limits import Limits


@dataclass(frozen=True)
class ServerLimits(Limits):
    guesses: int = 10  # of room codes a minute, from one address; ten times as many from all
    printouts: int = 60  # an hour, made for one address
    bot_workers: int = 2
    bot_seconds: int = 20
    keep_days: int = 0  # for ever
    picture_days: int = 0  # as keep_days
    picture_megabytes: int = 1000


def parse_limits(settings: Iterable[str]) -> ServerLimits:
    """Read words such as "keep-days=30"."""
    names = {field.name.replace("_", "-"): field.name for field in fields(ServerLimits)}
    chosen = {}
    for setting in settings:
        name, _, number = (part.strip() for part in setting.partition("="))
        if name not in names:
            raise OptionError(f"--limit: {no_such('limit', name, names)}")
        least, most = (0 if name.endswith("-days") else 1), (32 if name == "bot-workers" else 1_000_000_000)
        if not (number.isdecimal() and len(number) < 12 and least <= int(number) <= most):
            raise OptionError(f"--limit {name} takes a whole number from {least} to {most:,}, not {quoted(number)}")
        chosen[names[name]] = int(number)
    return ServerLimits(**chosen)
