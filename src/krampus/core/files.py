"""Reading the files that people hand us, however their editor saved them, and writing ours."""

import codecs
import os
import re
import tempfile
from pathlib import Path

from krampus.core.errors import KrampusError, OptionError

_UTF8_ACCENT = re.compile(rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80[\x80-\xbf]")  # Windows-1252 would garble these


def read_at_most(path: Path, limit: int, error: type[KrampusError]) -> bytes:
    """One byte past the limit at most, so that a huge file is refused without being loaded."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as problem:
        raise error(f"cannot read it: {problem.strerror}") from None


def decode(data: bytes, error: type[KrampusError]) -> str:
    """UTF-8, UTF-16 or Windows-1252, with any line ends."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeDecodeError as problem:
            if encoding == "utf-8-sig" and b"\0" not in data and _UTF8_ACCENT.search(data):
                line = problem.object.count(b"\n", 0, problem.start) + 1
                raise error(f"it is UTF-8, but line {line} has a letter in another encoding; type it again") from None
    raise error("it is not a text file")


def check_writable(path: Path) -> None:
    """For before long work, whose result would otherwise have nowhere to go."""
    if path.is_dir():
        raise OptionError(f"cannot write {path}: it is a folder")
    try:
        if path.is_file() or not path.exists():
            tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as problem:
        raise OptionError(f"cannot write {path}: {problem.strerror}") from None


def write_whole(path: Path, data: bytes) -> None:
    """A file that is already there stays as it is until the new one is complete."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            path.write_bytes(data)
            return
        target = path.resolve()
        draft = target.with_name(f".{os.getpid()}.krampus")
        try:
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as problem:
        raise OptionError(f"cannot write {path}: {problem.strerror}") from None
