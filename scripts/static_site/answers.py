"""What the site answers without Python: the games, lessons, rulebooks and shipped packs, and their PDFs."""

from collections.abc import Iterator
from itertools import product

from pydantic_core import to_json

from krampus import text
from krampus.catalog import GAMES, make_game, presenter_of
from krampus.printing.printout import make_printout
from krampus.printing.sheets import PAPERS
from krampus.rulebooks import rulebook_html
from krampus.tables.lessons import lesson_of
from krampus.tables.packs import pack_of_text, shipped_pack


def _shipped() -> Iterator[tuple[str, str]]:
    """Each game with each of its packs."""
    yield from ((game, pack) for game, entry in GAMES.items() if entry.packs for pack in entry.packs.shipped())


def answers() -> dict[str, bytes]:
    """By the request's name and its fields' values, as `web/inbrowser/transport.js` asks for them."""
    found: dict[str, object] = {"GetGames": {game: presenter_of(make_game(game, {})).components() for game in GAMES}}
    found |= {f"GetLesson-{game}": lesson_of(game) for game in GAMES}
    found |= {f"GetPack-{pack}": shipped_pack(pack) for _, pack in _shipped()}
    for game, language in product(GAMES, text.languages()):
        found[f"GetRulebook-{game}-{language}"] = {"html": rulebook_html(make_game(game, {}), language)}
    return {f"answers/{name}.json": to_json(answer) for name, answer in found.items()}


def printouts() -> dict[str, bytes]:
    """Each game and shipped pack, in each language, on each paper, in full and low ink."""
    subjects = [(game, game, None) for game in GAMES]
    subjects += [
        (pack, game, pack_of_text(game, shipped_pack(pack)["text"])) for game, pack in _shipped() if pack != "standard"
    ]
    files = {}
    for (subject, game, pack), language, paper, low_ink in product(subjects, text.languages(), PAPERS, (False, True)):
        name = f"{subject}{f'.{language}' * (language != 'en')}-{paper}{'-low-ink' * low_ink}"
        pdf, pages, warnings = make_printout(game, pack, paper=paper, low_ink=low_ink, language=language)
        files |= {f"{name}.pdf": pdf, f"answers/Print-{name}.json": to_json({"pages": pages, "warnings": warnings})}
    return files
