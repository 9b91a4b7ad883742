"""Writing an export into a folder that may hold an earlier one, and the user's own files.

A hidden list has the name and digest of each file that was written. Only a file that still matches is ours.
"""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from krampus.core.errors import OptionError
from krampus.core.files import write_whole

_LIST = TypeAdapter(set[tuple[str, str]])


def check_folder(folder: Path) -> None:
    """Call it before long work, whose result would be lost."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise OptionError(f"cannot write into {folder}: it is a file, not a folder") from None
    except OSError as problem:
        raise OptionError(f"cannot write into {folder}: {problem.strerror}") from None


def replace_files(folder: Path, files: dict[str, bytes], list_name: str) -> list[str]:
    """Write these files, remove the earlier export's others, and return warnings. Nothing else is touched."""
    try:
        return _replace(folder, files, folder / list_name)
    except OSError as problem:
        raise OptionError(f"cannot write {problem.filename or folder}: {problem.strerror}") from None


def _replace(folder: Path, files: dict[str, bytes], listing: Path) -> list[str]:
    old, new = _listed(listing), {(name, sha256(data).hexdigest()) for name, data in files.items()}
    known = old | new

    def is_ours(name: str) -> bool:
        path = folder / name
        return path.is_file() and not path.is_symlink() and (name, sha256(path.read_bytes()).hexdigest()) in known

    for name in files:
        path = folder / name
        if (path.exists() or path.is_symlink()) and not is_ours(name):
            raise OptionError(
                f"that would overwrite {path}, which is not as an export left it; move it, or give --out another folder"
            )
    for parent in {(folder / name).parent for name in files}:
        check_folder(parent)
    write_whole(listing, json.dumps(sorted(known)).encode())  # both, in case this export is interrupted
    for name, data in files.items():
        write_whole(folder / name, data)
    warnings = []
    for name in sorted({name for name, _ in old} - files.keys()):
        path = folder / name
        if is_ours(name):
            path.unlink()
            with suppress(OSError):  # it has other files
                path.parent.rmdir()
        elif path.exists():
            warnings.append(f"{path} is no longer part of the export, but it was changed, so it is kept")
    write_whole(listing, json.dumps(sorted(new)).encode())
    return warnings


def _listed(listing: Path) -> set[tuple[str, str]]:
    """The folder may have come from someone else, so no name is believed that leads out of it."""
    try:
        entries = _LIST.validate_json(listing.read_bytes())
        return {entry for entry in entries if listing.parent.resolve() in (listing.parent / entry[0]).resolve().parents}
    except (FileNotFoundError, ValidationError, ValueError):
        return set()
