"""What bots say is what they do, and what a person calls is heeded."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from krampus.core.teamwork import Team
from krampus.mall.game import Mall
from krampus.mall.pack import load_pack, shipped_packs
from krampus.mall.state import LOBBY, PORTAL
from krampus.mall.tactics.route import one_hit_left
from krampus.mall.teamwork import MallTeamwork
from krampus.text import say
from scripts.odd_packs import odd_pack
from tests.mall.scenes import EXPANSION, Scene
from tests.mall.teams import bot_turns
from tests.scale import scaled

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
CALLS = ("follow", "wait", "finish", "help")


@cache
def games():
    packs = [*map(load_pack, shipped_packs().values()), EXPANSION]
    return [Mall(players, pack=packs[players * 3 % len(packs)]) for players in range(2, 7)]


@cache
def turns(bot, count, calls=()):
    """Each with its game. What a bot buys in its turn may change its mind, and it could not have said so."""
    played = [(game, bot_turns(game, bot, seed, calls)) for seed in range(count) for game in [games()[seed % 5]]]
    return [(game, turn) for game, each in played for turn in each if turn.actions[0] != "buy"]


def is_borne_out(turn):
    """None if it promised nothing."""
    key, args = turn.said["key"], turn.said.get("args", {})
    match key:
        case "talk.come" | "talk.spare" | "talk.rest" | "talk.rest.lobby" | "talk.wait" | "talk.wait.lobby":
            return not turn.did("attack") and not turn.did("enter")
        case "talk.cannot_wait":
            return bool(turn.did("attack"))
        case "talk.retreat":
            return bool(turn.did("leave"))
        case "talk.rescue" | "talk.rescue_first":
            return turn.did("rescue")[:1] == [f"rescue:{args['friends'][0]['seat']}"]
    return turn.went_for(turn.heading["place"]) if turn.heading and turn.heading["sure"] else None


@pytest.mark.parametrize(("bot", "calls"), [("steady", ()), ("casual", ()), ("steady", CALLS)])
def test_a_bot_does_all_that_it_says_for_certain(bot, calls):
    kept = Counter()
    for _, turn in turns(bot, scaled(10, 150), calls):
        assert is_borne_out(turn) is not False, turn
        kept[turn.said["key"] or bool(turn.heading)] += 1
        for line in turn.talk["lines"]:
            assert " ." not in say(line["text"], NAMES)  # nobody is missing from it
    assert kept["talk.come"] and kept["talk.spare"] and kept[True] > 50


def test_steady_never_lets_a_turn_go_by_or_sets_out_without_a_word_or_a_mark():
    for _, turn in turns("steady", scaled(10, 150), ()):
        assert turn.said["key"] or turn.actions != ["end"]
        assert turn.heading or turn.said["key"] or not turn.did("enter")


def test_bots_that_are_fighting_or_on_their_way_keep_quiet_among_themselves():
    spoken = [turn.said["key"] for _, turn in turns("steady", scaled(10, 150), ())]
    assert "talk.go" not in spoken and spoken.count(None) > 0.7 * len(spoken)


@pytest.mark.parametrize(("bot", "count"), [("casual", scaled(10, 150)), ("expert", scaled(4, 40))])
def test_where_a_bot_only_thinks_that_it_will_go_is_mostly_right(bot, count):
    guesses = [turn for _, turn in turns(bot, count, ()) if turn.heading and not turn.heading["sure"]]
    assert len(guesses) > 20
    assert sum(turn.went_for(turn.heading["place"]) for turn in guesses) > 0.75 * len(guesses)


def test_expert_promises_nothing_and_speaks_of_waiting_only_after_it_has_waited():
    last = {}
    for game, turn in turns("expert", scaled(4, 40), ()):
        assert is_borne_out(turn) is None or turn.said["key"].startswith("talk.rest")
        if turn.said["key"] in ("talk.come.maybe", "talk.spare.maybe"):
            assert one_hit_left(game.box, turn.state.stores[turn.me.place - 1])
            before = last[turn.state.seat]
            assert not before.did("attack") or before.did("play")  # an item may give a second attack
        last[turn.state.seat] = turn


def test_every_call_is_heeded_and_lapses():
    heeded = Counter()
    for game, turn in turns("steady", scaled(10, 150), CALLS):
        if not turn.team.calls or turn.did("rescue"):
            continue
        (call,), (shown,), place = turn.team.calls, turn.talk["calls"], turn.me.place
        assert 1 <= shown["rounds"] <= 3
        if call.name == "wait":
            last_hit = place and one_hit_left(game.box, turn.state.stores[place - 1])
            assert not (last_hit and turn.did("attack")) or turn.did("enter")  # an item can take it to another fight
            assert all(turn.state.stores[int(action[-1]) - 1].encounter for action in turn.did("enter"))
        elif call.name == "finish" and place == call.place:
            assert turn.did("attack")
        elif call.name == "follow" and place != call.place:
            assert turn.went_for(call.place)
        else:
            continue
        heeded[call.name] += 1
    assert min(heeded[name] for name in CALLS[:3]) > 10


@pytest.mark.parametrize("seed", range(scaled(2, 60)))
def test_with_any_cards_a_call_at_any_moment_gets_legal_moves_and_whole_sentences(seed):
    game, rng = Mall(2 + seed % 5, pack=odd_pack(Random(seed))), Random(seed)
    teamwork = MallTeamwork(game)

    def look(state, team):
        if state.round <= 20 and (names := teamwork.can_call(state, team, 0)):
            team = teamwork.called(state, team, 0, rng.choice(names))
            assert all(say(line["text"], NAMES) for line in teamwork.talk(state, team)["lines"])
            assert not state.seat or teamwork.obey(state, team) in (None, *game.legal_actions(state))

    assert bot_turns(game, "steady", seed, CALLS, look)


class Party:
    """Ann and her bots, in a scene. Lists are 1, 2, 4 for Ann, and each next seat's is one store on."""

    def __init__(self, scene, bots="steady"):
        self.scene, self.teamwork = scene, MallTeamwork(scene.game)
        self.team = Team((None, *[bots] * (scene.game.seats - 1)))

    def call(self, name, seat=0):
        assert name in self.teamwork.can_call(self.scene.state, self.team, seat)
        self.team = self.teamwork.called(self.scene.state, self.team, seat, name)
        return self

    def do(self, action, *rolls):
        before = self.scene.state
        self.team = self.teamwork.moved(before, action, self.scene.do(action, *rolls).state, self.team)
        return self

    @property
    def lines(self):
        return [say(line["text"], NAMES) for line in self.teamwork.talk(self.scene.state, self.team)["lines"]]

    @property
    def order(self):
        return self.teamwork.obey(self.scene.state, self.team)


