"""The columns of each sheet. They come from the cards' annotations, so a new field or effect needs no code here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from annotated_types import Interval, Len

from krampus.mall.cards import STORES, Pack, Part, Scene, Tale
from krampus.mall.pack.editions import extendable
from krampus.mall.pack.parts import FAMILIES
from krampus.mall.pack.places import Where
from krampus.mall.pack.spelling import SECTIONS, card_id

SHEETS = ("pack", *SECTIONS, "story", "remove")
SETTINGS_HEADINGS = ("field", "value", "notes")  # of the sheet `pack`; the notes are ours
SCENES = tuple(name for name, hint in get_type_hints(Tale).items() if hint is Scene)
PART_FIELDS = tuple(field.name for field in fields(Part))


@dataclass(frozen=True)
class Column:
    path: Where  # from the row's table to the value
    heading: str
    holds: frozenset[type]  # str, int, bool, or list for several whole numbers
    choices: tuple[str, ...] = ()
    limits: Interval | None = None  # of a number
    longest: int = 0  # of a text
    usual: bool = True  # or else it is written only when some row fills it


def squashed(heading: str) -> str:
    """What is left of a heading or a sheet's name when its spelling does not matter."""
    return re.sub(r"[\W_]", "", card_id(heading[:100])).replace("flavor", "flavour").replace("defence", "defense")


@cache
def columns_of(sheet: str) -> tuple[Column, ...]:
    """For the sheet `pack`, they are its rows."""
    if sheet == "remove":
        sections = tuple(section for section in SECTIONS if section != "stores")
        return _text("section", sections), _text("id")
    if sheet == "story":
        return _text("scene", SCENES), *_of_table(Scene)
    if sheet == "pack":
        columns = _of_table(Pack, but=tuple(SECTIONS))
        own = [replace(it, usual=True) for it in columns if it.path[:2] not in [("story", name) for name in SCENES]]
        return *own[:2], _text("extends", tuple(extendable())), *own[2:]
    columns = list(_of_table(SECTIONS[sheet]))
    if sheet == "stores":
        columns.insert(0, Column(("number",), "number", frozenset({int}), limits=Interval(ge=1, le=len(STORES))))
    family = FAMILIES.get(sheet, {})
    taken = {"effect", *(name for effect in family.values() for name in effect.fields)}
    for at, column in enumerate(columns):
        if column.path[-1] == "effect":
            columns[at] = replace(column, choices=tuple(family))
        elif column.path[0] == "effects":
            columns[at] = replace(column, usual=column.path[-1] in taken)
    # An item's first effect, written the short way, stands next to its others.
    short = PART_FIELDS if any(column.path == ("effect",) for column in columns) else ()
    return tuple(sorted(columns, key=lambda column: column.path[0] in (*short, "effects")))


def _text(name: str, choices: tuple[str, ...] = ()) -> Column:
    return Column((name,), name, frozenset({str}), choices, longest=40)


def _of_table(table: type, but: tuple[str, ...] = ()) -> list[Column]:
    hints = get_type_hints(table, include_extras=True)
    return [it for field in fields(table) if field.name not in but for it in _of_field(field.name, hints[field.name])]


def _of_field(name: str, hint: Any) -> Iterator[Column]:
    """A table gets a column a field, and a list of names or of tables gets numbered ones. Numbers share a cell."""
    heading = name.replace("_", " ")
    own, more = Column((name,), heading, frozenset()), list[Column]()
    for kind, notes in _alternatives(hint):
        longest = next((note.max_length or 0 for note in notes if isinstance(note, Len)), 0)
        if get_origin(kind) is Literal:
            own = replace(own, holds=own.holds | {str}, choices=get_args(kind))
        elif isinstance(kind, type) and is_dataclass(kind):
            inner = _of_table(kind)
            more += [
                replace(it, path=(name, *it.path), heading=f"{heading}: {it.heading}", usual=False) for it in inner
            ]
        elif get_origin(kind) is not tuple:
            limits = next((note for note in notes if isinstance(note, Interval)), None)
            own = replace(own, holds=own.holds | {kind}, limits=limits, longest=longest)
        elif (entry := next(_alternatives(get_args(kind)[0]))[0]) is int:
            own = replace(own, holds=own.holds | {list})
        else:
            one = [replace(it, path=()) for it in _of_field(name.removesuffix("s"), get_args(kind)[0])]
            more += [
                replace(it, path=(name, at, *it.path), heading=f"{it.heading} {at + 1}")
                for at in range(longest)
                for it in (one if entry is str else _of_table(entry))
            ]
    yield from [own, *more] if own.holds else more


def _alternatives(hint: Any, notes: tuple[object, ...] = ()) -> Iterator[tuple[Any, tuple[object, ...]]]:
    """Each type that a field may have, with the limits that it is annotated with."""
    if get_origin(hint) is Annotated:
        yield from _alternatives(get_args(hint)[0], get_args(hint)[1:])
    elif get_origin(hint) in (Union, UnionType):
        for each in get_args(hint):
            yield from _alternatives(each, notes)
    elif hint is not NoneType:
        yield hint, notes
