"""Checks on a file that a command is about to write."""

from pathlib import Path

from krampus.cli.terminal import warn
from krampus.core.errors import OptionError
from krampus.core.files import check_writable


def warn_of_suffix(file: Path, kind: str, *suffixes: str) -> None:
    """Warn if the name of a file to be written promises another format than it will have."""
    if file.suffix.lower() not in ("", *suffixes):
        warn(file, [f"it is {kind}, whatever its name says; rename it to end in {suffixes[0]}"])


def warn_of_losses(source: Path, out: Path, left_behind: list[str]) -> None:
    warn(source, [f"{out} does not keep {what}" for what in left_behind])


def check_new(out: Path) -> None:
    """Refuse a file that is there already, or a folder that is not empty."""
    try:
        if out.is_file() or (out.is_dir() and any(out.iterdir())):
            raise OptionError(f"{out} is already there; choose another name, or remove it first")
    except OSError as problem:
        raise OptionError(f"cannot write {out}: {problem.strerror}") from None


def check_out(out: Path, *packs: Path | None) -> None:
    """Refuse an --out that cannot be written, or that would overwrite a pack."""
    check_writable(out)
    # A shipped pack's name is no file.
    in_use = [pack for pack in packs if pack and pack.exists()]
    if out.is_file() and (out.suffix.lower() in (".toml", ".xlsx", ".zip", ".csv") or any(map(out.samefile, in_use))):
        raise OptionError(f"that would overwrite the pack {out}; give --out another file")
