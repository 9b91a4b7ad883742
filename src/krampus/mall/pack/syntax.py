"""A pack's TOML: every slip in its syntax, and the line that each value stands on."""

import json
import re
import tomllib
import unicodedata
from collections import Counter
from typing import Final, TypeAlias

from krampus.core.game import Json
from krampus.mall.pack.spelling import SECTIONS, TABLES, field_name

Where: TypeAlias = tuple[str | int, ...]

UNREADABLE: Final = "\0"  # stands in for a value whose syntax is wrong; no field takes it

_MOST_SLIPS = 10
_CURLY = "\u2018\u2019\u201c\u201d\u201e"
_KEY = re.compile(r'\s*"?(\w[\w\s-]{0,60})"?\s*[=:]')  # as people type one, which is more than TOML takes
_HEADING = re.compile(r"\s*(\[+)([\w\s-]{1,60})")
_TOKEN = re.compile(
    r""""{3}(?:\\.|[^\\])*?"{3,5} | '{3}.*?'{3,5} | "(?:\\.|[^"\\])*" | '[^']*' | \#[^\n]* | [\w+:-]+ | [^ \t]""",
    re.VERBOSE | re.DOTALL,
)


def read_tables(text: str) -> tuple[Json | None, list[str], str]:
    """The tables as far as they can be made out, the slips, and the text with those slips patched over."""
    lines = text.split("\n")
    slips: dict[int, str] = {}
    tries: Counter[int] = Counter()  # at patching each line
    while len(slips) < _MOST_SLIPS:
        text = "\n".join(lines)
        try:
            return tomllib.loads(text + "\n"), list(slips.values()), text
        except (ValueError, RecursionError) as problem:
            complaint = str(problem)
        place = re.search(r" \(at line (\d+), column (\d+)\)", complaint)
        if not place:
            return None, [*slips.values(), f"this is not valid TOML: {complaint}"], text
        at, column = int(place[1]) - 1, int(place[2]) - 1
        advice, line = _advice(lines[at], column, complaint), lines[at]
        slips.setdefault(at, f"this is not valid TOML: {complaint}{advice and '; '}{advice}")
        # Read on only past a line that stands by itself. After any other, every line would seem wrong.
        key = _KEY.match(line)
        if not key or line.count("[") != line.count("]") or not _is_toml("\n".join(lines[:at])):
            return None, list(slips.values()), text
        # Each patch is blunter than the last: the field's name as it was meant, then no value, then no line.
        mended = f"{json.dumps(field_name(key[1]))} ="
        patches = [mended + line[key.end() :], f"{mended} {json.dumps(UNREADABLE)}", ""]
        lines[at] = patches[tries[at]]
        tries[at] += 1
    return None, [*slips.values(), "and perhaps more; mend these first"], text


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _advice(line: str, column: int, complaint: str) -> str:
    """The likely cause, as the parser's own words mean little to most people."""
    letter, before = line[column : column + 1], line[:column].rstrip()
    if before + letter in ("`", "~") and line.strip().startswith(("```", "~~~")):
        return "this line is a Markdown code fence; remove it, and the one at the other end of the pack"
    if not letter.isascii() and not letter.isalpha():  # it comes with pasted text, and looks like the real thing
        name = unicodedata.name(letter, "strange character").lower()
        advice = '; use straight "quotes", and a plain editor such as Notepad' * (letter in _CURLY)
        return f"there is {'an' if name[0] in 'aeiou' else 'a'} {name} there{advice}"
    if complaint.startswith(("Cannot", "Expected ']", "Invalid initial")) and (heading := _HEADING.match(line)):
        return _heading_advice(heading[1], field_name(heading[2]), complaint)
    if complaint.startswith(("Expected '='", "Invalid statement")) and (key := _KEY.match(line)):
        return f"write it as `{field_name(key[1])} =`"
    if complaint.startswith("Invalid value") and letter.isalpha():
        return 'text goes in "quotes", and true and false in small letters'
    if complaint.startswith("Cannot overwrite"):
        return "a field is given twice, or a card lacks its [[heading]]"
    if complaint.startswith("Unclosed array"):
        return "a comma or a ] is missing just before this"
    if complaint.startswith("Illegal character '\\n'"):
        return "a closing quote is " + ('curly; use a straight "' if before.endswith(tuple(_CURLY)) else "missing")
    if complaint.startswith("Expected newline") and letter == ",":
        return "several values go in [brackets], and no comma comes after one"
    if complaint.startswith("Expected newline") and letter.isalnum() and line[:column].endswith(("'", '"')):
        return 'a quote ends the text there; put the text in "quotes", and write \\" for one inside it'
    return "a comment starts with #" if complaint.startswith("Invalid statement") and letter in ("/", ";") else ""


def _heading_advice(brackets: str, name: str, complaint: str) -> str:
    if name in SECTIONS and brackets == "[[" and complaint.startswith("Cannot overwrite"):
        return f"an earlier [{name}] needs double brackets too"
    if name in SECTIONS:
        return f"each card's heading is written [[{name}]]"
    return f"write it as [{name}]" if name in TABLES and not complaint.startswith("Cannot") else ""


def line_numbers(text: str) -> dict[Where, int]:
    """The line of each table, field and list entry, in text that is valid TOML. No TOML library keeps them."""
    found: dict[Where, int] = {}
    entries: Counter[Where] = Counter()  # so far, in each list
    opened: list[tuple[str, Where]] = [("{", ())]  # the table of the last heading, and the brackets within it
    key: Where = ()
    line, heading, in_value = 1, 0, False
    for token in _TOKEN.findall(text + "\n"):
        bracket, within = opened[-1]
        if token == "\n" and len(opened) == 1:
            if heading:
                opened[0] = ("{", _table_of(key, heading > 1, entries))
                found.setdefault(opened[0][1], line)
            key, heading, in_value = (), 0, False
        elif token in "\n." or token[0] == "#" or (token == "]" and len(opened) == 1):
            pass
        elif token in "]}":
            opened.pop()
            in_value = True
        elif token == ",":
            entries[within] += bracket == "["
            key, in_value = (), False
        elif token == "=":
            found.setdefault(within + key, line)
            in_value = True
        elif bracket == "[" or in_value:
            here = (*within, entries[within]) if bracket == "[" else within + key
            found.setdefault(here, line)
            if token in "[{":
                opened.append((token, here))
                key, in_value = (), False
        elif token == "[":
            heading += 1
        else:
            key += (field_name(token.strip("\"'")),)
        line += token.count("\n")
    return found


def _table_of(heading: Where, is_an_entry: bool, entries: Counter[Where]) -> Where:
    """A list that is named on the way means its last entry."""
    where: Where = ()
    for depth, name in enumerate(heading, 1):
        where += (name,)
        entries[where] += is_an_entry and depth == len(heading)
        if entries[where]:
            where += (entries[where] - 1,)
    return where
