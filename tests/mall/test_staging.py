"""What the presenter makes of a game's moments: stakes, quiet beats, whom gifts are for, and awards."""

from collections import Counter

import pytest

from krampus.catalog import make_bot, make_game, presenter_of
from krampus.core.playout import play_out
from krampus.core.record import Seat, events_of, make_record
from krampus.core.telling import event_type
from krampus.mall import events
from krampus.mall.pack import load_pack, pack_to_data, shipped_packs
from krampus.mall.presenter.awards import awards
from krampus.tables import play, snapshots
from krampus.text import say
from tests.mall.scenes import EXPANSION, Scene
from tests.scale import scaled


def staged(scene, step, kind):
    """How the first event of a kind is told, when the scene takes this step."""
    story = []
    scene.game.apply(scene.state, str(step), story)
    event, state = next(told for told in story if event_type(told[0]) == kind)
    return presenter_of(scene.game).tell(event).given(state)


def fight(*monsters, store=1, encounter="lone", **shopper):
    return Scene(pack=EXPANSION).stock(store, *monsters, encounter=encounter).put(0, store, 1, **shopper)


@pytest.mark.parametrize(
    ("scene", "stakes"),
    [
        (fight("troll"), "last_monster"),
        (fight("troll", "satyr"), None),
        (fight("troll", encounter=None), None),  # no gift comes of it
        (fight("troll", store=3), None),  # only a shopper in the lobby needs its gift
        (fight("troll", store=3).put(1, 3, 4), "last_monster"),
        (fight("ogre"), None),  # it takes more hits
    ],
)
def test_an_attack_matters_if_it_could_win_a_gift(scene, stakes):
    assert staged(scene.after("attack:1"), 1, "attack_rolled").stakes == stakes


@pytest.mark.parametrize(
    ("scene", "stakes"),
    [
        (fight("troll", hp=1), "last_heart"),
        (fight("troll", hp=2), None),
        (fight("wolf", hp=2), "last_heart"),
        (fight("troll", hp=1).hand(0, "angel"), None),
    ],
)
def test_a_defence_matters_if_it_could_end_in_the_portal(scene, stakes):
    assert staged(scene.after().end_turns(), 10, "defense_rolled").stakes == stakes


def test_a_rescue_is_staged_alike_whatever_the_die_shows_and_a_bot_is_quick_about_it():
    scene = Scene().set(hour=8).capture(1).do("rescue:1")
    (told,) = {staged(scene, face, "rescue_rolled")._replace(text=None, success=None) for face in scene.urn}
    assert told.stakes == "rescue" and 3 * told.beat < told.personal_beat


@pytest.mark.parametrize(
    ("scene", "card", "quiet"),
    [
        (fight("troll"), "rage", False),
        (fight("troll", store=4), "rage", True),
        (fight("troll"), "howl", True),  # it is for Beasts
        (fight("beast"), "howl", False),
        (fight("troll"), "brood", False),
        (fight("troll", store=2), "brood", True),
        (fight("troll"), "whip", False),
        (fight("troll").put(1, 1, 4), "whip", True),
        (fight("troll"), "frost", False),
        (fight("troll").put(1, 1, 4), "frost", True),
        (Scene(pack=EXPANSION), "tick", False),
    ],
)
def test_a_krampus_card_passes_quickly_only_if_it_touches_nobody(scene, card, quiet):
    told = staged(scene.after().to_krampus(), card, "krampus_played")
    assert (told.stakes == "low", told.beat < 1000) == (quiet, quiet) and told.beat > 1


def test_a_gift_names_whom_it_is_for():
    game = make_game("mall", {"players": 2, "lists": ["family", "office"]})
    told = [say(presenter_of(game).tell(events.GiftGained(0, 4, card)).text, "AB") for card in ("family", "office")]
    assert "Mum, whose best jumper you boiled" in told[0] and "the intern" in told[1]


def is_roll(event, kind, success):
    return isinstance(event, kind) and (event.face >= event.check.need) == success


COUNTED = {
    "rescues": lambda event: is_roll(event, events.RescueRolled, True),
    "dodges": lambda event: is_roll(event, events.DefenseRolled, True),
    "barred": lambda event: is_roll(event, events.EntryRolled, False),
    "entries": lambda event: is_roll(event, events.EntryRolled, True),
    "misses": lambda event: is_roll(event, events.AttackRolled, False),
    "monsters": lambda event: isinstance(event, events.MonsterDefeated),
    "most_monsters": lambda event: isinstance(event, events.MonsterDefeated),
    "items_given": lambda event: isinstance(event, events.ItemGiven),
    "captures": lambda event: isinstance(event, events.Captured),
    "gifts": lambda event: isinstance(event, events.GiftGained),
}


@pytest.mark.parametrize(
    ("players", "pack"), [(2, "standard"), (6, "standard"), (4, "rauhnaechte"), (6, "little-ones")]
)
def test_everybody_gets_one_award_that_is_true_and_unlike_the_others(players, pack):
    game = make_game("mall", {"players": players, "pack": pack_to_data(load_pack(shipped_packs()[pack]))})
    checked = 0
    for number in range(scaled(6, 200)):
        steps = play_out(game, [make_bot(game, "steady")] * players, 3, number).steps
        given, happened = awards(game, steps), list(events_of(game, steps))
        assert [award["seat"] for award in given] == list(range(players))
        assert len({say(award["title"]) for award in given}) == players
        for award in given:
            name, seat = award["title"]["key"].removeprefix("award."), award["seat"]
            if name in COUNTED:
                counts = Counter(event.seat for event in filter(COUNTED[name], happened))
                assert award["text"]["args"]["count"] == counts[seat] > 0
                assert name != "most_monsters" or counts[seat] == max(counts.values())
                checked += 1
            elif name == "last_blow":
                assert isinstance(happened[-1], events.GiftGained)
                assert seat == [event for event in happened if isinstance(event, events.MonsterDefeated)][-1].seat
    assert checked


def test_a_table_has_awards_only_once_it_is_over():
    game = make_game("mall", {"players": 2})
    steps = list(play_out(game, [make_bot(game, "steady")] * 2, 3).steps)
    seats = [Seat(name="x", piece=piece) for piece in game.pieces[:2]]

    def history(steps):
        return snapshots.history(play.table_of(make_record(game, seats, steps)), steps)

    assert len(history(steps)["awards"]) == 2 and "awards" not in history(steps[:-1])
