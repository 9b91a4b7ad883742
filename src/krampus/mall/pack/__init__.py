"""Reading a pack from TOML or from a record. docs/packs.md describes the format."""

import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from functools import cache
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from krampus.core.errors import PackError
from krampus.core.files import decode, encoding_warnings, read_at_most, with_newlines
from krampus.core.game import Json
from krampus.core.pictures import clean_picture, picture_name
from krampus.core.registration import OpenedPack
from krampus.mall.cards import Pack
from krampus.mall.pack.editions import editions
from krampus.mall.pack.editions import shipped_packs as shipped_packs
from krampus.mall.pack.faults import schema, validate
from krampus.mall.pack.first_forms import pack_archive as pack_archive
from krampus.mall.pack.first_forms import pack_text as pack_text
from krampus.mall.pack.spelling import lower_headings
from krampus.mall.pack.syntax import parse_toml
from krampus.mall.pack.warnings import warnings_of as warnings_of

STANDARD_PACK = shipped_packs()["standard"]
MAX_PACK_BYTES = 200_000
MAX_FILE_BYTES = 50_000_000  # of a workbook or a zip

_NOT_PLAIN_TEXT = (b"{\\rtf", b"PK\3\4", b"\xd0\xcf\x11\xe0", b"%PDF")  # .rtf, .docx and its like, .doc, .pdf


@cache
def _shipped(path: Path) -> Pack:
    return parse_pack(path.read_text(encoding="utf-8"))  # as text, so that chardet is not loaded


def standard_pack() -> Pack:
    return _shipped(STANDARD_PACK)


def standard_edition(pack: Pack) -> int | None:
    """Which edition of the standard pack this is, if it is one."""
    numbered = [path for name, path in editions().items() if name.startswith("standard-")]
    return next((at for at, path in enumerate(numbered, 1) if _shipped(path) == pack), None)


def read_pack_file(path: Path) -> bytes:
    """A pack's bytes. A shipped pack's name stands for its file, unless there is a file of that name."""
    if not path.is_file():
        path = (shipped_packs() | editions()).get(str(path), path)
    try:
        return read_at_most(path, MAX_FILE_BYTES, PackError)
    except PackError as problem:
        if close := get_close_matches(str(path).lower(), shipped_packs(), n=1):
            raise PackError(f"{problem}; did you mean the shipped pack {close[0]!r}?") from None
        raise


def load_pack(path: Path) -> Pack:
    with errors_naming(path):
        return parse_pack(read_pack_file(path))


def open_pack(source: Path | bytes, clean: Callable[[bytes], bytes] = clean_picture) -> OpenedPack:
    """A pack in any of its forms, with its pictures, each passed through `clean` and named after the result."""
    if isinstance(source, bytes) and source.startswith(b"PK"):
        archive, pictures = ZipFile(BytesIO(source)), {}
        text = archive.read("pack.toml").decode()
        for path in archive.namelist()[1:]:
            picture = clean(archive.read(path))
            pictures[name := picture_name(picture)] = picture
            text = text.replace(Path(path).stem, name)
        return OpenedPack(pack_to_data(parse_pack(text)), pictures, [])
    if isinstance(source, bytes):
        return OpenedPack(pack_to_data(parse_pack(source)), {}, encoding_warnings(source))
    with errors_naming(source):
        return open_pack(read_pack_file(source), clean)


@contextmanager
def errors_naming(path: Path) -> Iterator[None]:
    """Put the file's name before each fault."""
    try:
        yield
    except PackError as problem:
        raise PackError("\n".join(f"{path}: {line}" for line in str(problem).splitlines())) from None


def parse_pack(source: bytes | str) -> Pack:
    """Read a file's bytes, or its text. Raises one `PackError` with a line for each fault."""
    data = source.encode(errors="replace") if isinstance(source, str) else source
    if len(data) > MAX_PACK_BYTES:
        raise PackError(f"a pack may be at most {MAX_PACK_BYTES // 1000} KB")
    if data.startswith(_NOT_PLAIN_TEXT):
        raise PackError("this is a word processor's or a spreadsheet's file; save it as plain text")
    text = with_newlines(data.decode("utf-8-sig")) if isinstance(source, str) else decode(data, PackError)
    text = lower_headings(unicodedata.normalize("NFC", text))
    return validate(parse_toml(text), text)


def pack_to_data(pack: Pack) -> Json:
    data: Json = schema().dump_python(pack, mode="json", exclude_defaults=True)
    return data


def pack_from_data(data: Json) -> Pack:
    """The pack that a record holds, in which every name is spelt exactly."""
    return validate(data)
