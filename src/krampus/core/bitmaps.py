"""Decoding and encoding pictures, with Pillow."""

import struct
import warnings
from contextlib import suppress
from io import BytesIO
from typing import Final

from PIL import ExifTags, Image, ImageCms, UnidentifiedImageError
from PIL.Image import Transpose

from krampus.core.errors import PackError

_FORMATS: Final = ("JPEG", "PNG", "WEBP", "GIF", "BMP")  # those that a browser reads too
_DAMAGE: Final = (OSError, ValueError, SyntaxError, EOFError, struct.error)
_TURNS: Final = {  # by EXIF's orientation
    2: Transpose.FLIP_LEFT_RIGHT,
    3: Transpose.ROTATE_180,
    4: Transpose.FLIP_TOP_BOTTOM,
    5: Transpose.TRANSPOSE,
    6: Transpose.ROTATE_270,
    7: Transpose.TRANSVERSE,
    8: Transpose.ROTATE_90,
}


def upright_bitmap(data: bytes, longest_side: int, most_pixels: int) -> Image.Image:
    """A file's first frame in sRGB: RGBA if some of it is transparent, or else RGB."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow's, about size and about damaged metadata
            image = Image.open(BytesIO(data), formats=_FORMATS)
            if image.width * image.height > most_pixels:
                raise Image.DecompressionBombError
            image.draft(None, (longest_side, longest_side))  # a JPEG can be decoded small
            image.load()
            bitmap = _small_srgb(image, longest_side)
            with suppress(*_DAMAGE):
                if (turn := _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))) is not None:
                    return bitmap.transpose(turn)
            return bitmap
    except Image.DecompressionBombError:
        raise PackError(f"a picture may have at most {most_pixels // 10**6} megapixels; save a smaller copy") from None
    except UnidentifiedImageError:
        raise PackError("this is not a JPEG, PNG, WebP, GIF or BMP picture; save it as one of those") from None
    except _DAMAGE:
        raise PackError("this picture is damaged or cut off; save or copy it again") from None


def _small_srgb(image: Image.Image, longest_side: int) -> Image.Image:
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip
        image = image.convert("I").point(lambda level: level / 257 + 0.5).convert("L")
        image.info.clear()
    colours = "CMYK" if image.mode == "CMYK" else "L" if image.mode in ("1", "L", "LA") else "RGB"
    small = image.convert("RGBA" if image.has_transparency_data else colours)
    small.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    bitmap = small.convert("RGB")
    if profile:
        with suppress(ImageCms.PyCMSError):  # a browser too ignores a profile that it cannot use
            srgb = ImageCms.createProfile("sRGB")
            bitmap = (
                ImageCms.profileToProfile(small.convert(colours), BytesIO(profile), srgb, outputMode="RGB") or bitmap
            )
    if small.mode == "RGBA" and (alpha := small.getchannel("A")).getextrema() != (255, 255):
        bitmap.paste(0, mask=alpha.point(lambda level: 0 if level else 255))  # what was rubbed out must not stay
        bitmap.putalpha(alpha)
    bitmap.info.clear()
    return bitmap


def encoded(bitmap: Image.Image) -> bytes:
    bitmap.save(out := BytesIO(), "PNG" if bitmap.mode == "RGBA" else "JPEG", quality=85, optimize=bitmap.mode == "RGB")
    return out.getvalue()
