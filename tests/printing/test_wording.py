"""All of print's words are messages, so that it can be translated."""

import re

import pytest

from krampus import text
from krampus.core.errors import OptionError
from krampus.mall.effects import ITEM_EFFECTS
from krampus.printing import wording
from krampus.printing.printout import make_printout
from tests.printing.pages import sample, texts


def test_every_effect_that_marks_a_store_has_words_for_its_marker():
    marking = {f"print.marker.{name}" for name, effect in ITEM_EFFECTS.items() if effect.marks_a_store}
    assert marking == {key for key in text.catalogue("en") if key.startswith("print.marker.")}


def test_a_printout_in_german_has_no_english_card_and_says_who_translated_it():
    only = ["guide", "reference", "family", "Finsterbock", "candy-cane", "granny"]
    printout = make_printout("mall", language="de", only=only, low_ink=True)
    printed = " ".join(" ".join(texts(printout)).split())
    for words in ("Sprachmodell", "Puppenkiste", "Riesige Zuckerstange", "für deinen kleinen", "ein Finsterbock"):
        assert words in printed
    assert not re.search(r"\b(the|and|you|your|Satyr|Demon|Granny)\b", printed)
    assert printout.warnings == []
    with pytest.raises(OptionError, match="language"):
        make_printout("sleigh", language="../en")


def test_no_english_is_printed_but_what_the_wording_gives(monkeypatch):
    def blanked(value, field=""):
        if isinstance(value, dict):
            return {key: blanked(part, key) for key, part in value.items()}
        if isinstance(value, list | tuple):
            return [blanked(part) for part in value]
        return "X" if field in ("name", "flavour", "gift", "kind") else value

    monkeypatch.setattr(wording.Wording, "say", lambda _, *phrases: "X" * bool(phrases))
    monkeypatch.setattr(wording.Wording, "of_pack", lambda _, value: blanked(value))
    monkeypatch.setattr(wording, "catalogue", lambda _: dict.fromkeys(text.catalogue("en"), "X"))
    monkeypatch.setattr(wording, "fill", lambda *_: "### X\n\n- X")
    monkeypatch.setattr(wording, "rulebook_markdown", lambda *_, **__: "# X\n\nX")
    for game in ("mall", "sleigh"):
        printout = make_printout(game, sample() if game == "mall" else None, low_ink=True)
        assert set(re.findall("[A-Za-z]", "".join(texts(printout)))) == {"X"}
