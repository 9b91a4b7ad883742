"""A pack as its file has it, in whichever form: an expansion is still short, and pictures go by their files' names."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from krampus.art import is_picture
from krampus.core.errors import PackError
from krampus.core.files import decode, with_newlines
from krampus.core.game import Json
from krampus.core.pictures import Pictures, picture_name
from krampus.mall.cards import Pack
from krampus.mall.pack.faults import plain_copy, validate
from krampus.mall.pack.places import Places, Where
from krampus.mall.pack.spelling import ART_FIELDS, SECTIONS, is_picture_file, lower_headings, respelt
from krampus.mall.pack.syntax import line_numbers, parse_toml

MAX_PACK_BYTES = 200_000
TOO_LONG = f"a pack may be at most {MAX_PACK_BYTES // 1000} KB, without its pictures"

_NOT_PLAIN_TEXT = (b"{\\rtf", b"PK\3\4", b"\xd0\xcf\x11\xe0", b"%PDF")  # .rtf, .docx and its like, .doc or .xls, .pdf


@dataclass(frozen=True)
class WrittenPack:
    tables: Json
    text: str = ""  # if it is TOML
    cells: Places | None = None  # if it is sheets
    source: bytes = b""  # the TOML file
    found: dict[str, bytes] = field(default_factory=dict)  # clean pictures, by what `tables` calls them
    warnings: list[str] = field(default_factory=list)
    asides: list[str] = field(default_factory=list)  # what else the sheets held, such as a column of notes

    @cached_property
    def places(self) -> Places:
        return line_numbers(self.text) if self.cells is None else self.cells

    @property
    def pictures(self) -> Pictures:
        return {picture_name(picture): picture for picture in self.found.values()}

    @cached_property
    def pack(self) -> Pack:
        """Raises one `PackError` with a line for each fault."""
        tables = self.with_picture_names()
        for _, card, name in own_art(tables):
            if not is_picture(card[name]):  # its file is missing, so it gets its usual drawing
                del card[name]
        return validate(tables, self.text, self.cells)

    def with_picture_names(self) -> Json:
        """The tables, with each picture that was found named as a record names it."""
        tables = plain_copy(self.tables)
        names = {written: picture_name(picture) for written, picture in self.found.items()}
        for _, card, name in own_art(tables):
            card[name] = names.get(card[name], card[name])
        return tables


def own_art(tables: Json) -> Iterator[tuple[Where, Json, str]]:
    """Each field that names a user's own picture: where it is, its card or scene, and its name."""
    for section in (*SECTIONS, "story"):
        cards = tables.get(section)
        entries = cards.items() if isinstance(cards, dict) else enumerate(cards if isinstance(cards, list) else ())
        for at, card in entries:
            for name in ART_FIELDS if isinstance(card, dict) else ():
                if isinstance(art := card.get(name), str) and (is_picture(art) or is_picture_file(art)):
                    yield (section, at, name), card, name


def read_toml(source: bytes | str) -> WrittenPack:
    data = source.encode(errors="replace") if isinstance(source, str) else source
    if len(data) > MAX_PACK_BYTES:
        raise PackError(TOO_LONG)
    if data.startswith(_NOT_PLAIN_TEXT):
        raise PackError("this is a word processor's or a spreadsheet's file; save it as plain text, or as .xlsx")
    text = with_newlines(data.decode("utf-8-sig")) if isinstance(source, str) else decode(data, PackError)
    text = lower_headings(unicodedata.normalize("NFC", text))
    try:
        tables = parse_toml(text)
    except PackError:
        if re.match(r'(sep=.\n)?\w[\w :"]*[,;\t][^=\n]*\n', text[:2000]):
            raise PackError("this looks like one CSV file; give the folder of them all, or a zip of it") from None
        raise
    return WrittenPack(respelt(plain_copy(tables)), text, source=data)