def one_left(players=2, **options):
    """Bo stands before the last monster of store 2, whose gift Ann needs."""
    scene = Scene(players, **options)
    scene.stock(2, "satyr", encounter=scene.state.encounters.cards[0])
    return scene.edit(0, needs=(1, 2)).put(1, 2, 1, needs=(2, 3))


def test_bots_that_wait_for_a_person_say_so_together_and_finish_when_told():
    party = Party(one_left(3).put(2, 2, 1, needs=(2,)))
    assert party.lines == ["Come to Store 2, Ann! We're saving the last monster."]
    assert party.call("finish").lines == ["Right! We'll finish it at Store 2."]
    assert party.do("end").order == "attack:1"
    assert party.do("attack:1", 10).team.calls == ()


def test_a_bot_that_has_run_out_of_patience_warns_and_can_be_told_to_wait():
    party = Party(one_left().put(0, 5, 1).set(round=40))
    assert party.lines == ["Sorry, Ann! I can't wait any longer at Store 2."]
    assert party.call("wait").lines == ["I'll wait at Store 2, Ann."]
    assert not party.do("leave").do("end").order.startswith("attack")


def test_a_wait_ends_when_its_caller_enters_a_store_and_not_at_a_door_that_holds():
    assert Party(one_left().set(hour=9)).call("wait").do("enter:2", 1).team.calls
    assert not Party(one_left().set(hour=9)).call("wait").do("enter:2", 6).team.calls


@pytest.mark.parametrize("bot", ["casual", "steady", "expert"])
def test_followers_take_the_door_that_their_leader_tried(bot):
    party = Party(Scene(), bot).call("follow")
    assert party.lines == ["Lead the way, Ann!"]
    assert party.do("enter:6", 1).lines == ["I'm with you, Ann: Store 6 it is!"]
    assert party.do("end").order == "enter:6"


def test_a_rattle_brings_the_bot_that_can_best_be_spared_and_ends_with_the_rescue():
    scene = Scene(3).capture(0).set(seat=2)
    scene.stock(3, "satyr", "satyr", "satyr", encounter=scene.state.encounters.cards[0])
    party = Party(scene.put(1, 3, 1, needs=(3,)).put(2, 3, 1, needs=(5,)).edit(0, needs=(1,))).call("help")
    assert party.lines == ["Help! Get me out of here!", "Hold on, Ann! I'm coming for you."]
    assert party.teamwork.talk(scene.state, party.team)["headings"] == [{"seat": 2, "place": PORTAL, "sure": True}]
    assert party.teamwork.obey(scene.state._replace(seat=1), party.team) is None
    assert (party.order, party.do("leave").order) == ("leave", "rescue:0")
    assert party.do("rescue:0", 6).team.calls == ()


def test_bots_that_were_coming_anyway_answer_a_rattle_in_one_line_with_the_one_that_is_sent():
    party = Party(Scene(3).capture(0).set(seat=1).put(1, 3, 1).put(2, 4, 1)).call("help")
    assert party.lines[1:] == ["Hold on, Ann! We're coming for you."]


def test_a_bot_that_has_nearly_won_its_gift_says_why_it_stays():
    party = Party(one_left().capture(0).edit(0, needs=(1,)).set(seat=1)).call("help")
    assert (party.lines[1:], party.order) == (["Sorry, Ann! I have nearly won my gift."], None)


def test_a_person_whose_list_is_done_is_told_who_needs_them_even_with_no_bots():
    scene = one_left(3).edit(0, needs=()).edit(2, needs=(2, 5))
    party = Party(scene, bots=None)
    assert party.lines == ["Bo and Cy need you at Store 2, Ann."]
    scene.put(0, 2, 1)
    assert party.lines == ["Ann, save the last monster for Cy."]
    scene.put(2, 2, 1)
    assert party.lines == ["Bo and Cy need you in this fight, Ann."]
    scene.capture(2)
    assert party.lines == ["Cy needs a rescue from the lobby, Ann."]
    scene.put(0, LOBBY, 0)
    assert party.call("help", 2).lines == ["Help! Get me out of here!", "Cy needs you at the portal, Ann."]
