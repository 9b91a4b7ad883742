"""The files of a zip or a folder, listed first and read only when needed, within limits.

A name in a pack is only ever looked up in such a list, so it cannot lead to any other file.
"""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import TypeAlias
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from krampus.core.errors import PackError, quoted
from krampus.core.files import read_at_most

MAX_FILE_BYTES = 50_000_000  # of a zip or a workbook
MAX_UNPACKED_BYTES = 100_000_000
MAX_FILES = 2000

PICTURES = "pictures"

Files: TypeAlias = dict[str, Callable[[int], bytes]]  # by path: a function that reads the file, given its limit


def in_folder(folder: Path) -> Files:
    """What is in a folder and in its pictures/, but for links that lead out of it."""
    try:
        paths = list(folder.iterdir())
        paths += [it for path in paths if path.name.lower() == PICTURES and path.is_dir() for it in path.iterdir()]
        inside = [path for path in paths if path.is_file() and path.resolve().is_relative_to(folder.resolve())]
    except OSError as problem:
        raise PackError(f"cannot read its folder: {problem.strerror}") from None
    return _visible({path.relative_to(folder).as_posix(): partial(_read_file, path) for path in sorted(inside)})


def in_zip(data: bytes) -> Files:
    """Raises `PackError` before anything is unpacked, if the zip is past a limit."""
    _check_size("it", len(data), MAX_FILE_BYTES)
    if data.count(b"PK\1\2") > MAX_FILES:  # counted so, as even listing a million entries takes seconds
        raise PackError(f"it holds more than {MAX_FILES:,} files")
    with _unpacking():
        archive = ZipFile(BytesIO(data))
    _check_size("unpacked, it", sum(entry.file_size for entry in archive.infolist()), MAX_UNPACKED_BYTES)
    entries = [entry for entry in archive.infolist() if entry.filename[-1:] not in "/\\"]
    return {_name(entry): partial(_read_entry, archive, entry) for entry in entries}


def in_memory(files: dict[str, bytes]) -> Files:
    def read(name: str, limit: int) -> bytes:
        _check_size(quoted(name), len(files[name]), limit)
        return files[name]

    return {name: partial(read, name) for name in files}


def beside(name: str, files: Files) -> Files:
    """The files in and below the folder of this one, by their paths from there."""
    folder = name[: name.rfind("/") + 1]
    return {path.removeprefix(folder): read for path, read in files.items() if path.startswith(folder)}


def shallowest(files: Files, *endings: str) -> list[str]:
    names = [name for name in _visible(files) if name.lower().endswith(endings)]
    depth = min((name.count("/") for name in names), default=0)
    return [name for name in names if name.count("/") == depth]


def zipped(files: dict[str, bytes]) -> bytes:
    """The entries have no dates, so the same files give the same zip."""
    with ZipFile(out := BytesIO(), "w") as archive:
        for name, data in files.items():
            entry = ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, ZIP_STORED if name.startswith(PICTURES) else ZIP_DEFLATED)
    return out.getvalue()


def _visible(files: Files) -> Files:
    """Without what macOS leaves beside each file, or Office beside an open one."""
    return {name: read for name, read in files.items() if not name.rpartition("/")[2].startswith((".", "~$"))}


def _name(entry: ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & 0x800:  # macOS writes UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _check_size(what: str, size: int, limit: int) -> None:
    if size > limit:
        raise PackError(
            f"{what} is over the limit of {f'{limit // 10**6} MB' if limit >= 10**6 else f'{limit // 1000} KB'}"
        )


def _read_file(path: Path, limit: int) -> bytes:
    data = read_at_most(path, limit, PackError)
    _check_size(quoted(path.name), len(data), limit)
    return data


def _read_entry(archive: ZipFile, entry: ZipInfo, limit: int) -> bytes:
    _check_size(f"unpacked, {quoted(entry.filename)}", entry.file_size, limit)
    if entry.flag_bits & 1:
        raise PackError("it is locked with a password; save it without one")
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile unpacks the others with no bound
        raise PackError("it is packed in an unusual way; zip it again, with the usual settings")
    with _unpacking(), archive.open(entry) as file:
        return file.read(entry.file_size)  # and no more, whatever is really there


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError):
        raise PackError("it is damaged or cut short; save or send it again") from None
