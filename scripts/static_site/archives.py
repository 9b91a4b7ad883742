"""Pack all the Python as bytecode, in the archives that the worker fetches. This runs under Pyodide itself.

Whatever a first move imports is fetched at the start, and the rest when it is first missed.
"""

import importlib.util
import marshal
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

WORK = Path("/work")
PACKAGES = WORK / "packages"
AS_FILES = ("krampus", "pydantic_core")  # data files and shared libraries cannot be used from a zip
UNUSED = (
    *("_pyrepl/", "doctest.py", "email/mime/", "http/", "imaplib.py", "pdb.py", "pydoc.py", "unittest/", "wsgiref/"),
    *("xml/dom/", "xmlrpc/", "multiprocessing/", "pydantic/v1/", "pydantic/mypy.py", "pystache/tests/"),
    *(f"numpy/{part}/" for part in ("_pyinstaller", "f2py", "fft", "ma", "polynomial", "random", "testing")),
    *("numpy/_core/include/", "numpy/_core/lib/"),
)
# Large packages that few visits need, each with its archive. `web/inbrowser/worker.js` fetches them.
APART = {"numpy": "numpy", "tomlkit": "tomlkit"} | dict.fromkeys(("openpyxl", "et_xmlfile", "xml"), "openpyxl")
ENCODINGS = ("__init__", "aliases", "ascii", "cp437", "latin_1", "raw_unicode", "unicode", "utf_")


def play_first_moves() -> None:
    import krampus.inbrowser.host  # noqa: F401
    from krampus.catalog import GAMES, make_bot, make_game
    from krampus.core.playout import play_out
    from krampus.tables import requests, saved, seating, snapshots

    for name in GAMES:
        seats = [requests.NewSeat()] * (game := make_game(name, {})).seats
        table = seating.requested_table(requests.NewTable(game=name, seats=seats))
        for bot in ("casual", "steady"):
            table = table._replace(state=play_out(game, [make_bot(game, bot)] * game.seats, 0, 0, 20).state)
        saved.document_of(table), snapshots.snapshot(table)


def is_needed(name: str) -> bool:
    is_test = "/tests/" in name or "_tests.cpython" in name
    return not (is_test or name.startswith(UNUSED) or name.endswith((".pyi", ".pxd", "/")) or ".dist-info/" in name)


def files() -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as library:
        yield from ((name, library.read(name)) for name in library.namelist() if is_needed(name))
    for path in sorted(PACKAGES.rglob("*")):
        if is_needed(name := path.relative_to(PACKAGES).as_posix()) and path.is_file():
            yield name, path.read_bytes()


def top_of(name: str) -> str:
    return name.partition("/")[0].removesuffix(".py")


def main() -> None:
    sys.path.append(str(PACKAGES))
    play_first_moves()
    imported = {name.partition(".")[0] for name in sys.modules}
    assert not imported & {*APART, "chardet", "markdown_it"}, "a first move must not wait for a large package"
    names = {"library", "app", "extras", *APART.values()}
    archives = {name: zipfile.ZipFile(WORK / f"{name}.zip", "w") for name in names}
    for name, data in files():
        top = top_of(name)
        if top in APART or name.endswith(".npz"):
            archive = APART.get(top, "numpy")
        elif top == "encodings":  # only chardet needs most of them
            archive = "library" if name.removeprefix("encodings/").startswith(ENCODINGS) else "extras"
        else:
            archive = "app" if top in AS_FILES else "library" if top in imported else "extras"
        if name.endswith(".py"):
            code = compile(data, name, "exec", dont_inherit=True, optimize=2)
            name, data = f"{name}c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        archives[archive].writestr(zipfile.ZipInfo(name), data)
    for each in archives.values():
        each.close()


main()
