"""Writing the tuned pack, over another too, without losing anything."""

from itertools import count
from pathlib import Path

from krampus.core.errors import OptionError
from krampus.core.files import write_whole


def save(data: bytes, out: Path) -> Path | None:
    """Write a file, after backing up whatever it holds beside it. Returns the backup's path, if one was made."""
    kept = None
    try:
        if out.is_file():
            if (old := out.read_bytes()) == data:
                return None
            names = (out.with_name(f"{out.name}.{number}.bak") for number in count(1))
            kept = next(name for name in names if not name.exists())
            write_whole(kept, old)
    except OSError as problem:
        raise OptionError(f"cannot write {out}: {problem.strerror}") from None
    write_whole(out, data)
    return kept
