"""Reading the files that people hand us, however their editor saved them."""

import codecs
from pathlib import Path

from krampus.core.errors import KrampusError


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
        except UnicodeDecodeError:
            continue
    raise error("it is not a text file")
