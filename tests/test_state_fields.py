"""A state's types can gain a field without any change to the code that plays with them."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import krampus
from krampus.mall.state import Draft, State

GROWN = {
    "mall/state.py": ("Shopper", "Store", "Deck", "Turn", "Check", "Pending", "State"),
    "sleigh/state.py": ("Position", "State"),
}
PLAY = """
import json, krampus, sys

sys.modules["numba"] = None  # so `expert` plays at once, by its estimate
games = []
for game in krampus.load("mall", players=3), krampus.load("sleigh", variant="heist"):
    for bot in "random", "casual", "steady", "expert":
        record = krampus.play(game, bot, max_turns=40)
        for state in list(record.states())[::9]:
            state.view(), state.observation(0), str(state), [*map(state.describe, state.legal_actions())]
        games.append(record.steps)
print(json.dumps(games))
"""
# A value that is not the default has to outlast every step of a whole game.
KEEP = """
rules = krampus.load("mall", players=3)._rules
state = rules.initial_state()
state = state._replace(
    shoppers=tuple(shopper._replace(mood="merry") for shopper in state.shoppers),
    stores=tuple(store._replace(mood="merry") for store in state.stores),
)
for step in krampus.play(krampus.load("mall", players=3), "steady").steps:
    state = rules.apply(state, step)
assert {part.mood for part in (*state.shoppers, *state.stores)} == {"merry"}
"""


def games_played(source, script):
    done = subprocess.run([sys.executable, "-c", script], cwd=source, capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def test_with_a_defaulted_field_added_every_bot_plays_the_same_games(tmp_path, empty_cache):
    package = Path(krampus.__file__).parent
    shutil.copytree(package, tmp_path / "krampus", ignore=shutil.ignore_patterns("web", "__pycache__"))
    for name, classes in GROWN.items():
        file = tmp_path / "krampus" / name
        fields = rf"^class (?:{'|'.join(classes)})\(NamedTuple\):\n(?:.*\n)*?(?:    \w+: .*\n|    #.*\n)+"
        code, count = re.subn(fields, r'\g<0>    mood: str = ""\n', file.read_text(encoding="utf-8"), flags=re.M)
        assert count == len(classes)
        file.write_text(code, encoding="utf-8")
    assert games_played(tmp_path, PLAY + KEEP) == games_played(package.parent, PLAY)


def test_a_draft_carries_every_field_of_the_malls_state():
    state = State._make(object() for _ in State._fields)
    assert Draft(None, state, None).freeze() == state
