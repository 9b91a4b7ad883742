"""Talk and calls at a table, and screens that hold its bots."""

import pytest

from krampus.mall.state import PORTAL
from krampus.tables import requests as r
from krampus.tables.ports import Work
from krampus.text import say
from tests.browser.scenes import scene
from tests.tables.hosting import DEAL, WITH_A_BOT, refused


def calls_seen(screen):
    return [(call["name"], call["seat"], call["rounds"]) for call in screen.unread(None)[-1]["talk"]["calls"]]


def test_a_call_is_shown_to_all_and_withdrawn_by_its_caller_and_nothing_is_stored(host):
    table = host.new_table(seats=[*WITH_A_BOT, {}])
    before, saves = table.everything(), host.store.gate.arrived
    with table.attend() as screen:
        table.ask(r.CallTeam, table.tokens[0], call="wait")
        heard, update = screen.unread()
        assert heard == {"type": "call", "seat": 0, "call": "wait"}
        assert update["talk"]["calls"] == [{"name": "wait", "seat": 0, "rounds": 3}]
        table.ask(r.CallTeam, table.tokens[2], call="follow")
        assert calls_seen(screen) == [("follow", 2, 3)]
        table.ask(r.CallTeam, table.tokens[0], call=None)
        assert screen.unread() == []
        table.ask(r.CallTeam, table.tokens[2], call=None)
        assert calls_seen(screen) == []
    assert (table.everything(), host.store.gate.arrived) == (before, saves)


def test_only_a_person_who_is_playing_can_call_and_only_what_makes_sense(host):
    table = host.new_table(seats=[*WITH_A_BOT, {}])
    assert [table.status(r.CallTeam, token, call="wait") for token in (None, table.host_token)] == [401, 403]
    assert {table.status(r.CallTeam, table.tokens[0], call=name) for name in ("help", "finish", "dance", "")} == {422}
    table.ask(r.LendSeat, table.tokens[2], seat=2)
    assert table.status(r.CallTeam, table.tokens[2], call="wait") == 422
    table.abandon()
    waiting = host.new_table(seats=WITH_A_BOT, wait=True)
    for other in (table, waiting, host.new_table(), host.new_table("sleigh", WITH_A_BOT, gifts=DEAL)):
        with refused(422, "cannot be made now"), other.watch() as screen:
            assert "talk" not in screen.unread()[0]
            other.ask(r.CallTeam, other.tokens[0], call="wait")


def test_a_wait_holds_the_bots_for_three_rounds_and_they_say_why(host):
    table = host.new_table(seats=WITH_A_BOT)
    table.ask(r.CallTeam, table.tokens[0], call="wait")
    with table.watch() as screen:
        for left in (3, 2, 1):
            assert calls_seen(screen) == [("wait", 0, left)]
            table.act("end")
        assert not [step for step in table.record()["steps"] if step.startswith("enter")]
        last = screen.unread()[-1]
        assert say(last["events"][0]["text"], ["Ann", "Bo"]) == "Bo waits for Ann, as asked."
        assert last["talk"]["calls"] == []
        table.act("end")
    assert [step for step in table.record()["steps"] if step.startswith("enter")]


def test_the_log_says_why_a_bot_let_its_turn_go_by_and_says_the_same_when_it_is_fetched_again(host):
    table = host.new_table(seats=[{}, {"bot": "steady"}, {"bot": "steady"}])
    with table.watch() as screen:
        for _ in range(8):
            table.act("end")
        shown = [event["text"] for update in screen.unread() for event in update["events"] if event["type"] == "waited"]
    assert shown == [line["text"] for line in table.ask(r.GetHistory)["log"] if line["type"] == "waited"]
    told = {say(text, ["Ann", "Bo", "Bo"]) for text in shown}
    assert "Bo saves the last monster for Ann." in told and "Bo stays put." not in told


def test_lending_a_seat_ends_its_call_and_its_stand_in_talks(host):
    table = host.new_table(seats=[{}, {"bot": "random"}, {}])
    table.ask(r.CallTeam, table.tokens[2], call="wait")
    with table.watch() as screen:
        table.ask(r.LendSeat, table.tokens[2], seat=2)
        talk = screen.unread()[-1]["talk"]
    assert (talk["calls"], [line["seats"] for line in talk["lines"]]) == ([], [[2]])


