"""Writing the tuned pack in any form, over another too, without losing anything."""

from dataclasses import replace
from itertools import count
from pathlib import Path

from krampus.core.errors import OptionError
from krampus.core.files import check_writable, write_whole
from krampus.lab.tune.rewrite import rehearse, rewrite
from krampus.mall.cards import Pack
from krampus.mall.pack import parse_pack
from krampus.mall.pack.forms.toml import text_of
from krampus.mall.pack.forms.writing import Output, form_named, output_of, write_new
from krampus.mall.pack.written import WrittenPack, read_toml


class Saver:
    """Made before the search, so that a pack which could not be written is refused at once."""

    def __init__(self, written: WrittenPack, file: Path, out: str) -> None:
        self.out = Path(out)
        self.form = form_named(out) or ("csv" if file.is_dir() and not self.out.suffix else "toml")
        if self.form != "csv" or not self.out.is_dir():
            check_writable(self.out)
        elif any(self.out.iterdir()) and not (self.out / "pack.csv").is_file():
            raise OptionError(f"cannot write {out}: it is a folder, with other files than a pack's")
        if self.form == "csv" and self.out.is_file():
            raise OptionError(f"cannot write {out}: it is a file, and not a folder")
        self._written, self._source = written, written.source or text_of(written.tables).encode()
        # Then its pictures are where its text says they are.
        self._stays = (
            self.form == form_named(str(file)) == "toml" and file.parent.resolve() == self.out.parent.resolve()
        )
        self.original = parse_pack(self._source)
        self.left_behind = self._output(rehearse(self._source)).left_behind
        self.left_behind += ["any formulas or layout of your own"] * (
            not written.text and file.suffix.lower() == ".xlsx"
        )

    def save(self, tuned: Pack) -> Path | None:
        """Returns where the old pack was kept, if one was replaced."""
        files = self._output(rewrite(self._source, tuned)).files
        old = [path for path in files if path.is_file() and (path == self.out or path.parent == self.out)]
        write_new({path: data for path, data in files.items() if path not in old}, self.out)
        if self.form != "csv":
            return save(files[self.out], self.out) if old else None
        if not (changed := {path: data for path in old if (data := path.read_bytes()) != files[path]}):
            return None
        kept = _backup_name(self.out.resolve())
        write_new({kept / path.name: data for path, data in changed.items()}, kept)
        for path in changed:
            write_whole(path, files[path])
        return kept

    def _output(self, source: bytes) -> Output:
        if self._stays:
            return Output({self.out: source}, [])
        return output_of(
            replace(read_toml(source), found=self._written.found, asides=self._written.asides), self.form, self.out
        )


def _backup_name(out: Path) -> Path:
    return next(name for number in count(1) if not (name := out.with_name(f"{out.name}.{number}.bak")).exists())


def save(data: bytes, out: Path) -> Path | None:
    """Write a file, after backing up whatever it holds beside it. Returns the backup's path, if one was made."""
    kept = None
    try:
        if out.is_file():
            if (old := out.read_bytes()) == data:
                return None
            write_whole(kept := _backup_name(out), old)
    except OSError as problem:
        raise OptionError(f"cannot write {out}: {problem.strerror}") from None
    write_whole(out, data)
    return kept
