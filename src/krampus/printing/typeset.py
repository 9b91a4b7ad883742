"""Run Typst on one JSON value. Only its built-in fonts are used, so every machine makes the same PDF."""

import json
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from krampus.core.game import Json

_TEMPLATES = Path(__file__).parent / "templates"
_MAX_LISTED = 5


def typeset(job: Json) -> tuple[bytes, int, list[str]]:
    """The PDF, its number of pages, and a warning for each card that could not be printed as it is written."""
    import typst

    letters: dict[str, dict[str, None]] = defaultdict(dict)
    # The rulebook comes last, so that it is blamed only for characters that no card has.
    for owner, text in _texts([job["faces"], job["guide"], job["rulebook"]], "the rulebook"):
        letters[owner] |= dict.fromkeys(letter for letter in text if not letter.isascii())
    job = job | {"letters": sorted({letter for used in letters.values() for letter in used})}
    compiler = typst.Compiler(
        str(_TEMPLATES / "printout.typ"),
        font_paths=typst.Fonts(include_system_fonts=False),
        sys_inputs={"job": json.dumps(job)},
    )
    pdf = compiler.compile(format="pdf", pdf_tags=False)
    assert isinstance(pdf, bytes)
    report = json.loads(compiler.query("<report>", field="value", one=True))

    warnings = [
        f"{owner}: some of its text does not fit, even in small type, and is cut short" for owner in report["cut"]
    ]
    missing, named = set(report["missing"]), set[str]()
    for owner, used in letters.items():
        lacking = [letter for letter in used if letter in missing]
        if lacking and not (owner == "the rulebook" and named.issuperset(lacking)):
            warnings.append(f"{owner}: the font has no {_describe(lacking)}, so a box is printed instead")
            named.update(lacking)
    return pdf, report["pages"], warnings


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
