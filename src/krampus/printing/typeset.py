"""Run Typst on one JSON value. Only its built-in fonts are used, so every machine makes the same PDF."""

import json
import shutil
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, NamedTuple

from krampus.core.extras import require_typst
from krampus.core.game import Json
from krampus.core.pictures import Pictures
from krampus.printing import inks
from krampus.printing.kit import Kit
from krampus.text import phrase

_TEMPLATES = Path(__file__).parent / "templates"
_MAX_LISTED = 5
_RULEBOOK = "the rulebook"


class Typeset(NamedTuple):
    files: list[bytes]  # one PDF, or a PNG of each page, on which a point is a pixel
    pages: int
    warnings: list[str]  # for each card that could not be printed as it is written


def typeset(kit: Kit, job: Json, output: Literal["pdf", "png"], pictures: Pictures, low_ink: bool = False) -> Typeset:
    """`job` is what printout.typ takes for a PDF, or images.typ for PNGs, besides what look.typ does."""
    require_typst()
    import typst

    wanted: dict[tuple[str, str], None] = {}
    job = _with_pictures(job, pictures, wanted, _RULEBOOK)
    own = {name: inks.picture(pictures[name], low_ink) for name in {name for _, name in wanted} & pictures.keys()}
    drawings, letters = inks.drawings(low_ink), _letters(job)
    job |= {
        "title": kit.words.say(phrase(f"title.{kit.game.name}")),
        "language": kit.words.language,
        "words": kit.words.messages(),
        "parts": kit.part_titles(),
        "low_ink": low_ink,
        "drawings": drawings | {name: drawings[other] for name, other in kit.redrawn.items()},
        "pictures": {name: shape for name, (_, shape) in own.items()},
        "letters": sorted({letter for used in letters.values() for letter in used}),
    }
    # Typst reads bitmaps only from files under the templates' own folder.
    with TemporaryDirectory(prefix="krampus-") as folder:
        for template in _TEMPLATES.iterdir():
            shutil.copyfile(template, Path(folder, template.name))
        for name, (data, _) in own.items():
            Path(folder, name).write_bytes(data)
        compiler = typst.Compiler(
            str(Path(folder, "printout.typ" if output == "pdf" else "images.typ")),
            font_paths=typst.Fonts(include_system_fonts=False),
            sys_inputs={"job": json.dumps(job)},
        )
        made = compiler.compile(format=output, ppi=72, pdf_tags=output != "pdf")
        report = json.loads(compiler.query("<report>", field="value", one=True))
    assert made is not None
    return Typeset(
        made if isinstance(made, list) else [made],
        report["pages"],
        [
            *(
                f"{owner}: its picture is missing, so the usual drawing is printed"
                for owner in _lacking(wanted, pictures)
            ),
            *(
                f"{owner}: some of its text does not fit, even in small type, and is cut short"
                for owner in report["cut"]
            ),
            *_font_warnings(letters, set(report["missing"])),
        ],
    )


def _with_pictures(value: Any, pictures: Pictures, wanted: dict[tuple[str, str], None], owner: str) -> Any:
    """A copy in which each "picture:drawing" is one or the other. Each is noted in `wanted`, after its owner."""
    if isinstance(value, list | tuple):
        return [_with_pictures(part, pictures, wanted, owner) for part in value]
    if not isinstance(value, dict):
        return value
    owner = value.get("owner", owner)
    copy = {key: _with_pictures(part, pictures, wanted, owner) for key, part in value.items()}
    for key in ("art", "gift_art"):
        name, _, usual = copy.get(key, "").rpartition(":")
        if name:
            wanted[owner, name] = None
            copy[key] = name if name in pictures else usual
    return copy


def _lacking(wanted: dict[tuple[str, str], None], pictures: Pictures) -> dict[str, None]:
    """Whose pictures are missing. The rulebook is blamed only for one that no card has."""
    on_cards = {name for owner, name in wanted if owner != _RULEBOOK}
    return {
        owner: None for owner, name in wanted if name not in pictures and (owner != _RULEBOOK or name not in on_cards)
    }


def _letters(job: Json) -> dict[str, dict[str, None]]:
    """Those that a font may lack, by their owner. The rulebook comes last, to be blamed only for what no card has."""
    letters: dict[str, dict[str, None]] = defaultdict(dict)
    for owner, text in _texts([job["faces"], job.get("guide"), job.get("rulebook")], _RULEBOOK):
        letters[owner] |= dict.fromkeys(letter for letter in text if not letter.isascii())
    return letters


def _font_warnings(letters: dict[str, dict[str, None]], missing: set[str]) -> Iterator[str]:
    named: set[str] = set()
    for owner, used in letters.items():
        lacking = [letter for letter in used if letter in missing]
        if lacking and not (owner == _RULEBOOK and named.issuperset(lacking)):
            yield f"{owner}: the font has no {_describe(lacking)}, so a box is printed instead"
            named.update(lacking)


def _texts(value: object, owner: str) -> Iterator[tuple[str, str]]:
    """Each string in nested data, with the name of the card that it is on."""
    if isinstance(value, dict):
        for key, part in value.items():
            if key != "owner":
                yield from _texts(part, value.get("owner", owner))
    elif isinstance(value, list | tuple):
        for part in value:
            yield from _texts(part, owner)
    elif isinstance(value, str):
        yield owner, value


def _describe(letters: list[str]) -> str:
    """List characters for a warning, with their code points, as the terminal may lack them too."""
    names = [
        f"{letter!r} (U+{ord(letter):04X} {unicodedata.name(letter, 'unnamed').lower()})"
        for letter in letters[:_MAX_LISTED]
    ]
    more = len(letters) - len(names)
    return ", ".join(names) + (f" or {more} more of its characters" if more else "")
