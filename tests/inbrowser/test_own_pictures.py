"""Own pictures in the static edition's host, where a canvas re-encodes them."""

import asyncio
import base64
import json
from io import BytesIO

import pytest
from PIL import Image, ImageOps

from krampus.core.pictures import clean_picture
from krampus.mall.pack import open_pack
from tests.inbrowser.tabs import Database, Refused, Tab
from tests.pictures import CORNERS, SECRET, corners, draft_with, photo, saved, zip_with


class Pictures:
    """As `web/inbrowser/pictures.js` behaves. Like a real canvas, it adds metadata of its own."""

    def __init__(self):
        self.stored, self.redrawn, self.trouble = {}, 0, None

    async def redraw(self, text):
        self.redrawn += 1
        try:
            upright = ImageOps.exif_transpose(Image.open(BytesIO(base64.b64decode(text))))
        except OSError:
            return json.dumps({"why": "It cannot be read."})
        return json.dumps({"picture": base64.b64encode(saved(upright, comment=SECRET)).decode()})

    async def keep(self, text):
        self.stored |= {} if self.trouble else json.loads(text)
        return self.trouble or "done"

    async def read(self, names):
        return json.dumps({name: self.stored[name] for name in json.loads(names) if name in self.stored})


def ask(pictures, name, **fields):
    async def run():
        return await Tab(Database(), pictures=pictures).ask(name, **fields)

    return asyncio.run(run())


def test_a_picture_is_redrawn_once_and_then_keeps_its_name_here_and_on_a_server():
    name = ask(pictures := Pictures(), "AddPicture", file=photo())["name"]
    kept = base64.b64decode(pictures.stored[name])
    assert (corners(kept), SECRET.encode() in kept, clean_picture(kept)) == (CORNERS, False, kept)
    file = base64.b64decode(ask(pictures, "ArchivePack", draft=draft_with(name))["zip"])
    assert open_pack(file).pictures == {name: kept}
    assert ask(friends := Pictures(), "CheckPack", file=file)["data"] == draft_with(name)
    assert (friends.stored, friends.redrawn) == (pictures.stored, 0)


def test_a_zip_of_raw_photos_is_named_after_what_the_canvas_gives():
    checked = ask(pictures := Pictures(), "CheckPack", file=zip_with(photo()))
    assert [checked["data"]["shoppers"][0]["art"]] == list(pictures.stored)
    assert ask(pictures, "AddPicture", file=photo())["name"] in checked["text"]


@pytest.mark.parametrize(
    ("picture", "trouble", "words"),
    [
        (b"no picture", None, r"rex\.jpg.*It cannot be read"),
        (b"<svg/>", None, r"rex\.jpg.*export it as a PNG"),
        (photo(), "full", "storage is full"),
        (photo(), "blocked", "does not let this site store"),
    ],
    ids=["unreadable", "svg", "full", "blocked"],
)
def test_a_refusal_names_its_cause_and_stores_nothing(picture, trouble, words):
    pictures = Pictures()
    pictures.trouble = trouble
    with pytest.raises(Refused, match=words):
        ask(pictures, "CheckPack", file=zip_with(picture))
    assert pictures.stored == {}
