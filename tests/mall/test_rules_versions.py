"""What version 2 of the rules changed, and the house rule that every monster hunts."""

import json
from pathlib import Path

import pytest

import krampus
from krampus.catalog import make_game, presenter_of
from krampus.rulebooks import rulebook_markdown
from krampus.text import say
from tests.mall.scenes import ENCOUNTERS, Scene, cards, fight, small_pack

HARD_DOORS = small_pack(
    entry_dice=[5] * 11,
    encounters=cards(ENCOUNTERS | {"gate": {"monsters": ["satyr"], "door": 3}}),
    items=cards({"socks": {"effect": "stealth", "amount": 1, "lasting": True}}),
)


@pytest.mark.parametrize(("version", "needed"), [(1, 6), (2, 5)])
def test_m7_stealth_lowers_a_door_after_the_cap_from_version_2(version, needed):
    scene = Scene(pack=HARD_DOORS, rules_version=version).stock(1, "satyr", encounter="gate").hand(0, "socks")
    assert presenter_of(scene.game).offer(scene.state, "enter:1")["odds"]["need"] == needed
    assert [scene.after("enter:1", face).shopper(0).place for face in (needed - 1, needed)] == [0, 1]


def test_a_one_use_reach_says_that_it_is_for_the_next_attack_and_is():
    scene = fight("satyr", "satyr").hand(0, "dart", "drum")
    rules = presenter_of(scene.game).components()["items"]["dart"]["rules"]
    assert say(rules) == "Use once: your next attack this turn can be up to 2 slots to either side."
    assert scene.do("play:dart", "attack:2", 1, "play:drum").legal("attack") == {"attack:1"}


def test_new_games_take_version_2_and_an_old_record_keeps_version_1(tmp_path):
    assert make_game("mall", {}).rules_version == 2
    krampus.read_record(Path(__file__).parents[1] / "samples" / "mall-won.json").write(tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_bytes())["rules"] == 1


@pytest.mark.parametrize(("always_hunt", "due"), [(False, ("prowler", None)), (True, ("defense", 1))])
def test_m17_by_the_house_rule_any_monster_attacks_the_nearest_player(always_hunt, due):
    scene = Scene(always_hunt=always_hunt).stock(1, "satyr").put(0, 1, 4).put(1, 1, 3)
    assert scene.end_turns().due == due


def test_m17_dice_part_two_spaces_that_are_equally_near_a_hunter():
    scene = Scene(always_hunt=True).stock(1, None, "satyr").put(0, 1, 1).put(1, 1, 3).end_turns()
    assert [scene.due, scene.after("2-5").due, scene.after("5-2").due] == [
        ("aim", None),
        ("defense", 0),
        ("defense", 1),
    ]


def test_the_house_rule_is_kept_in_records_and_labelled(tmp_path):
    krampus.play(krampus.load("mall", players=2, always_hunt=True), "steady").write(tmp_path / "hunt.json")
    game = krampus.read_record(tmp_path / "hunt.json").game
    assert game.options["always_hunt"] and "House rule: Every monster hunts" in str(game.initial_state())
    for always_hunt in (False, True):
        rules = make_game("mall", {"always_hunt": always_hunt})
        assert ("hunts" in say(presenter_of(rules).components()["house_rules"])) == always_hunt
        assert ("just glares" in rulebook_markdown(rules)) != always_hunt
