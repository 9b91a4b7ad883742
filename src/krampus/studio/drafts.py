"""Checking a draft as it is typed."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from typing import Any, Final

from typing_extensions import TypedDict

from krampus.core.errors import PackError
from krampus.core.game import Json
from krampus.core.views import Components
from krampus.mall.cards import PACK_FORMAT, Item, KrampusCard, Pack
from krampus.mall.game import Mall
from krampus.mall.pack import pack_from_data, pack_to_data, warnings_of
from krampus.mall.pack.faults import Fault, FaultyPackError
from krampus.mall.pack.parts import FAMILIES
from krampus.mall.presenter import MallPresenter
from krampus.studio.forms import FIRST_EFFECTS, SECTIONS, EffectWords, effect_words
from krampus.studio.notes import DraftNote, fault_note, warning_note
from krampus.text import phrase

_GAP: Final = "…"
_TEXTS: Final = ("name", "flavour", "gift", "wronged", "power", "title", "text")
_ROUNDS: Final = 3  # of patching, as one fault can hide another


class CheckedDraft(TypedDict):
    faults: list[DraftNote]
    warnings: list[DraftNote]
    components: Components | None  # with stand-ins for what is faulty; None if the draft is past that
    effects: dict[str, list[EffectWords]]  # by "section/id", for each card whose effects are sound
    long_form: Json | None  # a sound draft as the forms edit it, unless it is so already


def check_draft(draft: Json) -> CheckedDraft:
    pack, faults = _read(draft)
    answer = CheckedDraft(faults=faults, warnings=[], components=None, effects={}, long_form=None)
    unsure: set[tuple[str, str]] = set()
    if pack is None and (pack := _patched(deepcopy(draft), faults, unsure)) is None:
        return answer
    if not faults:
        answer["warnings"] = [warning_note(pack, warning) for warning in warnings_of(pack)]
    long = _long_form(pack)
    if long != pack and not faults:
        answer["long_form"] = pack_to_data(long)
    presenter = MallPresenter(Mall(pack=pack))
    box, components = presenter.box, presenter.components()
    for section in FAMILIES:
        for card in getattr(long, section):
            if (section, card.id) not in unsure:
                said = [effect_words(section, part, getattr(card, "lasting", False), box) for part in card.effects]
                answer["effects"][f"{section}/{card.id}"] = said
            elif section in FIRST_EFFECTS:
                components["items" if section == "items" else "krampus"][card.id]["rules"] = phrase("studio.no_rules")
    answer["components"] = components
    return answer


def _read(draft: Json) -> tuple[Pack | None, list[DraftNote]]:
    try:
        return pack_from_data(draft), []
    except FaultyPackError as problem:
        return None, list(map(fault_note, problem.faults))
    except PackError as problem:
        return None, [fault_note(Fault((), str(problem)))]


def _patched(draft: Json, faults: list[DraftNote], unsure: set[tuple[str, str]]) -> Pack | None:
    """The draft with a stand-in for each faulty field. `unsure` gets the cards whose effects are stood in for."""
    for _ in range(_ROUNDS):
        for fault in faults:
            with suppress(LookupError, TypeError, AttributeError):  # its field is patched already, or is in no card
                _patch(draft, fault["where"], unsure)
        pack, faults = _read(draft)
        if pack:
            return pack
    return None


def _patch(draft: Json, where: list[Any], unsure: set[tuple[str, str]]) -> None:
    section = where[0] if where[0] in SECTIONS else ""
    table, field = (draft[section][where[1]], where[2]) if section else (draft, where[0])
    if field == "power":
        del table[field]
    elif where[-1] in _TEXTS or where[2:] == ["kind"]:
        holder: Any = draft
        for step in where[:-1]:
            holder = holder[step]
        holder[where[-1]] = _GAP
    elif field in ("effects", "lasting"):
        table["effects"] = [FIRST_EFFECTS[section]] if section in FIRST_EFFECTS else []
        unsure.add((section, table["id"]))
    else:
        monster = draft["monsters"][0]["id"]
        needed = {"prowler": monster, "monsters": [monster], "gifts": [{"store": 1, "wronged": _GAP}]}
        needed |= {"attack": 1, "defense": 1, "virtue": 0, "entry_dice": [1] * 11}
        if field in needed:
            table[field] = needed[field]
        else:
            del table[field]


def _long_form(pack: Pack) -> Pack:
    """The same cards in the newest format, with every effect under `effects`."""

    def item(card: Item) -> Item:
        return replace(card, effect="", amount=0, reach=0, roll=None, kind="", effects=card.all_effects)

    def trick(card: KrampusCard) -> KrampusCard:
        return replace(card, hours=0, spawn=None, boost=None, effects=card.parts)

    return replace(
        pack, format=PACK_FORMAT, items=tuple(map(item, pack.items)), krampus=tuple(map(trick, pack.krampus))
    )
