"""The kit of each game that can be printed. The Markdown file beside a kit says how to assemble it."""

from collections.abc import Callable
from typing import Any, Final

from krampus.printing.kit import Kit
from krampus.printing.kits import mall, sleigh

KITS: Final[dict[str, Callable[[Any], Kit]]] = {"mall": mall.make_kit, "sleigh": sleigh.make_kit}
