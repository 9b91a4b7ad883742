"""From OpenSpiel's parameters to a game, and back.

OpenSpiel stores a game as `name(key=value,...)` and escapes nothing, so no value that we give back has a comma, a
bracket or an equals sign. Nor does one name a file: the string must mean the same game in any process.
"""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import cache, lru_cache
from pathlib import Path
from typing import Final

from krampus.catalog import make_game
from krampus.core.errors import PackError
from krampus.core.game import Json
from krampus.core.record import MAX_RECORD_BYTES
from krampus.library.game import Game
from krampus.mall.pack import load_pack, pack_to_data, shipped_packs

# Far beyond a game between decent players. More would only slow random play: every clone copies the history.
MAX_TURNS: Final = 500
RANDOM: Final = "random"
DEFAULTS: Final[dict[str, Json]] = {
    "mall": {"players": 4, "difficulty": "normal", "pack": "standard", "lists": RANDOM, "first": 0},
    "sleigh": {"variant": "classic", "movement": "exact", "gifts": RANDOM},
}

_DEALT = "?"  # in `lists`
_INLINE = "inline:"


def game_of(name: str, parameters: Json) -> Game:
    options = {key: parameters[key] for key in DEFAULTS[name]}
    if name == "mall":
        lists = options["lists"].replace(",", " ").split()
        options["lists"] = None if lists == [RANDOM] else [None if card == _DEALT else card for card in lists]
        options["pack"] = _read_pack(options["pack"])
    elif options["gifts"] == RANDOM:
        options["gifts"] = None
    return _made(name, json.dumps(options))


@lru_cache(32)
def _made(name: str, options: str) -> Game:
    return Game(make_game(name, json.loads(options)))


def parameters_of(game: Game) -> Json:
    """One spelling for each game, as OpenSpiel compares games by their strings."""
    parameters = game.options
    for key in parameters.keys() & {"lists", "gifts"}:
        parts = parameters[key] or ()
        parameters[key] = " ".join(str(part or _DEALT) for part in parts) if any(parts) else RANDOM
    if (pack := game._spec.pack) is not None:
        parameters["pack"] = _spell_pack(pack)
    return parameters


@cache
def _shipped(name: str) -> Json:
    return pack_to_data(load_pack(shipped_packs()[name]))


def _read_pack(given: str) -> object:
    if given in shipped_packs():
        return _shipped(given)
    if not given.startswith(_INLINE):
        return pack_to_data(load_pack(Path(given)))
    try:
        packed = urlsafe_b64decode(given.removeprefix(_INLINE) + "==")
        return json.loads(zlib.decompressobj().decompress(packed, MAX_RECORD_BYTES))
    except (ValueError, RecursionError, zlib.error):
        raise PackError("the pack in this game string is damaged or cut short") from None


@lru_cache(32)
def _spell_pack(text: str) -> str:
    data = json.loads(text)
    for name in shipped_packs():
        if data == _shipped(name):
            return name
    return _INLINE + urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")
