"""Users' own pictures: small, upright bitmaps with no metadata, each named after its content."""

from hashlib import sha256
from io import BytesIO
from typing import Final, TypeAlias

from krampus.core.errors import PackError

Pictures: TypeAlias = dict[str, bytes]  # by name; each is a JPEG or a PNG

LONGEST_SIDE: Final = 800  # pixels


def picture_name(data: bytes) -> str:
    return f"picture-{sha256(data).hexdigest()[:32]}"


def picture_suffix(data: bytes) -> str:
    return ".png" if data.startswith(b"\x89PNG") else ".jpg"


def clean_picture(data: bytes) -> bytes:
    """Re-encode a picture, or raise `PackError`. One that is clean already stays as it is, and so keeps its name."""
    from PIL import Image, ImageOps

    try:
        image = Image.open(BytesIO(data))
        if image.format in ("JPEG", "PNG") and max(image.size) <= LONGEST_SIDE and not image.getexif():
            return data
        upright = ImageOps.exif_transpose(image).convert("RGB")
    except OSError:
        raise PackError("this is not a picture") from None
    upright.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    upright.save(out := BytesIO(), "JPEG", quality=85)
    return out.getvalue()
