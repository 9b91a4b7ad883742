"""Packs that load, but whose games cannot end or be won. And any pack at all can be played by every bot."""

from random import Random

import pytest
import tomlkit

from krampus.catalog import GAMES, appraiser_of, make_bot
from krampus.core.playout import play_out
from krampus.lab.tryout import try_out
from krampus.mall.game import Mall
from krampus.mall.pack import warnings_of
from krampus.mall.pack.warnings import NEVER_WON, flaws
from tests.command import krampus
from tests.mall.scenes import ENCOUNTERS, ITEMS, KRAMPUS, LISTS, MONSTERS, SMALL_PACK, cards, pack_data, small_pack
from tests.scale import scaled


def monsters(**defenses):
    return [card | {"defense": defenses.get(card["id"], card["defense"])} for card in pack_data()["monsters"]]


def test_a_sound_pack_gets_no_warning():
    assert warnings_of(SMALL_PACK) == []


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        ({"krampus": cards({"calm": KRAMPUS["calm"]})}, "no card in Krampus's deck has hours, so midnight never comes"),
        (
            {"krampus": cards({"tick": {"hours": 1, "copies": {"easy": [0, 0, 1, 1, 1], "normal": 1, "hard": 1}}})},
            "with 2 and 3 players on easy, no card in Krampus's deck has hours",
        ),
        (
            {"encounters": cards(ENCOUNTERS, copies=[1, 1, 1, 1, 0])[1:]},
            "with 6 players, the game can never be won: the encounter deck is empty",
        ),
        (
            {"monsters": monsters(satyr=13, troll=13), "items": []},
            "with 2 and 3 players, the game can never be won: every encounter has a monster",
        ),
        ({"monsters": monsters(imp=16), "items": []}, "monsters 'imp': its Defense is beyond any roll"),
        (
            {"krampus": cards({"tick": {"hours": 1, "copies": 9}}), "items": [], "house_rules": {"starting_hour": 4}},
            "the game can never be won: even with the best luck, midnight comes before",
        ),
        ({"items": cards({"key": {"effect": "sneak", "copies": 0}})}, "items 'key': it has no copies in any deck"),
        ({"encounters": cards({"lone": ENCOUNTERS["lone"]})}, "monsters 'imp': no card brings it"),
        ({"house_rules": {"hp": 1}}, "items 'soup': with 1 HP there is never anybody to heal"),
    ],
)
def test_a_doom_is_named_with_the_settings_where_it_holds(changes, warning):
    assert warnings_of(small_pack(**changes))[0].startswith(warning)


def test_a_game_that_can_just_be_won_is_not_called_hopeless():
    """Three gifts take five rounds, and from three o'clock Krampus's ninth card comes after the fifth."""
    ticks = cards({"tick": {"hours": 1, "copies": 9}})
    assert warnings_of(small_pack(krampus=ticks, items=[], house_rules={"starting_hour": 3})) == []
    assert warnings_of(small_pack(monsters=monsters(imp=11), items=[])) == []


def test_bots_find_a_pack_that_is_hopeless_only_in_practice(tmp_path):
    rush = {"hours": 6, "copies": {"easy": 0, "normal": 0, "hard": [99, 0, 0, 0, 0]}}
    data = pack_data(krampus=cards({"calm": KRAMPUS["calm"], "tick": {"hours": 1}, "rush": rush}))
    file = tmp_path / "mine.toml"
    file.write_text(tomlkit.dumps(data))
    code, out, err = krampus("pack", "check", file)
    assert code == 0 and "with 1 warning." in out
    assert f"{file}: warning: with 2 players on hard, steady bots won none of 100 games" in err


def test_bots_give_up_on_games_that_drag_on(monkeypatch):
    monkeypatch.setattr("krampus.lab.tryout.LONGEST", 1)
    assert "several were still going" in try_out(SMALL_PACK)[0]


def test_simulate_warns_too(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(tomlkit.dumps(pack_data(krampus=cards({"calm": KRAMPUS["calm"]}))))
    code, _, err = krampus("simulate", "mall", "--pack", file, "--games", 1, "--max-turns", 5)
    assert code == 0 and "midnight never comes" in err


def any_pack(rng):
    def some(entries, fewest=1):
        chosen = rng.sample(sorted(entries), rng.randint(fewest, len(entries)))
        return cards({card: entries[card] | {"copies": rng.choice([0, 1, 1, 2, 9])} for card in chosen})

    def figure():
        return rng.choice([1, 2, 3, 5, 8, 20])

    gifts = {card: rng.sample(range(1, 7), rng.choice([1, 1, 2, 6])) for card in LISTS}
    figures = {card: {"attack": figure(), "defense": figure(), "virtue": figure() - 1} for card in MONSTERS}
    return small_pack(
        house_rules={"hp": rng.randint(1, 9), "item_price": figure(), "starting_hour": rng.randint(1, 11)},
        entry_dice=[rng.randint(1, 6) for _ in range(11)],
        lists=cards({card: {"gifts": [{"store": n, "wronged": "x"} for n in gifts[card]]} for card in LISTS}),
        monsters=cards(figures, kind="Demon", ranged=rng.random() < 0.5),
        encounters=some(ENCOUNTERS),
        items=some(ITEMS, 0),
        krampus=some(KRAMPUS),
    )


@pytest.mark.parametrize("bot", GAMES["mall"].bots)
def test_every_bot_plays_any_pack_and_never_wins_a_doomed_one(bot):
    for seed in range(scaled(15, 400)):
        rng = Random(seed)
        game = Mall(rng.randint(2, 6), pack=any_pack(rng))
        steps = play_out(game, [make_bot(game, bot)] * game.seats, seed, max_turns=60).steps
        state, appraiser = game.initial_state(), appraiser_of(game)
        for at, step in enumerate(steps):
            state = game.apply(state, step)
            if state.round and at % 40 == 0:
                assert 0 <= appraiser.chance(state) <= 1
        assert state.ending != "gifts" or not any(flaw.startswith(NEVER_WON) for flaw in flaws(game.box))
