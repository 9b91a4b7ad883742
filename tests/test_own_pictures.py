"""Cleaning users' pictures."""

import struct
import zlib
from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageCms, PngImagePlugin
from PIL.Image import Transpose

from krampus import load
from krampus.catalog import make_game, presenter_of
from krampus.core.errors import PackError
from krampus.core.pictures import LONGEST_SIDE, MAX_PICTURE_BYTES, MAX_PIXELS, clean_picture, is_clean, stripped
from krampus.mall.pack import pack_text
from krampus.page_files import page_files
from tests.pictures import CORNERS, MISSING, SECRET, corners, draft_with, exif, photo, quarters, saved
from tests.scale import scaled


def cleaned(data):
    """The result as an image, once it is known to be bare and to stay as it is."""
    clean = clean_picture(data)
    image = Image.open(BytesIO(clean))
    image.load()
    assert is_clean(clean) and clean_picture(clean) == clean
    assert SECRET.encode() not in clean and all(key.startswith("jfif") for key in image.info)
    return image


def cut_out():
    image = quarters().convert("RGBA")
    image.paste((9, 8, 7, 0), (0, 0, 32, 16))
    return image


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def png(width, height, rows):
    header = chunk(b"IHDR", struct.pack(">II5B", width, height, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


# Where each orientation puts the upright picture's red, green, blue and white, as the EXIF standard draws it.
STORED = {1: "0123", 2: "1032", 3: "3210", 4: "2301", 5: "0213", 6: "1302", 7: "3120", 8: "2031"}


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("orientation", STORED)
def test_every_orientation_comes_out_upright(kind, orientation):
    stored = Image.new("RGB", (2, 2))
    stored.putdata([CORNERS[int(at)] for at in STORED[orientation]])
    stored = stored.resize((32, 64) if orientation > 4 else (64, 32), Image.Resampling.NEAREST)
    data = saved(stored, kind, exif=exif(orientation))
    assert (cleaned(data).size, corners(clean_picture(data))) == ((64, 32), CORNERS)


def with_text():
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Comment", SECRET)
    return saved(cut_out(), "PNG", pnginfo=notes)


HIDING = {
    "gps": lambda: saved(quarters(), exif=exif()),
    "xmp": lambda: saved(quarters(), xmp=SECRET.encode()),
    "comment": lambda: saved(quarters(), comment=SECRET),
    "after a jpeg": lambda: clean_picture(photo()) + SECRET.encode() + b"\xff\xd9",
    "progressive": lambda: saved(quarters(), progressive=True, comment=SECRET),
    "second photo": lambda: saved(quarters(), "MPO", save_all=True, append_images=[quarters()], exif=exif()),
    "png text": with_text,
    "after a png": lambda: saved(cut_out(), "PNG") + SECRET.encode(),
    "after a png's rows": lambda: png(1, 1, zlib.compress(bytes(5)) + SECRET.encode()),
    "gif comment": lambda: saved(quarters(), "GIF", comment=SECRET),
    "damaged exif": lambda: saved(quarters(), exif=b"Exif\0\0MM\0*\xff\xff" + SECRET.encode()),
}


@pytest.mark.parametrize("place", HIDING)
def test_no_metadata_is_left(place):
    data = HIDING[place]()
    assert SECRET.encode() in data and not is_clean(data)
    cleaned(data)


def test_what_a_canvas_encodes_is_clean_for_pillow_too_once_it_is_stripped():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    for data in (saved(quarters(), exif=exif(), icc_profile=profile, restart_marker_rows=1), with_text()):
        assert clean_picture(stripped(data)) == stripped(data) != data


@pytest.mark.parametrize(
    ("mode", "kind"), [("CMYK", "JPEG"), ("P", "GIF"), ("P", "PNG"), ("RGB", "BMP"), ("RGBA", "PNG"), ("RGBA", "WEBP")]
)
def test_an_opaque_picture_of_any_kind_becomes_a_jpeg_with_its_colours(mode, kind):
    data = saved(quarters().convert(mode), kind)
    assert (cleaned(data).format, corners(clean_picture(data))) == ("JPEG", CORNERS)


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP"])
def test_an_animation_gives_its_first_frame(kind):
    data = saved(quarters(), kind, save_all=True, append_images=[quarters().transpose(Transpose.ROTATE_180)])
    assert (getattr(cleaned(data), "n_frames", 1), corners(clean_picture(data))) == (1, CORNERS)


def test_sixteen_bits_of_grey_are_scaled_and_not_clipped():
    assert cleaned(saved(Image.new("I;16", (8, 8), 100 * 257), "PNG")).getpixel((4, 4)) == (100, 100, 100)


@pytest.mark.parametrize(("mode", "kind"), [("RGBA", "WEBP"), ("RGBA", "GIF"), ("LA", "PNG")])
def test_transparency_is_kept_and_what_was_rubbed_out_is_gone(mode, kind):
    image = cleaned(saved(cut_out().convert(mode), kind, exact=True))
    assert (image.format, image.getpixel((8, 8)), image.getpixel((56, 24))[3]) == ("PNG", (0, 0, 0, 0), 255)


def test_a_colour_profile_is_applied_and_a_damaged_one_is_ignored():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    red, green, blue, white = CORNERS
    assert corners(clean_picture(saved(quarters(), icc_profile=swapped))) == [blue, green, red, white]
    assert corners(clean_picture(saved(quarters(), icc_profile=srgb[:100]))) == CORNERS


def test_a_large_picture_shrinks_and_a_small_one_does_not_grow():
    assert cleaned(photo(2400, 1200)).size == (LONGEST_SIDE, LONGEST_SIDE // 2)
    assert cleaned(saved(quarters(5000, 2), "PNG")).size == (LONGEST_SIDE, 1)
    assert cleaned(photo(2, 2)).size == (2, 2)


REFUSED = {
    "export it as a PNG": b'\xef\xbb\xbf<?xml version="1.0"?>\n<!-- Rex -->\n<svg onload="alert(1)"/>',
    "HEIC photo; export it": b"\0\0\0\x18ftypheic\0\0\0\0mif1heic",
    "not a JPEG, PNG": b"",
    "not a JPEG": saved(quarters(), "TIFF"),
    "damaged or cut off": photo()[:-40],
    "at most 25 MB": bytes(MAX_PICTURE_BYTES + 1),
    # These have no pixels to decode.
    "at most 65 megapixels": png(8100, 8100, b""),
    "65 megapixels; save": png(10_000, 10_000, b""),
    "megapixels; save a smaller": png(60_000, 60_000, b""),
}


@pytest.mark.parametrize("words", REFUSED)
def test_a_refusal_says_what_to_do(words):
    with pytest.raises(PackError, match=words):
        clean_picture(REFUSED[words])


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "WEBP", "BMP"])
def test_a_damaged_file_is_cleaned_or_refused(kind):
    whole, rng = saved(cut_out() if kind == "PNG" else quarters(), kind, exif=exif(6)), Random(kind)
    for _ in range(scaled(30, 2000)):
        data = bytearray(whole)
        data[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
        try:
            clean = clean_picture(bytes(data))
        except PackError:
            continue
        assert clean_picture(clean) == clean


def test_the_page_has_the_same_limits():
    source = page_files()["pictures/bitmaps.js"].decode()
    for name, limit in {"LONGEST_SIDE": LONGEST_SIDE, "MAX_BYTES": MAX_PICTURE_BYTES, "MAX_PIXELS": MAX_PIXELS}.items():
        assert f"const {name} = {limit:_};" in source


def test_a_face_names_its_picture_and_its_usual_drawing_and_a_notebook_shows_the_drawing(tmp_path):
    draft = draft_with(MISSING, MISSING)
    faces = presenter_of(make_game("mall", {"pack": draft})).components()
    assert faces["pieces"]["granny"]["art"] == f"{MISSING}:granny"
    assert faces["monsters"][draft["monsters"][0]["id"]]["art"] == f"{MISSING}:monster"
    (tmp_path / "rex.toml").write_text(pack_text(draft), encoding="utf-8")
    drawn = load("mall", pack=tmp_path / "rex.toml").initial_state()._repr_svg_()
    assert "-granny" in drawn and "picture-" not in drawn
