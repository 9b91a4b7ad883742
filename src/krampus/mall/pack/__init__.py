"""Reading a pack from a file of any form, or from a record. docs/packs.md describes the format."""

from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from krampus.core.errors import PackError
from krampus.core.game import Json
from krampus.core.pictures import Cleaner, Pictures, clean_picture
from krampus.core.registration import OpenedPack
from krampus.mall.cards import Pack
from krampus.mall.pack.editions import editions
from krampus.mall.pack.editions import shipped_packs as shipped_packs
from krampus.mall.pack.faults import schema, validate
from krampus.mall.pack.warnings import warnings_of as warnings_of
from krampus.mall.pack.written import MAX_PACK_BYTES as MAX_PACK_BYTES
from krampus.mall.pack.written import WrittenPack, read_toml

STANDARD_PACK = shipped_packs()["standard"]


@cache
def _shipped(path: Path) -> Pack:
    return parse_pack(path.read_text(encoding="utf-8"))  # as text, so that chardet is not loaded


def standard_pack() -> Pack:
    return _shipped(STANDARD_PACK)


def standard_edition(pack: Pack) -> int | None:
    """Which edition of the standard pack this is, if it is one."""
    numbered = [path for name, path in editions().items() if name.startswith("standard-")]
    return next((at for at, path in enumerate(numbered, 1) if _shipped(path) == pack), None)


def read_pack(source: Path | bytes, clean: Cleaner = clean_picture) -> WrittenPack:
    """A checked pack, as its file has it. A shipped pack's name stands for it, unless a file has that name."""
    from krampus.mall.pack.forms.reading import read_bytes, read_path

    if isinstance(source, bytes):
        return read_bytes(source, clean)
    with errors_naming(source):
        try:
            is_own = source.is_file() or (source / "pack.csv").is_file()
        except OSError as problem:
            raise PackError(f"cannot read it: {problem.strerror}") from None
        path = source if is_own else (shipped_packs() | editions()).get(str(source), source)
        if not path.exists() and (close := get_close_matches(str(source).lower(), shipped_packs(), n=1)):
            raise PackError(f"cannot read it: there is no such file; did you mean the shipped pack {close[0]!r}?")
        return read_path(path, clean)


def load_pack(path: Path) -> Pack:
    return read_pack(path).pack


def open_pack(source: Path | bytes, clean: Cleaner = clean_picture) -> OpenedPack:
    """A pack in any of its forms, with its pictures, each passed through `clean` and named after the result."""
    written = read_pack(source, clean)
    return OpenedPack(pack_to_data(written.pack), written.pictures, written.warnings)


@contextmanager
def errors_naming(path: Path) -> Iterator[None]:
    """Put the file's name before each fault."""
    try:
        yield
    except PackError as problem:
        raise PackError("\n".join(f"{path}: {line}" for line in str(problem).splitlines())) from None


def parse_pack(source: bytes | str) -> Pack:
    """Read TOML, and no other file. Raises one `PackError` with a line for each fault."""
    return read_toml(source).pack


def pack_text(data: Json) -> str:
    """A pack's data as TOML."""
    from krampus.mall.pack.forms.toml import text_of

    return text_of(data)


def pack_archive(data: Json, pictures: Pictures) -> bytes:
    """A zip of the pack and its pictures."""
    from krampus.mall.pack.forms.writing import archive_of

    return archive_of(pack_text(data).encode(), pictures)


def pack_to_data(pack: Pack) -> Json:
    data: Json = schema().dump_python(pack, mode="json", exclude_defaults=True)
    return data


def pack_from_data(data: Json) -> Pack:
    """The pack that a record holds, in which every name is spelt exactly."""
    return validate(data)
