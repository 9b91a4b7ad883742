"""Pictures as cameras and programs save them, and a pack that has some."""

from io import BytesIO
from zipfile import ZipFile

from PIL import Image

from krampus.mall.pack import pack_to_data, standard_pack

RED, GREEN, BLUE, WHITE = CORNERS = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)]
SECRET = "Rex lives at 12 Elm Street"
MISSING = "picture-" + "0" * 32


def quarters(width=64, height=32):
    """Red and green, above blue and white."""
    image = Image.new("RGB", (2, 2))
    image.putdata(CORNERS)
    return image.resize((width, height), Image.Resampling.NEAREST)


def saved(image, kind="JPEG", **options):
    image.save(out := BytesIO(), kind, **options)
    return out.getvalue()


def exif(orientation=1):
    tags = Image.Exif()
    tags.update({0x0112: orientation, 0x010E: SECRET, 0x8825: {1: "N", 2: (47.0, 48.0, 0.0)}})
    return tags


def photo(width=64, height=32):
    """From a phone that was held upright."""
    return saved(quarters(width, height).transpose(Image.Transpose.ROTATE_90), exif=exif(6))


def corners(data):
    """The colour in the middle of each quarter, to the nearest of none and full."""
    image = Image.open(BytesIO(data)).convert("RGB")
    points = [(image.width * x // 4, image.height * y // 4) for y in (1, 3) for x in (1, 3)]
    return [tuple(255 * (level > 127) for level in image.getpixel(point)) for point in points]


def draft_with(shopper, monster=""):
    draft = pack_to_data(standard_pack()) | {"name": "Rex & Co"}
    draft["shoppers"][0]["art"] = shopper
    draft["monsters"][0]["art"] = monster or draft["monsters"][0]["art"]
    return draft


def zip_with(picture, name="rex.jpg"):
    """As somebody makes one by hand."""
    text = f'format = 2\nextends = "standard-2"\nname = "Rex"\n[[shoppers]]\nid = "granny"\nart = "{name}"\n'
    with ZipFile(out := BytesIO(), "w") as archive:
        archive.writestr("pack.toml", text)
        archive.writestr(name, picture)
    return out.getvalue()
