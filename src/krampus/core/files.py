"""Reading the files that people hand us, however their editor saved them, and writing ours."""

import os
import re
import tempfile
from contextlib import suppress
from pathlib import Path

from krampus.core.errors import KrampusError, OptionError, quoted

# From a few words, chardet cannot tell one Windows code page from another, so it is offered only the promised one.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


def read_at_most(path: Path, limit: int, error: type[KrampusError]) -> bytes:
    """Read at most one byte past the limit, so that a huge file is refused without being loaded."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as problem:
        raise error(f"cannot read it: {problem.strerror}") from None


def _encoding_of(data: bytes) -> str | None:
    import chardet  # late, as it is large

    return chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False)["encoding"]


def with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decode(data: bytes, error: type[KrampusError]) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, with its line ends made into newlines."""
    if encoding := _encoding_of(data):
        with suppress(UnicodeDecodeError):
            return with_newlines(data.decode(encoding))
    raise error("it is not a text file, or some of its letters are damaged; save it as plain text in UTF-8")


def encoding_warnings(data: bytes) -> list[str]:
    """A warning if a file that `decode` takes is not Unicode, as its letters may then have been misread."""
    if _encoding_of(data) != "cp1252":
        return []
    words = dict.fromkeys(word for word in re.split(r'[ \t\r\n",.]', data.decode("cp1252")) if not word.isascii())
    shown = ", ".join(quoted(word, 30) for word in list(words)[:3])
    return [f"the file is not Unicode, so it was read as Windows-1252, which gives {shown}; save it as UTF-8"]


def check_writable(path: Path) -> None:
    """Raise `OptionError` if the file cannot be written. Call it before long work, whose result would be lost."""
    if path.is_dir():
        raise OptionError(f"cannot write {path}: it is a folder")
    try:
        if path.is_file() or not path.exists():
            tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as problem:
        raise OptionError(f"cannot write {path}: {problem.strerror}") from None


def write_whole(path: Path, data: bytes) -> None:
    """Write atomically: a file that is already there stays as it is until the new one is complete."""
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
