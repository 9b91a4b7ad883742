"""Users' own pictures: small, upright sRGB bitmaps with no metadata, each named after its content.

A clean picture is a baseline JPEG, or an RGBA PNG if it has transparency, with only the parts that hold its pixels.
That can be told without Pillow, which the static edition lacks, so a picture keeps its name on every host.
"""

import re
import struct
import zlib
from collections.abc import Callable
from hashlib import sha256
from typing import Final, TypeAlias

from krampus.core.errors import PackError

Pictures: TypeAlias = dict[str, bytes]  # by name; each is a JPEG or a PNG
Cleaner: TypeAlias = Callable[[bytes], bytes]

# web/pictures/bitmaps.js has the same three.
LONGEST_SIDE: Final = 900  # pixels; a card with its bleed is 825 wide at 300 dpi
MAX_PICTURE_BYTES: Final = 25_000_000
MAX_PIXELS: Final = 65_000_000

_PNG: Final = b"\x89PNG\r\n\x1a\n"
_PNG_END: Final = b"\0\0\0\0IEND\xaeB`\x82"
_JPEG: Final = b"\xff\xd8\xff\xe0\0\x10JFIF\0\1\1\0\0\1\0\1\0\0"
_FRAME, _SCAN, _TABLES = 0xC0, 0xDA, (0xC4, 0xDB, 0xDD)  # JPEG's markers
_MOST_PARTS: Final = 1000


def picture_name(data: bytes) -> str:
    return f"picture-{sha256(data).hexdigest()[:32]}"


def names_in(text: str) -> list[str]:
    """The pictures that a pack names, from its JSON or TOML."""
    return sorted(set(re.findall("picture-[0-9a-f]{32}", text)))


def picture_suffix(data: bytes) -> str:
    return ".png" if data.startswith(_PNG) else ".jpg"


def clean_picture(data: bytes) -> bytes:
    """Re-encode a picture, or raise `PackError`. One that is clean already stays as it is, and so keeps its name."""
    from krampus.core.bitmaps import encoded, upright_bitmap  # late, as it needs Pillow

    check_picture(data)
    bitmap = upright_bitmap(data, LONGEST_SIDE, MAX_PIXELS)
    if is_clean(data) and (bitmap.mode == "RGBA") == data.startswith(_PNG):
        return data
    return stripped(encoded(bitmap))


def check_picture(data: bytes) -> None:
    """Refuse what is too large, or of a kind that people often bring and that cannot be used."""
    if len(data) > MAX_PICTURE_BYTES:
        raise PackError(f"a picture may be at most {MAX_PICTURE_BYTES // 10**6} MB; save a smaller copy")
    if re.match(rb"(?s)....ftyp(hei[cxms]|hev[cx]|m[is]f1)", data):
        raise PackError("this is a HEIC photo; export it from the photo app as a JPEG")
    if re.match(rb"(?is)(\xef\xbb\xbf)?\s*(<.*)?<svg", data[:2000]):
        raise PackError("this is an SVG drawing; export it as a PNG")


def is_clean(data: bytes) -> bool:
    try:
        return stripped(data) == data
    except PackError:
        return False


def stripped(data: bytes) -> bytes:
    """An encoder's output, without the metadata that even a canvas adds. Anything else is a `PackError`."""
    try:
        bare, width, height = _bare_png(data) if data.startswith(_PNG) else _bare_jpeg(data)
        if min(width, height) > 0 and max(width, height) <= LONGEST_SIDE and len(bare) < 5 * width * height + 2000:
            return bare
    except (ValueError, struct.error, zlib.error):
        pass
    raise PackError("the picture could not be re-encoded")


def _bare_jpeg(data: bytes) -> tuple[bytes, int, int]:
    bare, at, width, height = _JPEG, 2, 0, 0
    for _ in range(_MOST_PARTS):
        lead, marker, length = struct.unpack_from(">BBH", data, at)
        if lead != 0xFF:
            break
        if marker == _SCAN:  # it runs up to the next marker that is no restart, which must end the picture
            end = re.compile(rb"\xff[^\0\xd0-\xd7]").search(data, at + 2 + length)
            if end and end[0] == b"\xff\xd9":
                return bare + data[at : end.end()], width, height
            break
        if marker == _FRAME:
            height, width, channels = struct.unpack_from(">HHB", data, at + 5)
            if channels not in (1, 3):
                break
        if marker in (_FRAME, *_TABLES):
            bare += data[at : at + 2 + length]
        at += 2 + length
    raise ValueError


def _bare_png(data: bytes) -> tuple[bytes, int, int]:
    header, width, height, form = struct.unpack_from(">8sII5s", data, len(_PNG))
    if (header, form) != (b"\0\0\0\rIHDR", b"\x08\x06\0\0\0") or max(width, height) > LONGEST_SIDE:
        raise ValueError
    at, chunks = 33, []
    for _ in range(_MOST_PARTS):
        length, kind = struct.unpack_from(">I4s", data, at)
        if kind == b"IEND":
            break
        if kind == b"IDAT":
            chunks.append(data[at : at + 12 + length])
        at += 12 + length
    rows = zlib.decompressobj()
    size = (4 * width + 1) * height
    if len(rows.decompress(b"".join(chunk[8:-4] for chunk in chunks), size + 1)) != size or rows.unused_data:
        raise ValueError
    return b"".join([data[:33], *chunks, _PNG_END]), width, height
