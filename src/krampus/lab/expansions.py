"""What a pack's file extends. A loaded pack is whole, and no longer says."""

from krampus.core.errors import PackError
from krampus.core.files import decode
from krampus.mall.pack.editions import editions, extendable
from krampus.mall.pack.spelling import lower_headings, normalise
from krampus.mall.pack.syntax import parse_toml


def edition_extended(source: bytes) -> str | None:
    """Such as standard-2, for a file that is known to load."""
    name = normalise(parse_toml(lower_headings(decode(source, PackError)))).get("extends")
    return name and next(edition for edition, path in editions().items() if path == extendable()[name])
