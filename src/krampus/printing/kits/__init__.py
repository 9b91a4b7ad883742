"""The kit of each game that can be printed. The Markdown file beside a kit says how to assemble it."""

from collections.abc import Callable
from typing import Any, Final

from krampus.catalog import make_game, registration
from krampus.core.errors import OptionError, no_such
from krampus.core.game import Json
from krampus.printing.kit import Kit, Scope
from krampus.printing.kits import mall, sleigh
from krampus.printing.wording import Wording
from krampus.text import languages

KITS: Final[dict[str, Callable[[Any, Scope, Wording], Kit]]] = {"mall": mall.make_kit, "sleigh": sleigh.make_kit}


def make_kit(game: str, pack: Json | None, scope: Scope, language: str = "en") -> Kit:
    """Raises `OptionError` if the game has no kit, or does not take the pack, players or difficulty."""
    if game not in KITS:
        raise OptionError(no_such("game to print", game, KITS))
    if language not in languages():
        raise OptionError(no_such("language", language, languages()))
    given = {"pack": pack, "players": scope.players, "difficulty": scope.difficulty}
    options = {name: value for name, value in given.items() if value is not None}
    if refused := [name for name in options if name not in registration(game).options.model_fields]:
        raise OptionError(f"{game} takes no {refused[0]} option")
    return KITS[game](make_game(game, options), scope, Wording(language))
