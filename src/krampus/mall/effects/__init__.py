"""What items can do: one effect a file, named as packs name it. `base.py` says what such a file must hold."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Final

from krampus.mall.box import Box, Rules
from krampus.mall.cards import Item, Pack
from krampus.mall.effects.base import Aimed, Effect, Unaimed
from krampus.text import catalogue


def _is_worded(key: str) -> bool:
    """Under this key, or in several forms beneath it."""
    return key in catalogue("en") or any(other.startswith(f"{key}.") for other in catalogue("en"))


def _load(name: str) -> Effect:
    """A half-made effect fails here, so that it never becomes a card that does nothing."""
    module = import_module(f"{__name__}.{name}")
    kinds = [it for it in vars(module).values() if isinstance(it, type) and it.__module__ == module.__name__]
    if len(kinds) != 1 or not issubclass(kinds[0], Effect):
        raise TypeError(f"effects/{name}.py must define one class, which is an Effect")
    effect: Effect = kinds[0](name)
    if missing := [key for key in effect.message_keys() if not _is_worded(key)]:
        raise TypeError(f"the effect {name!r} needs {', '.join(missing)} in text/en.json")
    return effect


EFFECTS: Final = {name: _load(name) for _, name, _ in iter_modules(__path__) if name != "base"}
PLAYED: Final = {name: effect for name, effect in EFFECTS.items() if isinstance(effect, Aimed | Unaimed)}


def effect_of(item: Item) -> Effect:
    return EFFECTS[item.effect]


def played_effect(item: Item) -> Aimed | Unaimed | None:
    """None for an item that works by itself."""
    effect = PLAYED.get(item.effect)
    return effect if effect and not any(effect.powers(item)) else None


def make_box(pack: Pack, players: int, difficulty: str, first: int = 0, rules: Rules | None = None) -> Box:
    return Box(
        pack,
        players,
        difficulty,
        first,
        rules or Rules(),
        {item.id: effect_of(item).powers(item) for item in pack.items},
    )
