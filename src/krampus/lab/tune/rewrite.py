"""A pack's file with other `copies`, and all else as the designer wrote it."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable, Table

from krampus.core.errors import PackError
from krampus.core.files import decode
from krampus.lab.tune.decks import DECKS, Cell, Decks, cards_of, decks_of, row, with_decks
from krampus.mall.cards import DIFFICULTIES, PLAYER_COUNTS, ByDifficulty, DeckCard, Pack
from krampus.mall.pack import parse_pack
from krampus.mall.pack.spelling import card_id, field_name

_CELLS = [Cell(*cell) for cell in product(DIFFICULTIES, PLAYER_COUNTS)]


@dataclass
class _Entry:
    """Where one card is written."""

    siblings: Any  # the list that it stands in
    index: int
    headed_copies: list[Any] = field(default_factory=list)  # the table under a [krampus.copies] of its own

    @property
    def card(self) -> Any:
        return self.siblings[self.index]


def rewrite(source: bytes, tuned: Pack) -> bytes:
    """Write the `tuned` pack's copies into a file, as UTF-8. The result is loaded again, and must equal `tuned`."""
    original = parse_pack(source)
    try:
        parts = [tomlkit.parse(part) for part in _parts(decode(source, PackError))]
        added = [text for deck in DECKS for text in _rewrite_deck(parts, deck, original, tuned)]
    except (TOMLKitError, ValueError) as problem:
        raise PackError(f"its copies cannot be rewritten in this layout: {problem}") from None
    text = "".join(part.as_string() for part in parts)
    if added:
        text += "\n" * (not text.endswith("\n")) + "".join(added)
    data = (text.replace("\n", "\r\n") if re.search(rb"\r\0?\n", source) else text).encode()
    try:
        written = parse_pack(data)
    except PackError as problem:
        raise PackError(f"with other copies it would not load: {problem}") from None
    if _in_full(written) != _in_full(tuned):
        raise PackError("its copies cannot be rewritten in this layout")
    return data


def rehearse(source: bytes) -> bytes:
    """Rewrite every card, so that a file that cannot be is refused before the search and not after it."""
    pack, cell = parse_pack(source), Cell("normal", 2)
    other = Decks(*(tuple(copies ^ 1 for copies in deck) for deck in decks_of(pack, cell)))
    return rewrite(source, with_decks(pack, {cell: other}))


def _rewrite_deck(parts: list[tomlkit.TOMLDocument], deck: str, original: Pack, tuned: Pack) -> Iterator[str]:
    """Change its entries in place. A card that comes by `extends` has none, so yield any text that must be added."""
    written = [value for part in parts for key, value in part.items() if field_name(key) == deck]
    entries = _entries(written)
    for old, new in zip(cards_of(original, deck), cards_of(tuned, deck), strict=True):
        if _rows(old) == _rows(new):
            continue
        if old.id in entries:
            _recount(entries[old.id], old, new)
        elif written and isinstance(written[0], Array):  # TOML lets no heading add to such a list
            written[0].append(tomlkit.value(f'{{ id = "{new.id}", copies = {_shortest(new)} }}'))
        else:
            yield f'\n[[{deck}]]\nid = "{new.id}"\ncopies = {_shortest(new)}\n'


def _rows(card: DeckCard) -> list[tuple[int, ...]]:
    return [row(card, difficulty) for difficulty in DIFFICULTIES]


def _in_full(pack: Pack) -> object:
    """Equal for two packs that differ only in how they put the same counts."""
    bare: dict[str, Any] = {deck: [replace(card, copies=0) for card in cards_of(pack, deck)] for deck in DECKS}
    return replace(pack, **bare), [decks_of(pack, cell) for cell in _CELLS]


