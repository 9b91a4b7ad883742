"""Solutions on disk, shared by all of a user's processes. A file is its values, and then their checksum."""

import os
import stat
import sys
import tempfile
import threading
import time
import zlib
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Final, NamedTuple

from platformdirs import user_cache_path

from krampus.core.errors import KrampusError
from krampus.sleigh.solver.layout import PLACEMENTS, Solution, layers

SETTING: Final = "KRAMPUS_CACHE"
MOST_BYTES: Final = 512 * 2**20  # 15 of the largest deals of heist, or 67 of classic
MOST_BYTES_LOADED: Final = 72 * 2**20  # in each process: two of heist, or nine of classic
_SOLVED: Final = ".solved"
_UNFINISHED: Final = ".solving"
_ABANDONED_SECONDS: Final = 600
_PIECE: Final = 2**18


class CacheFile(NamedTuple):
    """One version of one file."""

    path: str
    gifts: tuple[int, ...]
    variant: str
    stamp: tuple[int, int, int]

    @property
    def size(self) -> int:
        """Of its values, if it is intact."""
        return len(layers(self.gifts, self.variant)) * 2 * PLACEMENTS * 4


_loaded: dict[CacheFile, Solution] = {}  # the one used longest ago comes first
_loading = threading.Lock()


@cache
def code_digest() -> str:
    """A digest of all the code that a solution depends on, so that none outlives a change to it."""
    sleigh = Path(__file__).parent.parent
    names = ("board.py", "dice.py", "game.py", "rules.py", "state.py")
    files = [*(sleigh / name for name in names), *sorted(sleigh.glob("solver/*.py"))]
    return sha256(b"".join(map(Path.read_bytes, files)) + sys.byteorder.encode()).hexdigest()[:12]


def folders() -> tuple[Path, Path]:
    """The cache, and a spare for when that cannot be written. Each process of this user names the same spare."""
    return _folders(os.environ.get(SETTING, ""))


@lru_cache(8)
def _folders(setting: str) -> tuple[Path, Path]:
    chosen = Path(setting).absolute() if setting else user_cache_path("krampusnacht", appauthor=False)
    user = os.environ.get("USERNAME") if sys.platform == "win32" else os.getuid()
    name = "krampusnacht-" + sha256(os.fsencode(f"{user} {chosen}")).hexdigest()[:16]
    try:
        return chosen, Path(tempfile.gettempdir(), name)
    except OSError:
        return chosen, chosen


def _is_private(folder: Path) -> bool:
    """Whether only this user can write to it. Anyone else could fill a temporary folder with false answers."""
    found = folder.lstat()
    mine = sys.platform == "win32" or (found.st_uid == os.getuid() and not found.st_mode & 0o077)
    return mine and stat.S_ISDIR(found.st_mode)


def find(gifts: tuple[int, ...], movement: str, variant: str) -> CacheFile | None:
    """Find an undamaged solution of any deal that includes these gifts."""
    chosen, spare = folders()
    for folder in (chosen, spare):
        try:
            names = os.listdir(folder) if folder is chosen or _is_private(folder) else []  # noqa: PTH208 (quicker)
        except OSError:
            continue
        for path, dealt in _files_with_gifts(folder, tuple(names), gifts, _prefix(movement, variant)):
            with suppress(OSError):
                found = os.stat(path)  # noqa: PTH116 (quicker)
                stored = CacheFile(path, dealt, variant, (found.st_ino, found.st_size, found.st_mtime_ns))
                if _is_intact(stored):
                    return stored
    return None


def _prefix(movement: str, variant: str) -> str:
    return f"{code_digest()}-{variant}-{movement}-"


@lru_cache(256)
def _files_with_gifts(
    folder: Path, names: tuple[str, ...], gifts: tuple[int, ...], prefix: str
) -> list[tuple[str, tuple[int, ...]]]:
    found = []
    for name in sorted(names):
        spaces = name.removeprefix(prefix).removesuffix(_SOLVED).replace("-", " ").split()
        if name.startswith(prefix) and name.endswith(_SOLVED) and all(map(str.isdecimal, spaces)):
            dealt = tuple(map(int, spaces))
            if Counter(gifts) <= Counter(dealt):
                found.append((str(folder / name), dealt))
    return found


def _checksum(name: str, pieces: Iterable[bytes | memoryview]) -> bytes:
    checksum = zlib.crc32(name.encode())
    for piece in pieces:
        checksum = zlib.crc32(piece, checksum)
    return checksum.to_bytes(4)


@lru_cache(1024)
def _is_intact(stored: CacheFile) -> bool:
    """It reads a piece at a time, as the server asks this and needs no values."""
    path, size = Path(stored.path), stored.size
    with path.open("rb") as file:
        pieces = (file.read(min(_PIECE, size - at)) for at in range(0, size, _PIECE))
        return _checksum(path.name, pieces) == file.read(5)


def _read(stored: CacheFile) -> Solution | None:
    """Read and not mapped: a mapped file that is cut short ends the process, and Windows cannot delete one."""
    path, size = Path(stored.path), stored.size
    with path.open("rb") as file:
        data = memoryview(file.read(size + 5))
    if data[size:] != _checksum(path.name, [data[:size]]):  # damaged since it was checked
        _is_intact.cache_clear()
        return None
    return Solution(stored.gifts, stored.variant, data[:size])


def load(gifts: tuple[int, ...], movement: str, variant: str) -> Solution | None:
    if (stored := find(gifts, movement, variant)) is None:
        return None
    with _loading:
        if (solution := _loaded.pop(stored, None)) is None:
            while _loaded and sum(each.size for each in (*_loaded, stored)) > MOST_BYTES_LOADED:
                del _loaded[next(iter(_loaded))]
            with suppress(OSError):  # another process has just removed it
                solution = _read(stored)
        if solution is not None:
            _loaded[stored] = solution
    with suppress(OSError):  # the file used longest ago is the first to go
        os.utime(stored.path, ns=(time.time_ns(), Path(stored.path).stat().st_mtime_ns))
    return solution


def save(solution: Solution, movement: str) -> None:
    name = f"{_prefix(movement, solution.variant)}{'-'.join(map(str, solution.gifts))}{_SOLVED}"
    chosen, spare = folders()
    try:
        chosen.mkdir(parents=True, exist_ok=True)
        _write(chosen / name, solution)
    except OSError as problem:
        with suppress(OSError):
            spare.mkdir(0o700, exist_ok=True)
            if _is_private(spare):
                _write(spare / name, solution)
                return
        raise KrampusError(
            f"cannot keep the solution in {chosen}: {problem.strerror}; set {SETTING} to a folder that can be written"
        ) from None


def _write(path: Path, solution: Solution) -> None:
    """Write the file atomically. The checksum stands in for a sync to disk."""
    _make_room(path.parent, len(solution.data) + 4)
    handle, draft = tempfile.mkstemp(_UNFINISHED, dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(solution.data)
            file.write(_checksum(path.name, [solution.data]))
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _make_room(folder: Path, needed: int) -> None:
    """Remove the solutions used longest ago. Other files stay, as the user may have named a shared folder."""
    solved = []
    for path in folder.iterdir():
        with suppress(OSError):
            found = path.stat()
            if path.suffix == _SOLVED:
                solved.append((max(found.st_atime_ns, found.st_mtime_ns), found.st_size, path))
            elif path.suffix == _UNFINISHED and found.st_mtime < time.time() - _ABANDONED_SECONDS:
                path.unlink()
    for _, size, path in sorted(solved, reverse=True):
        needed += size
        if needed > MOST_BYTES:
            with suppress(OSError):
                path.unlink()
