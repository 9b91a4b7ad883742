"""Rules for the page's source that no linter checks."""

import re
from collections import defaultdict
from pathlib import Path

import krampus

WEB = Path(krampus.__file__).parent / "web"
GAMES = re.findall(r"^  (\w+): \{$", (WEB / "games.js").read_text(encoding="utf-8"), re.MULTILINE)


def lines_with(pattern, *, outside=()):
    """Each matching line of the scripts and style sheets, but for some files and folders at the top."""
    files = [path for path in WEB.rglob("*") if path.suffix in (".js", ".css")]
    return [
        f"{path.relative_to(WEB)}: {line.strip()}"
        for path in files
        if path.relative_to(WEB).parts[0] not in outside
        for line in path.read_text(encoding="utf-8").splitlines()
        if re.search(pattern, line)
    ]


def test_shared_code_names_no_game():
    assert GAMES == ["mall", "sleigh"]
    names = "|".join(f"(?<![a-z]){game}|{game.capitalize()}" for game in GAMES)
    assert lines_with(names)
    assert lines_with(names, outside=("games.js", *GAMES)) == []


def test_only_the_transport_knows_how_messages_travel():
    travel = r"\bapi/|WebSocket|XMLHttpRequest|Bearer|\.status\b|\bfetch\((?!asset\()"
    assert lines_with(travel)
    assert lines_with(travel, outside=("transport", "inbrowser")) == []


def test_no_address_is_absolute():
    assert lines_with(r"""(href: |src: |assign\(|fetch\(|url\(|URL\(|State\(.*)["'`]?/""") == []


def test_no_two_style_sheets_define_one_class():
    """Every screen loads them all, so two things that share a name would get each other's look."""
    owners = defaultdict(set)
    for line in lines_with(r"^\.[\w-]+( \{|,)$"):
        file, name = line.rstrip(" {,").split(": ")
        owners[name].add(file)
    assert owners
    assert {name: files for name, files in owners.items() if len(files) > 1} == {}
