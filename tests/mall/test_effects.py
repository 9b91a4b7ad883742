"""Each effect has one home, and a half-made one is an error."""

import re
import sys
from pathlib import Path

import pytest

import krampus
from krampus.mall import effects
from krampus.text import catalogue

SOURCE = Path(krampus.__file__).parent
WHOLE = """from krampus.mall.effects.base import Always, Moment, Unaimed
class Jingle(Unaimed):
    moment = Moment.AT_ONCE
    search = Always.FIRST
    def can_play(self, box, mall, item): return True
    def play(self, mall, item): pass
    def is_wanted(self, item, sight): return True
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    def load(source, keys=("item.jingle", "why.idle.jingle")):
        (tmp_path / "jingle.py").write_text(source)
        for key in keys:
            monkeypatch.setitem(catalogue("en"), key, "Jingle.")
        return effects._load("jingle")

    monkeypatch.setattr(effects, "__path__", [str(tmp_path)])
    yield load
    sys.modules.pop("krampus.mall.effects.jingle", None)


def test_a_whole_effect_loads_under_its_files_name(load):
    assert load(WHOLE).name == "jingle"


@pytest.mark.parametrize("part", ["moment", "search", "can_play", "play", "is_wanted"])
def test_an_effect_that_lacks_a_part_is_refused(load, part):
    with pytest.raises(TypeError, match=part):
        load(re.sub(rf"(?m)^    (def )?{part}\b.*\n", "", WHOLE))


def test_an_effect_without_its_words_or_its_class_is_refused(load):
    with pytest.raises(TypeError, match=r"needs why\.idle\.jingle in"):
        load(WHOLE, ["item.jingle"])
    sys.modules.pop("krampus.mall.effects.jingle")
    with pytest.raises(TypeError, match="must define one class"):
        load("")


def test_nothing_outside_an_effects_file_compares_an_items_effect_with_a_name():
    pattern = re.compile(r"""\.effect (==|!=|in|not in) [("]|match \w+\.effect""")
    assert pattern.search('if item.effect in ("heal",):')
    assert [path.name for path in SOURCE.rglob("*.py") if pattern.search(path.read_text(encoding="utf-8"))] == []
