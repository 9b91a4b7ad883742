"""A game as image files: for a print-on-demand shop, or for Tabletop Simulator."""

from pathlib import Path
from typing import Final, NamedTuple
from urllib.parse import urlsplit

from krampus.core.errors import OptionError, PackError, no_such, quoted
from krampus.core.game import Json
from krampus.core.pictures import Pictures
from krampus.printing.export.folder import check_folder, replace_files
from krampus.printing.export.shop import shop_files
from krampus.printing.export.tabletop import tabletop_files
from krampus.printing.kit import Scope
from krampus.printing.kits import make_kit

TARGETS: Final = ("png", "tts")
MAX_CARDS: Final = 2000  # in one export, which bounds its time and memory


class Export(NamedTuple):
    files: list[str]  # under the folder; the last is the one to open first
    cards: int
    warnings: list[str]


def export(
    game: str,
    target: str,
    folder: Path,
    pack: Json | None = None,
    *,
    pictures: Pictures = {},  # noqa: B006
    players: int | None = None,
    difficulty: str | None = None,
    url: str | None = None,
    language: str = "en",
) -> Export:
    """Write the files, in place of an earlier export's. `url` is where the folder will be hosted."""
    if target not in TARGETS:
        raise OptionError(no_such("kind of export", target, TARGETS))
    if url is not None:
        _check_url(url, target)
    kit = make_kit(game, pack, Scope(players, difficulty, "shop" if target == "png" else "screen"), language)
    cards = sum(component.copies for component in kit.components if component.back)
    if cards > MAX_CARDS:
        raise PackError(f"that is {cards:,} cards, and one export holds {MAX_CARDS:,}; lower the pack's copies")
    check_folder(folder)
    if target == "png":
        files, warnings = shop_files(kit, pictures)
    else:
        # The game's own saves spell a local path this way, with nothing escaped.
        base = f"{url.rstrip('/')}/" if url else f"file:///{folder.resolve().as_posix()}/"
        files, warnings = tabletop_files(kit, pictures, base)
    warnings += replace_files(folder, files, f".krampus-{target}.json")
    return Export(list(files), cards, warnings)


def _check_url(url: str, target: str) -> None:
    if target != "tts":
        raise OptionError("--url goes only with --for tts")
    try:
        parts = urlsplit(url)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.netloc or any(mark in url for mark in "?# "):
        raise OptionError(f"--url takes a folder's web address, such as https://example.org/cards, not {quoted(url)}")
