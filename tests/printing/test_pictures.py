"""Users' own pictures on paper."""

import io
import re

import pytest
from PIL import Image

from krampus.mall.pack import pack_archive
from krampus.printing import inks
from krampus.printing.printout import make_printout
from tests.command import krampus
from tests.printing.pages import MM, document, pages, picture, sample, texts
from tests.scale import scaled

RED, RED_FILE = picture((200, 0, 0))


def test_a_picture_is_wherever_its_drawing_was_and_is_embedded_once():
    own = {"art": RED}
    pack = sample(
        format=2,
        story={"opening": own},
        stores={0: own | {"gift_art": RED}},
        **{section: {0: own} for section in ("items", "krampus", "monsters", "shoppers")},
    )
    only = ["guide", "rulebook", "Bakery", "ladle", "toll", "satyr", "anna", "a"]
    printout = make_printout("mall", pack, pictures={RED: RED_FILE}, only=only, players=2, difficulty="easy")
    counts = [len(list(page.get_objects([3]))) for page in document(printout)]  # 3 is an image

    def pictures_with(words):
        return sum(count for count, text in zip(counts, texts(printout), strict=True) if words in text)

    assert counts[:2] == [1, 2] and pictures_with("Attack Defense Virtue") == 1  # the guide, and the rulebook
    assert pictures_with("Board: row") == 2
    assert pictures_with("Cut on the solid") == 24 + 2 + 1 + 2  # stand-ins, a standee's sides, a list, and gifts
    assert pictures_with("flip on the long edge") == 2 + 2 + 1 and printout.warnings == []  # ladles, bells and Anna
    assert printout.pdf.count(RED_FILE) == len(re.findall(rb"/Subtype ?/Image", printout.pdf)) == 1


@pytest.mark.parametrize(
    ("colour", "size"), [((9, 9, 9), (80, 50)), ((9, 9, 9, 99), (90, 30)), *scaled([], [((9, 9, 9), (9, 90))])]
)
def test_a_picture_of_any_shape_is_not_squashed_and_takes_less_ink_when_asked(colour, size):
    name, file = picture(colour, size)
    pack = sample(items={2: {"art": name}})
    printout = make_printout("mall", pack, pictures={name: file}, only=["stopwatch"], low_ink=True)
    (image,) = pages(printout)[0].images
    assert image["width"] / image["height"] == pytest.approx(size[0] / size[1], rel=0.01) and image["width"] > 20 * MM
    (shown,) = document(printout)[0].get_objects([3])
    assert 140 < shown.get_bitmap().to_numpy()[..., :3].mean() < 170


def test_a_white_cut_out_still_shows_on_white_paper():
    pale, _ = inks.picture(picture((255, 255, 255, 254))[1], low_ink=True)
    assert Image.open(io.BytesIO(pale)).getpixel((0, 0)) == (220, 220, 220, 254)


def test_a_missing_picture_gives_the_usual_drawing_and_one_warning():
    only = ["ladle", "rulebook", "satyr"]
    lost = make_printout(
        "mall", sample(items={0: {"art": RED}, 1: {"art": RED}}, monsters={0: {"art": RED}}), only=only
    )
    assert lost.pdf == make_printout("mall", sample(items={0: {"art": ""}}, monsters={0: {"art": ""}}), only=only).pdf
    assert sorted(lost.warnings) == [
        f"{card}: its picture is missing, so the usual drawing is printed"
        for card in ("items 'ladle'", "monsters 'satyr'")
    ]


def test_the_command_takes_pictures_from_an_archive(tmp_path):
    pack, out = tmp_path / "pack.zip", tmp_path / "cards.pdf"
    pack.write_bytes(pack_archive(sample(items={0: {"art": RED}}), {RED: RED_FILE}))
    code, _, err = krampus("print", "mall", "--pack", pack, "--only", "ladle", "--out", out)
    assert code == 0 and "picture" not in err.replace(str(tmp_path), "") and b"/DCTDecode" in out.read_bytes()