@pytest.mark.parametrize("still_thinking", [True, False])
def test_a_move_that_was_chosen_before_a_call_never_lands(host, caplog, still_thinking):
    host.runner.instead[Work.POSITION] = lambda *_: "enter:1"
    (thinking := host.runner.gates[Work.POSITION]).is_shut = still_thinking
    table = host.new_table(seats=[{"bot": "steady"}, {}], speed="slow")
    with table.watch():
        table.ask(r.CallTeam, table.tokens[1], call="wait")
        host.let_through(thinking)
        host.wait(10)
    assert (thinking.arrived, table.record()["steps"][-1], caplog.records) == (1, "end", [])


def test_talk_changes_no_choice_of_any_bot(host):
    def steps(watched):
        host.dice.__init__()
        table = host.new_table(seats=[{}, {"bot": "casual"}, {"bot": "steady"}, {"bot": "expert"}])
        with (table if watched else host.new_table(wait=True)).watch():
            for _ in range(5):
                table.act("end")
        return table.record()["steps"]

    assert steps(watched=True) == steps(watched=False)


def test_expert_is_silent_until_it_has_moved_and_a_plan_that_fails_stops_nothing(host, caplog):
    table = host.new_table(seats=[{}, {"bot": "expert"}])
    host.dice.roll = lambda chance: "1" if chance.purpose == "entry" else chance.urn[0]
    with table.watch() as screen:
        assert screen.unread()[0]["talk"]["headings"] == []
        table.act("end")
        (tried,) = [step for step in table.record()["steps"] if step.startswith("enter")]
        assert screen.unread()[-1]["talk"]["headings"] == [{"seat": 1, "place": int(tried[-1]), "sure": False}]
        host.runner.instead[Work.POSITION] = lambda loaded, bot, state, seed: "end"  # a plan has no seed
        table.act("end")
    assert table.get()["to_act"] == 0 and "plan could not be worked out" in caplog.text


def test_every_rattle_is_heard_at_a_table_without_bots_up_to_the_limit(host):
    host.restart(remarks=3)
    table = host.open_record(scene("mall-capture").model_dump(exclude_none=True))
    captive = [each["place"] for each in table.get()["view"]["shoppers"]].index(PORTAL)
    with table.attend() as screen:
        statuses = [table.status(r.CallTeam, table.tokens[captive], call="help") for _ in range(4)]
        assert [message.get("type") for message in screen.unread()] == ["call", None, "call", "call"]
    assert statuses == [200, 200, 200, 429]


def test_bots_wait_for_every_hold_and_a_repeat_does_not_lengthen_one(host):
    table = host.new_table(seats=[*WITH_A_BOT, {}])
    for _ in range(2):
        table.ask(r.Hold, table.host_token, seconds=10, id="once")
        host.wait(4)
    table.ask(r.Hold, table.tokens[2], seconds=60)
    table.act("end")
    table.ask(r.Hold, table.tokens[2], seconds=0)
    host.wait(1)
    assert table.get()["to_act"] == 1
    host.wait(1)
    assert table.get()["to_act"] == 2


def test_a_skip_ends_a_hold_and_a_hold_needs_a_token_and_has_a_limit(host):
    table = host.new_table(seats=[*WITH_A_BOT, {}])
    assert table.status(r.Hold, seconds=1) == 401
    assert [table.status(r.Hold, table.tokens[0], seconds=seconds) for seconds in (-1, 61, 60)] == [422, 422, 200]
    table.act("end")
    assert table.get()["to_act"] == 1
    table.ask(r.Skip, table.tokens[2])
    assert table.get()["to_act"] == 2


def test_presence_says_whether_a_screen_shows_the_board_to_the_room(host):
    table = host.new_table()
    with table.attend(table.tokens[0]) as phone:
        with table.attend() as tv:
            assert "board" not in phone.unread("presence")[-1]
            tv.send(r.Hello(type="hello", board=True))
            assert phone.unread("presence")[-1]["board"] is True
        assert "board" not in phone.unread("presence")[-1]
