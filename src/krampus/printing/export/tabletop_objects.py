"""The objects of Tabletop Simulator's save format: https://kb.tabletopsimulator.com/custom-content/save-file-format/"""

from collections.abc import Sequence
from typing import Final, NamedTuple

from krampus.core.game import Json

UNIT: Final = 88 / 3.1  # millimetres: an unscaled card is about 3.1 units long
_NO_MARKUP: Final = str.maketrans("[]", "()")  # a name is read as BBCode


class Card(NamedTuple):
    title: str
    sheet: int  # from 1, and unique in the saved object
    slot: int  # on the sheet, from 0, row by row
    images: Json  # from `sheet_images`


def _object(kind: str, title: str, scale: float = 1, flat: bool = False, **fields: object) -> Json:
    """It faces the first seat, which takes half a turn."""
    transform = {"posX": 0, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 0}
    transform_scale = {"scaleX": scale, "scaleY": 1 if flat else scale, "scaleZ": scale}
    return {
        "Name": kind,
        "Transform": transform | transform_scale,
        "Nickname": " ".join(title.split()).translate(_NO_MARKUP),
        "Description": "",
        "ColorDiffuse": {"r": 1, "g": 1, "b": 1},
        "Locked": False,
        "Grid": False,
        "Tooltip": True,
        **fields,
    }


def put(thing: Json, x: float, z: float, height: float, face_down: bool = False) -> Json:
    """A copy at this place. Seen from the first seat, x runs to the right and z away."""
    place = {"posX": round(x, 3), "posY": round(1 + height, 3), "posZ": round(z, 3), "rotZ": 180 * face_down}
    return thing | {"Transform": thing["Transform"] | place}


def sheet_images(faces: str, backs: str, grid: tuple[int, int], unique_backs: bool) -> Json:
    return {
        "FaceURL": faces,
        "BackURL": backs,
        "NumWidth": grid[0],
        "NumHeight": grid[1],
        "BackIsHidden": True,
        "UniqueBack": unique_backs,
        "Type": 0,
    }


def pile(title: str, cards: Sequence[Card]) -> Json:
    """A deck, or a lone card, as the game has no deck of one."""
    loose = [
        _object(
            "Card",
            card.title,
            CardID=100 * card.sheet + card.slot,
            CustomDeck={str(card.sheet): card.images},
            SidewaysCard=False,
            HideWhenFaceDown=True,
            Hands=True,
        )
        for card in cards
    ]
    if len(loose) == 1:
        return loose[0]
    return _object(
        "Deck",
        title,
        DeckIDs=[card["CardID"] for card in loose],
        CustomDeck={str(card.sheet): card.images for card in cards},
        SidewaysCard=False,
        HideWhenFaceDown=True,
        Hands=False,
        ContainedObjects=loose,
    )


def _image(url: str, back: str = "", **shape: Json) -> Json:
    return {"ImageURL": url, "ImageSecondaryURL": back, "ImageScalar": 1, "WidthScale": 0, **shape}


def tile(title: str, url: str, depth: float) -> Json:
    """A board or a token, `depth` millimetres from back to front. Unscaled, it is two units deep."""
    image = _image(url, url, CustomTile={"Type": 0, "Thickness": 0.1, "Stackable": False, "Stretch": True})
    return _object("Custom_Tile", title, round(depth / UNIT / 2, 3), flat=True, CustomImage=image)


def figure(title: str, url: str) -> Json:
    return _object("Figurine_Custom", title, 0.7, CustomImage=_image(url, url))


def plain_die(sides: int) -> Json:
    return _object(f"Die_{sides}", "")


def picture_die(url: str) -> Json:
    return _object("Custom_Dice", "", CustomImage=_image(url, CustomDice={"Type": 1}))  # 1 has six sides


def booklet(title: str, url: str) -> Json:
    pdf = {"PDFUrl": url, "PDFPassword": "", "PDFPage": 0, "PDFPageOffset": 0}
    return _object("Custom_PDF", title, flat=True, CustomPDF=pdf)


def saved_object(title: str, things: Sequence[Json]) -> Json:
    """A save with no table. Every object gets its own GUID, of six hexadecimal digits."""
    numbers = iter(range(0xA00000, 0xFFFFFF))

    def numbered(thing: Json) -> Json:
        inside = {key: list(map(numbered, thing[key])) for key in thing.keys() & {"ContainedObjects"}}
        return {"GUID": f"{next(numbers):x}", **thing, **inside}

    blank = dict.fromkeys(("GameMode", "Date", "Table", "Sky", "Note", "Rules", "LuaScript", "LuaScriptState"), "")
    return {"SaveName": title, **blank, "ObjectStates": list(map(numbered, things))}
