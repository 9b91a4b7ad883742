"""A pack's TOML: parsing it with advice on a syntax error, and finding the line of each field."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from contextlib import suppress

from krampus.core.errors import PackError
from krampus.core.game import Json
from krampus.mall.pack.places import Place, Places, Where
from krampus.mall.pack.spelling import SECTIONS, field_name

_CURLY = "\u2018\u2019\u201c\u201d\u201e"
_LINE_TAG = "--at-line-"
# The parser's words mean little to most people. By how they start, and a pattern in the line: the likely cause.
_CAUSES = (
    ("", r"^\s*(```|~~~)", "this line is a Markdown code fence; remove it, and any other"),
    ("Cannot overwrite", r"^\s*\[\[(\w+)", "an earlier [{}] needs double brackets too"),
    ("", rf"^\s*\[+\s*({'|'.join(SECTIONS)})\b(?!\.)", "each card's heading is written [[{}]]"),
    ("Expected ']", r"^\s*\[+(house[ _-]rules)", "write it as [{}]"),
    ("Expected '='", r'^\s*"?(\w[\w -]{0,60})"?\s*[=:]', "write it as `{} =`"),
    ("Invalid statement", r"^\s*[/;]", "a comment starts with #"),
    ("Invalid value", r"[=\[,]\s*[^\W\d]", 'text goes in "quotes", and true and false in small letters'),
    ("Cannot overwrite", "", "a field is given twice, or a card lacks its [[heading]]"),
    ("Unclosed array", "", "a comma or a ] is missing just before this"),
    ("Illegal character '\\n'", f"[{_CURLY}] *$", 'a closing quote is curly; use a straight "'),
    ("Illegal character '\\n'", "", "a closing quote is missing"),
    ("Expected newline", r"""=.*["']\w.*["']\w""", 'a quote ends the text there; write \\" for one inside "quotes"'),
    ("Expected newline", ",", "several values go in [brackets], and no comma comes after one"),
)


def parse_toml(text: str) -> Json:
    """The file's tables. Raises `PackError` at the first syntax error, with its line and its likely cause."""
    try:
        return tomllib.loads(text + "\n")
    except (ValueError, RecursionError) as problem:
        raise PackError("; ".join([f"this is not valid TOML: {problem}", *_cause(text, str(problem))][:2])) from None


def _cause(text: str, complaint: str) -> Iterator[str]:
    """Possible causes of the parser's complaint, the likeliest first."""
    if not (place := re.search(r"\(at line (\d+), column (\d+)\)$", complaint)):
        return
    line = text.split("\n")[int(place[1]) - 1]
    letter = line[int(place[2]) - 1 :][:1]
    if not letter.isascii() and not letter.isalpha():  # it comes with pasted text, and looks like the real thing
        name = unicodedata.name(letter, "strange character").lower()
        advice = '; use straight "quotes", and a plain editor such as Notepad' * (letter in _CURLY)
        yield f"there is {'an' if name[0] in 'aeiou' else 'a'} {name} there{advice}"
    for start, pattern, cause in _CAUSES:
        if complaint.startswith(start) and (found := re.search(pattern, line[:300], re.IGNORECASE)):
            yield cause.format(*map(field_name, found.groups()))


def line_numbers(text: str) -> Places:
    """The line of each table and field. No TOML library keeps them, so this parses a copy whose keys hold theirs."""
    tagged = []
    for number, line in enumerate(text.split("\n"), 1):
        tagged.append(re.sub(r"""(?<=\w)(?=["']?[ \t]*=)""", f"{_LINE_TAG}{number}", line))
        if re.match(r"\s*\[\[?\s*[A-Za-z]", line):  # a heading must keep its name, so its table gets a nameless key
            tagged.append(f"{_LINE_TAG}{number} = 0")
    lines: Places = {}
    with suppress(ValueError):  # a list that looks like a heading; the faults then go without their lines
        for where, number in _tagged_keys(tomllib.loads("\n".join(tagged)), ()):
            for depth in range(1, len(where) + 1):
                lines.setdefault(where[:depth], Place(row=number))
    return lines


def _tagged_keys(value: object, where: Where) -> Iterator[tuple[Where, int]]:
    for index, part in enumerate(value) if isinstance(value, list) else ():
        yield from _tagged_keys(part, (*where, index))
    for key, part in value.items() if isinstance(value, dict) else ():
        name, _, line = key.partition(_LINE_TAG)
        if line:
            yield (*where, field_name(name)), int(line)
        yield from _tagged_keys(part, (*where, field_name(name)))
