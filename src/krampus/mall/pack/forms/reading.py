"""Reading a pack in whichever form it has, with its pictures."""

import unicodedata
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from krampus.art import is_picture
from krampus.core.errors import PackError, quoted
from krampus.core.files import encoding_warnings, read_at_most
from krampus.core.pictures import MAX_PICTURE_BYTES, Cleaner
from krampus.mall.pack.forms.files import (
    MAX_FILE_BYTES,
    PICTURES,
    Files,
    beside,
    in_folder,
    in_zip,
    shallowest,
)
from krampus.mall.pack.places import in_brackets, nearest
from krampus.mall.pack.spelling import is_picture_file
from krampus.mall.pack.written import MAX_PACK_BYTES, WrittenPack, own_art, read_toml


def read_path(path: Path, clean: Cleaner) -> WrittenPack:
    """A folder's pack.csv stands for the folder."""
    if path.is_dir():
        return read_files(in_folder(path), clean)
    if path.is_file() and path.name.lower().endswith("pack.csv"):
        return _read_named(path.name, in_folder(path.parent), clean)
    return read_bytes(read_at_most(path, MAX_FILE_BYTES, PackError), clean, lambda: in_folder(path.parent))


def read_bytes(data: bytes, clean: Cleaner, around: Callable[[], Files] = dict, zips: bool = True) -> WrittenPack:
    """One file, known by its content. `around` lists the files beside it, and an upload has none."""
    if not data.startswith((b"PK\3\4", b"PK\5\6")):
        written = read_toml(data)
        return _with_pictures(replace(written, warnings=encoding_warnings(data)), around, clean)
    files = in_zip(data)
    if "mimetype" in files:
        raise PackError("this is an OpenDocument file; save it as an Excel workbook (.xlsx)")
    if "[Content_Types].xml" not in files and zips:
        return read_files(files, clean)
    from krampus.mall.pack.forms.from_workbook import read_workbook

    written, embedded = read_workbook(files)
    return _with_pictures(written, lambda: around() | embedded, clean)


def read_files(files: Files, clean: Cleaner) -> WrittenPack:
    """The one pack in a folder or a zip."""
    names = shallowest(files, "pack.csv", ".toml", ".xlsx")
    if not names:
        raise PackError(
            "cannot read it: it holds no pack, which is a .toml file, an .xlsx file, or pack.csv and others"
        )
    if len(names) > 1:
        raise PackError(f"it holds more than one pack, {quoted(names[0])} and {quoted(names[1])}; give just one")
    return _read_named(names[0].rpartition("/")[2], beside(names[0], files), clean)


def _read_named(name: str, files: Files, clean: Cleaner) -> WrittenPack:
    if name.lower().endswith(".csv") and name in files:
        from krampus.mall.pack.forms.csv_folder import read_csv

        return _with_pictures(read_csv(files, name), lambda: files, clean)
    if name not in files:
        raise PackError("it is a link out of its folder; give the folder that holds the CSV files")
    limit = MAX_FILE_BYTES if name.lower().endswith(".xlsx") else MAX_PACK_BYTES
    return read_bytes(files[name](limit), clean, lambda: files, zips=False)


def _with_pictures(written: WrittenPack, around: Callable[[], Files], clean: Cleaner) -> WrittenPack:
    """Check the cards, which is quick and bounds their number, and then read the pictures that they name."""
    _ = written.pack
    if not (wanted := [(where, card[name]) for where, card, name in own_art(written.tables)]):
        return written
    files, found, faults = around(), {}, []
    loose = {_loosely(path): path for path in files if is_picture_file(path)}
    loose |= {stem: path for name, path in loose.items() if is_picture((stem := name.rpartition(".")[0])[-40:])}
    cleaned: dict[str, bytes] = {}
    for where, art in wanted:
        tries = (art, f"{PICTURES}/{art}")
        paths = [*(it for it in tries if it in files), *(loose[it] for it in map(_loosely, tries) if it in loose)]
        if not paths:
            missing = f"there is no picture {quoted(art)} with the pack, so its card gets its usual drawing"
            written.warnings.append(missing + in_brackets(nearest(written.places, where)))
            continue
        try:
            if paths[0] not in cleaned:
                cleaned[paths[0]] = b""  # a bad picture is tried, and told of, once
                cleaned[paths[0]] = clean(files[paths[0]](MAX_PICTURE_BYTES))
            found[art] = cleaned[paths[0]]
        except PackError as problem:
            name = "a picture" if art.startswith("xl/") else quoted(art)
            faults.append(f"{name}: {problem}{in_brackets(nearest(written.places, where))}")
    if faults:
        raise PackError("\n".join(faults))
    return replace(written, found=found)


def _loosely(path: str) -> str:
    """A file's name as any system would find it."""
    return unicodedata.normalize("NFC", path).casefold().replace("\\", "/").removeprefix("./")
