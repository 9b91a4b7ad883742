"""What users' bots read is true, is frozen, and is what the manual lists."""

import dataclasses
import pickle
import re
import subprocess
import sys
from collections import Counter
from functools import cache

import pytest

import krampus
from examples.mall_bot import Huddler
from krampus.boards import mall, sleigh
from krampus.library.game import Game, State
from tests.adapters.test_observations import robbery
from tests.mall.scenes import Scene
from tests.manual import PAGES, ROOT
from tests.scale import only_if_full, scaled

MALLS = {"standard": {"difficulty": "hard"}, "rauhnaechte": {"pack": "rauhnaechte", "players": 6}}


@cache
def states(name):
    game = krampus.load("mall", **MALLS[name]) if name in MALLS else krampus.load("sleigh", variant=name)
    return [state for seed in range(scaled(2, 20)) for state in krampus.play(game, "casual", seed=seed).states()]


def board_of(scene):
    return mall.read(State(Game(scene.game), scene.state))


def ids(cards):
    return [card.id for card in cards]


def success(state, action):
    """By the rules themselves: the chance that an action gets in, hits or frees, through every reroll."""

    def mark(state):
        board = mall.read(state)
        if action.kind == "attack":
            return sum(monster.hits for monster in board.store(action.store).monsters)
        return board.shoppers[action.seat].captive if action.kind == "rescue" else board.shoppers[board.seat].store

    def chance(after):
        if mark(after) != mark(state) or after.to_act != krampus.CHANCE:
            return mark(after) != mark(state)
        return sum(share * chance(after.step(result)) for result, share in after.chance_outcomes().items())

    return float(chance(state.step(action.id)))


@pytest.mark.parametrize("name", MALLS)
def test_an_actions_odds_are_those_of_the_rules(name):
    kinds = set()
    for state in states(name):
        board = mall.read(state)
        assert tuple(ids(board.actions)) == state.legal_actions()
        for action in board.actions:
            case = action.kind, action.odds
            if action.kind in ("enter", "attack", "rescue") and case not in kinds:
                assert action.odds == pytest.approx(success(state, action))
            kinds.add(case)
    assert {kind for kind, odds in kinds if odds < 1} == {"enter", "attack", "rescue"}


@pytest.mark.parametrize("name", MALLS)
def test_an_actions_fields_spell_its_id_and_the_decks_are_what_is_drawn(name):
    drawn = set()
    for state in states(name):
        board = mall.read(state)
        for it in board.actions:
            number = it.monster.slot if it.kind == "attack" else it.space or it.store
            parts = [it.kind, number, it.item and it.item.id, it.seat]
            assert ":".join(str(part) for part in parts if part is not None) == it.id
        purpose = state._position.pending and state._position.pending.purpose
        if deck := getattr(board, f"{purpose}_deck", None):
            pile = ids(deck.cards or deck.discards)
            assert Counter(pile) == {card: share * len(pile) for card, share in state.chance_outcomes().items()}
            drawn.add(purpose)
    assert drawn == {"encounter", "item", "krampus"}


def test_a_monster_has_its_present_figures_and_its_card_the_printed_ones():
    scene = Scene().put(0, 1, 2).stock(1, None, "troll", encounter="pair").hand(0, "net")
    board = board_of(scene.set(showing=("rage", "armour")).do("play:net"))
    (troll,) = board.store(1).monsters
    assert (troll.id, troll.slot, troll.attack, troll.defense) == ("troll", 2, 5 + 2, 4 + 1 - 2)
    assert [action.monster for action in board.actions if action.kind == "attack"] == [troll]
    cards = [scene.game.box.monsters[name] for name in scene.game.box.encounters["pair"].monsters]
    printed = board.store(1).encounter.monsters
    assert [(it.slot, it.attack, it.defense) for it in printed] == [(None, it.attack, it.defense) for it in cards]
    boost = board.showing[0].effects[0]
    assert (boost.name, boost.figure, boost.amount) == ("boost", "attack", 2)


def test_hits_loot_and_a_rolled_store_show():
    scene = robbery()
    stolen = scene.game.chance(scene.state).urn[0]
    thief, ogre, other = board_of(scene.do(stolen)).store(1).monsters
    assert (ids(thief.loot), other.loot) == ([stolen], ())
    assert ogre.hits == next(it.amount for it in ogre.effects if it.name == "tough") - 1
    state = next(state for state in states("rauhnaechte") if any(":" in card for card in state._position.showing))
    for shown, card in zip(state._position.showing, mall.read(state).showing, strict=True):
        assert ":" not in shown or (int(shown[-1]),) in [effect.stores for effect in card.effects]


