"""What the effects of items, monsters and Krampus's cards have in common, and how a folder of them is loaded."""

from abc import ABC
from collections.abc import Mapping
from importlib import import_module
from pkgutil import iter_modules
from typing import ClassVar, NamedTuple, TypeVar

from krampus.text import catalogue


class Field(NamedTuple):
    """A field of a `Part` that an effect takes. The limits are for a number."""

    needed: bool = True
    least: int = 1
    most: int = 10


NEEDED, OPTIONAL = Field(), Field(needed=False)


class Effect(ABC):
    fields: ClassVar[Mapping[str, Field]] = {}
    since = 2  # the pack format that first had it
    expansion = False  # it goes beyond the original game's rules
    prefix: ClassVar[str]  # of its words' keys

    def __init__(self, name: str) -> None:
        self.name = name

    @property
    def key(self) -> str:
        return f"{self.prefix}.{self.name}"

    def message_keys(self) -> list[str]:
        return [self.key]


_Family = TypeVar("_Family", bound=Effect)


def _is_worded(key: str) -> bool:
    """Under this key, or in several forms beneath it."""
    return key in catalogue("en") or any(other.startswith(f"{key}.") for other in catalogue("en"))


def load_effect(package: str, name: str, family: type[_Family]) -> _Family:
    """A half-made effect fails here, so that it never becomes a card that does nothing."""
    module = import_module(f"{package}.{name}")
    kinds = [it for it in vars(module).values() if isinstance(it, type) and it.__module__ == module.__name__]
    if len(kinds) != 1 or not issubclass(kinds[0], family):
        raise TypeError(f"{module.__name__} must define one class, which is a kind of {family.__name__}")
    effect = kinds[0](name)
    if missing := [key for key in effect.message_keys() if not _is_worded(key)]:
        raise TypeError(f"the effect {name!r} needs {', '.join(missing)} in text/en.json")
    return effect


def load_family(family: type[_Family]) -> dict[str, _Family]:
    """Every effect in the folder of a family's `base.py`, by its file's name, which is the name that packs use."""
    package = family.__module__.rpartition(".")[0]
    names = [name for _, name, _ in iter_modules(import_module(package).__path__) if name != "base"]
    return {name: load_effect(package, name, family) for name in names}
