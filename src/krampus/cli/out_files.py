"""Checks on a file that a command is about to write."""

from pathlib import Path

from krampus.cli.terminal import warn
from krampus.core.errors import OptionError
from krampus.core.files import check_writable


def warn_of_suffix(file: Path, kind: str, *suffixes: str) -> None:
    """Warn if the name of a file to be written promises another format than it will have."""
    if file.suffix.lower() not in ("", *suffixes):
        warn(file, [f"it is {kind}, whatever its name says; rename it to end in {suffixes[0]}"])


def check_out(out: Path, *packs: Path | None) -> None:
    """Refuse an --out that cannot be written, or that would overwrite a pack."""
    check_writable(out)
    # A shipped pack's name is no file.
    in_use = [pack for pack in packs if pack and pack.exists()]
    if out.is_file() and (out.suffix.lower() == ".toml" or any(map(out.samefile, in_use))):
        raise OptionError(f"that would overwrite the pack {out}; give --out another file")