def _parts(text: str) -> Iterator[str]:
    """Cut before each heading. Given a whole file, tomlkit gathers a section's scattered cards into one place."""
    start = 0
    for bracket in re.finditer(r"^[ \t]*\[", text, re.MULTILINE):
        try:
            tomllib.loads(text[start : bracket.start()])
        except tomllib.TOMLDecodeError:
            continue  # it is inside a text of several lines
        yield text[start : bracket.start()]
        start = bracket.start()
    yield text[start:]


def _entries(written: list[Any]) -> dict[str, _Entry]:
    """By id, from all that the file has under one deck's name."""
    cards: list[_Entry] = []
    for value in written:
        if isinstance(value, AoT | Array):
            cards += [_Entry(value, index) for index in range(len(value))]
        elif cards and (copies := _key(value, "copies")):
            cards[-1].headed_copies.append(value[copies])
    return {card_id(entry.card[_key(entry.card, "id")]): entry for entry in cards}


def _key(table: Mapping[str, Any], name: str) -> str | None:
    """Find a field's key, as the file spells it."""
    return next((key for key in table if field_name(key) == name), None)


def _recount(entry: _Entry, old: DeckCard, new: DeckCard) -> None:
    card = entry.card
    if entry.headed_copies:
        _recount_table(entry.headed_copies[0], old, new)
    elif (key := _key(card, "copies")) is None:
        _add_copies(entry, _shortest(new))
    elif isinstance(old.copies, ByDifficulty):
        if len(set(_rows(new))) == 1 and isinstance(card[key], InlineTable) and not _has_comments(card[key]):
            card[key] = tomlkit.value(_shortest(new))
        else:
            _recount_table(card[key], old, new)
    elif len(set(_rows(new))) == 1:
        _recount_row(card, key, _rows(new)[0])
    else:
        words = {name: _row_text(row(new, name)) for name in DIFFICULTIES}
        if _has_comments(card[key]):  # they go with the first list that changes
            name = next(name for name in DIFFICULTIES if row(new, name) != row(old, name))
            _recount_row(card, key, row(new, name))
            words[name] = card[key].as_string()
        card[key] = tomlkit.value(_table_text(words))


def _recount_table(table: Any, old: DeckCard, new: DeckCard) -> None:
    for key in list(table):
        if (counts := row(new, field_name(key))) != row(old, field_name(key)):
            _recount_row(table, key, counts)


def _recount_row(table: Any, key: str, counts: tuple[int, ...]) -> None:
    """A list keeps its layout, and stays a list if comments would go with it."""
    written = table[key]
    if isinstance(written, Array) and (len(set(counts)) > 1 or _has_comments(written)):
        for index, count in enumerate(counts):
            if written[index] != count:
                written[index] = count
    else:
        table[key] = tomlkit.value(_row_text(counts))


def _add_copies(entry: _Entry, words: str) -> None:
    """Add `copies` after the card's last field. tomlkit would put it after the next card's comments."""
    card = entry.card
    if isinstance(card, Table):
        *_, last = (item for key, item in card.value.body if key is not None)
        while isinstance(last, Table) and last.is_super_table():  # a dotted key
            *_, last = (item for key, item in last.value.body if key is not None)
        end = last.trivia.trail
        last.trivia.trail = f"{end.removesuffix(chr(10))}\n{last.trivia.indent}copies = {words}" + "\n" * ("\n" in end)
    else:
        fields = card.as_string().removesuffix("}")
        bare = fields.rstrip()
        entry.siblings[entry.index] = tomlkit.value(f"{bare}, copies = {words}{fields[len(bare) :]}}}")


def _has_comments(counts: Any) -> bool:
    return "#" in counts.as_string()


def _shortest(card: DeckCard) -> str:
    words = {name: _row_text(row(card, name)) for name in DIFFICULTIES}
    return words["normal"] if len(set(words.values())) == 1 else _table_text(words)


def _table_text(words: Mapping[str, str]) -> str:
    return "{ " + ", ".join(f"{name} = {text}" for name, text in words.items()) + " }"


def _row_text(counts: tuple[int, ...]) -> str:
    return str(counts[0] if len(set(counts)) == 1 else list(counts))
