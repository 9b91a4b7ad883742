"""From OpenSpiel's parameters to a game, and back.

OpenSpiel stores a game as `name(key=value,...)` and escapes nothing, so no value that we give back has a comma, a
bracket or an equals sign. Nor does one name a file: the string must mean the same game in any process.
"""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Final

from pydantic import TypeAdapter, ValidationError

from krampus.catalog import GAMES, make_game
from krampus.core.errors import PackError
from krampus.core.game import Json
from krampus.core.record import MAX_RECORD_BYTES
from krampus.core.registration import PackFormat
from krampus.library.game import Game

# Far beyond a game between decent players. More would only slow random play: every clone copies the history.
MAX_TURNS: Final = 500

# OpenSpiel has no None and no lists. An option that defaults to None is a list, unless it is the pack.
_RANDOM: Final = "random"  # for such a list that is None, and so is dealt by chance
_USUAL: Final = "default"  # for one that is None, and that the game then does not mention
_DEALT: Final = "?"  # for a None within it
_INLINE: Final = "inline:"


def defaults(name: str) -> Json:
    dealt = _made(name, "{}").options
    given = {
        key: (_RANDOM if key in dealt else _USUAL) if value is None else value for key, value in GAMES[name].options()
    }
    return given | ({"pack": "standard"} if GAMES[name].packs else {})


def game_of(name: str, parameters: Json) -> Game:
    entry, options, usual = GAMES[name], {}, defaults(name)
    parameters = usual | parameters
    for key, field in entry.options.model_fields.items():
        if key == "pack" and entry.packs:
            options[key] = _read_pack(entry.packs, parameters[key])
        elif field.default is None:
            options[key] = _read_list(field.annotation, parameters[key], usual[key])
        else:
            options[key] = parameters[key]
    return _made(name, json.dumps(options))


@lru_cache(32)
def _made(name: str, options: str) -> Game:
    return Game(make_game(name, json.loads(options)))


def parameters_of(game: Game) -> Json:
    """One spelling for each game, as OpenSpiel compares games by their strings."""
    parameters = game.options
    for key, parts in parameters.items():
        if parts is None or isinstance(parts, list):
            parameters[key] = " ".join(str(part or _DEALT) for part in parts) if parts and any(parts) else _RANDOM
    if packs := GAMES[game.name].packs:
        parameters["pack"] = _spell_pack(packs, game._spec.pack)
    return parameters


def _read_list(kind: Any, text: str, nothing: str) -> object:
    words = [None if word == _DEALT else word for word in text.replace(",", " ").split()]
    try:
        return None if words == [nothing] else TypeAdapter(kind).validate_python(words)
    except ValidationError:
        return text  # for the game's own options to refuse


@cache
def _shipped(packs: PackFormat, name: str) -> Json:
    return packs.load(packs.shipped()[name])


def _read_pack(packs: PackFormat, given: str) -> object:
    if given in packs.shipped():
        return _shipped(packs, given)
    if not given.startswith(_INLINE):
        return packs.load(Path(given))
    try:
        packed = urlsafe_b64decode(given.removeprefix(_INLINE) + "==")
        return json.loads(zlib.decompressobj().decompress(packed, MAX_RECORD_BYTES))
    except (ValueError, RecursionError, zlib.error):
        raise PackError("the pack in this game string is damaged or cut short") from None


@lru_cache(32)
def _spell_pack(packs: PackFormat, text: str) -> str:
    data = json.loads(text)
    for name in packs.shipped():
        if data == _shipped(packs, name):
            return name
    return _INLINE + urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")