def test_shoppers_are_in_the_lobby_a_store_or_the_portal():
    board = board_of(Scene(3).put(1, 4, 2).capture(2).hand(1, "net").edit(1, virtue=2, hp=1))
    assert [(it.store, it.space, it.captive) for it in board.shoppers] == [
        (None, None, False), (4, 2, False), (None, None, True),
    ]  # fmt: skip
    me = board.shoppers[1]
    assert (me.seat, me.hp, me.full_hp, me.virtue) == (1, 1, 3, 2)
    assert [(effect.name, effect.amount, effect.kind) for effect in me.items[0].effects] == [("weaken", 2, None)]


@pytest.mark.parametrize("name", ["classic", "heist"])
def test_the_sleighs_board_is_the_pages(name):
    for state in states(name)[::3]:
        board, view = sleigh.read(state), state.view()
        for field in ("seat", "sleigh", "rider", "aboard", "rolls"):
            assert getattr(board, field) == view[field]
        assert [*map(list, (board.spaces, board.gifts, board.scores))] == [
            view["players"],
            view["gifts"],
            view["scores"],
        ]
        assert list(map(dataclasses.asdict, board.dice)) == [die for die in view["dice"] if die["face"]]
        assert tuple(ids(board.actions)) == state.legal_actions()
        for action in board.actions:
            after = sleigh.read(state.step(action.id))
            if action.kind == "keep":
                assert action.keeps == tuple(die.face for die in after.dice if die.kept)
            ends = {"walk": after.spaces[board.seat], "push": after.sleigh, "ride": after.sleigh}
            assert action.space == ends.get(action.kind)


def test_distances():
    assert [sleigh.distance(*ends) for ends in ((7, 7), (1, 6), (1, 2), (3, 18))] == [0, 1, 5, 5]


@pytest.mark.parametrize(("module", "name"), [(mall, "rauhnaechte"), (sleigh, "classic")])
def test_a_board_is_a_frozen_value(module, name):
    state = states(name)[100]
    board = module.read(state)
    assert {board} == {pickle.loads(pickle.dumps(board)), module.read(pickle.loads(pickle.dumps(state)))}
    with pytest.raises(dataclasses.FrozenInstanceError):
        board.seat = 1


def test_the_wrong_thing_is_refused():
    race, shop = states("classic")[0], states("standard")[0]
    for attempt, words in (
        (lambda: mall.read(race), r"krampus.load\('mall'\), not <State of sleigh"),
        (lambda: sleigh.read(race.game), r"krampus.load\('sleigh'\), not <Game sleigh"),
        (lambda: mall.read(shop).store(0), "the stores are 1 to 6, not 0"),
        (lambda: sleigh.distance(0, 3), "the spaces are 1 to 18, not 0"),
    ):
        with pytest.raises(krampus.OptionError, match=words):
            attempt()


@pytest.mark.parametrize("module", [mall, sleigh])
def test_the_manual_lists_just_the_types_and_their_fields(module):
    section = PAGES["docs/library.md"].split(f"### `{module.__name__}`")[1].split("\n### ")[0]
    listed = {kind: re.findall(r"`(\w+)", row) for kind, row in re.findall(r"(?m)^\| `(\w+)` \|([^|]*)", section)}
    kinds = [getattr(module, name) for name in module.__all__ if not name.islower()]
    assert listed == {kind.__name__: [field.name for field in dataclasses.fields(kind)] for kind in kinds}


def test_the_example_bot_wins_where_random_does_not():
    game, games = krampus.load("mall", players=2, difficulty="easy"), scaled(12, 300)
    ours, chance = (krampus.simulate(game, bot, games=games)["interval"] for bot in (Huddler, "random"))
    assert ours[0] > chance[1]


@only_if_full  # mypy takes half a minute with no cache
def test_the_example_bot_passes_strict_mypy_as_a_users_code(tmp_path):
    source = (ROOT / "examples" / "mall_bot.py").read_text(encoding="utf-8")
    (tmp_path / "mine.py").write_text(f"{source}\nbot: krampus.Bot = Huddler()\nmall.Board.hours\n", encoding="utf-8")
    command = [sys.executable, "-m", "mypy", "--strict", "mine.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600)
    assert 'no attribute "hours"' in done.stdout and "Found 1 error" in done.stdout
