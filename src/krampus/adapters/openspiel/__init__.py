"""Importing this registers `krampus_mall` and `krampus_sleigh` with OpenSpiel. docs/adapters.md is the manual."""

from krampus.core.extras import require

require("rl", "the OpenSpiel adapter", "pyspiel")

from krampus.adapters.openspiel.game import from_krampus, register  # noqa: E402
from krampus.adapters.openspiel.state import to_krampus  # noqa: E402

__all__ = ["from_krampus", "to_krampus"]

register()
