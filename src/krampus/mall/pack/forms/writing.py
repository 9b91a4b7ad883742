"""Turning a pack into the files of any form, and putting those on disk: all of them, or none."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from krampus.core.errors import OptionError, PackError
from krampus.core.files import write_whole
from krampus.core.pictures import Pictures, picture_suffix
from krampus.mall.pack.forms import toml
from krampus.mall.pack.forms.files import PICTURES, in_memory, zipped
from krampus.mall.pack.forms.reading import read_bytes, read_files
from krampus.mall.pack.written import WrittenPack, read_toml

Form: TypeAlias = Literal["toml", "xlsx", "zip", "csv"]


class Output(NamedTuple):
    files: dict[Path, bytes]  # in the order to write them: the one that makes it a pack is last
    left_behind: list[str]


def form_named(name: str) -> Form | None:
    """The form that a path asks for, by its ending or by being a folder."""
    if name.endswith(("/", os.sep)) or Path(name).is_dir():
        return "csv"
    forms: dict[str, Form] = {".toml": "toml", ".xlsx": "xlsx", ".zip": "zip"}
    return forms.get(Path(name).suffix.lower())


def picture_files(pictures: Pictures) -> dict[str, bytes]:
    return {f"{PICTURES}/{name}{picture_suffix(picture)}": picture for name, picture in pictures.items()}


def archive_of(text: bytes, pictures: Pictures) -> bytes:
    return zipped({"pack.toml": text} | picture_files(pictures))


def output_of(written: WrittenPack, form: Form, out: Path) -> Output:
    """Nothing is written yet. The files are read back, and must give the same pack and pictures."""
    tables, pictures = written.with_picture_names(), written.pictures
    text = b""
    if written.text and form in ("toml", "zip"):
        with suppress(PackError):  # a picture may be named in a way that renaming in the text misses
            text = own if read_toml(own := toml.with_picture_names(written)).tables == tables else b""
    left_behind = written.asides + ["the comments"] * (not text and toml.has_comments(written.text))
    if form == "xlsx":
        from krampus.mall.pack.forms.to_workbook import write_workbook

        files = {out.name: write_workbook(tables, pictures, written.pack)}
    elif form == "csv":
        from krampus.mall.pack.forms.csv_folder import write_csv

        files = picture_files(pictures) | dict(reversed(write_csv(tables).items()))
    else:
        text = text or toml.text_of(tables).encode()
        files = {out.name: archive_of(text, pictures)} if form == "zip" else picture_files(pictures) | {out.name: text}
    try:
        listed = in_memory(files)
        again = read_files(listed, bytes) if form == "csv" else read_bytes(files[out.name], bytes, lambda: listed)
    except PackError as problem:
        raise PackError(f"in that form it would not open, so nothing was written: {problem}") from None
    if (again.pack, again.pictures) != (written.pack, pictures):
        raise PackError("in that form it would not be the same pack, so nothing was written")
    folder = out if form == "csv" else out.parent
    return Output({folder / name: data for name, data in files.items()}, left_behind)


def write_new(files: dict[Path, bytes], out: Path) -> None:
    """Write files, of which only the very same picture may be there already. A failure takes them all back."""
    made: list[Path] = []
    try:
        for path, data in files.items():
            for folder in (path.parent.parent, path.parent):
                if folder in (out, out / PICTURES, out.parent / PICTURES) and not folder.exists():
                    folder.mkdir()
                    made.append(folder)
            if not path.is_file():
                write_whole(path, data)
                made += [path] * path.is_file()
            elif path.read_bytes() != data:
                raise OptionError(f"{path} is already there; choose another name, or remove it first")
    except BaseException as problem:
        for path in reversed(made):
            with suppress(OSError):
                path.rmdir() if path.is_dir() else path.unlink()
        if isinstance(problem, OSError):
            raise OptionError(f"cannot write {out}: {problem.strerror}") from None
        raise
