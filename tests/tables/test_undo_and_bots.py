"""Taking actions back, and when bots move."""

from krampus.mall.state import PORTAL
from krampus.tables import requests as r
from krampus.tables.ports import Work
from tests.browser.scenes import find_record
from tests.tables.hosting import DEAL, WITH_A_BOT, refused


def test_undo_takes_back_one_action_at_a_time_and_the_revision_only_rises(host):
    table = host.new_table(seats=[{}] * 3)
    start, record = table.everything()
    middle = table.act("end")
    table.act("end")
    with table.watch() as screen:
        assert table.undo(1) == middle | {"revision": 4}
        assert screen.unread()[-1]["undone"]
    assert table.undo(0) == start | {"revision": 5}
    assert table.record() == record
    assert table.status(r.Act, table.tokens[0], revision=start["revision"], action="end") == 409


def test_only_its_own_seat_takes_an_action_back_and_only_once(host):
    table = host.new_table()
    now = table.act("end")
    assert now["undo"] == {"seat": 0}
    statuses = [table.status(r.Undo, token, revision=2) for token in (None, table.host_token, table.tokens[1])]
    assert (statuses, table.get()) == ([401, 403, 403], now)
    assert [table.status(r.Undo, table.tokens[0], revision=2) for _ in range(2)] == [200, 409]


def test_undo_stops_at_chance_and_says_why(host):
    table = host.new_table("sleigh", gifts=DEAL)
    with refused(422, "nothing to take back"):
        table.undo(1)
    rolled = table.act("roll")
    table.act("keep:123")
    assert table.undo(1)["view"] == rolled["view"]
    before = table.everything()
    with refused(422, "last roll or card"):
        table.undo(1)
    assert before[0]["undo"] == {"why": {"key": "undo.chance"}}
    assert table.everything() == before


def test_undo_survives_a_restart_both_ways(host):
    table = host.new_table(seats=[{}] * 3)
    start = table.get()
    table.act("end", "end")
    undone = table.undo(1)
    host.restart()
    assert table.get() == undone
    assert table.undo(0) == start | {"revision": undone["revision"] + 1}


def test_undo_reaches_into_the_steps_of_an_uploaded_record(host):
    old = host.new_table(seats=[{}] * 3)
    old.act("end", "end")
    table = host.open_record(old.record())
    undone = table.undo(1)
    host.restart()
    assert (table.get(), table.record()["steps"]) == (undone, old.record()["steps"][:-1])


def test_undo_takes_a_bots_reply_back_too(host):
    host.runner.instead[Work.POSITION] = lambda *_: "end"
    table = host.new_table(seats=[*WITH_A_BOT, {}])
    start, record = table.everything()
    table.act("end")
    assert table.get()["to_act"] == 2
    assert table.undo(0) == start | {"revision": 4}
    assert table.record() == record


def test_a_bots_move_that_was_thought_out_before_an_undo_never_lands(host, caplog):
    host.runner.instead[Work.POSITION] = lambda *_: "end"
    (thinking := host.runner.gates[Work.POSITION]).is_shut = True
    table = host.new_table(seats=[*WITH_A_BOT, {}])
    table.act("end")
    assert host.new_table().act("end")["to_act"] == 1  # nor does its thinking hold up other tables
    table.undo(0)
    again = table.act("end")  # the very position that it is thinking about
    host.let_through(thinking)
    assert (table.get(), thinking.arrived) == (again, 2)
    host.let_through(thinking)
    assert table.get()["revision"] == again["revision"] + 1
    assert not caplog.records


def test_bots_alone_play_a_game_to_its_end_in_the_background(host):
    table = host.new_table(seats=[{"bot": "steady"}, {"bot": "random"}])
    assert table.tokens == [None, None]
    assert table.get()["outcome"]["reason"] in ("gifts", "midnight", "portal")
    assert Work.POSITION not in host.runner.gates


def test_a_bot_that_we_lack_is_stood_in_for(host):
    seats = [{"name": "Nick", "piece": "santa"}, {"name": "Future", "piece": "krampus", "bot": "oracle"}]
    assert host.open_record("sleigh-won.json", seats=seats, steps=[]).get()["to_act"] == 0


def test_a_bot_that_keeps_failing_is_stood_in_for(host, caplog):
    asked = []

    def choose(loaded, bot, state, seed):
        asked.append(bot)
        return {"steady": "end"}[bot]

    host.runner.instead[Work.POSITION] = choose
    table = host.new_table(seats=[{"bot": "casual"}, {}])
    for _ in range(2):
        assert table.get()["to_act"] == 0
        host.wait(2)
    assert (table.get()["to_act"], asked) == (1, ["casual", "casual", "steady"])
    assert "will try again" in caplog.text


def test_a_bot_tries_again_after_the_store_has_failed(host, caplog):
    table = host.new_table("sleigh", WITH_A_BOT, "slow")
    host.store.is_full = True
    table.ask(r.Skip, table.host_token)
    assert table.get()["revision"] == 1 and "will try again" in caplog.text
    host.store.is_full = False
    host.wait(2)
    assert table.get()["to_act"] == 0


def test_a_bot_moves_once_the_screens_have_shown_the_last_move(host):
    table = host.new_table("sleigh", WITH_A_BOT, "normal")
    with table.watch() as screen:
        host.wait(1.01)
        seconds = sum(event["beat"] for event in screen.unread()[-1]["events"]) / 1000
        host.wait(seconds - 0.01)
        assert table.get()["revision"] == 2
        host.wait(0.02)
        assert table.get()["revision"] == 3


def test_skip_hurries_the_bots_only_until_a_person_acts(host):
    table = host.new_table(seats=[*WITH_A_BOT, {"bot": "steady"}], speed="slow")
    with table.watch():
        for round_number in (1, 2):
            waiting = table.act("end")
            assert (table.status(r.Skip), table.get()) == (401, waiting)
            table.ask(r.Skip, table.tokens[0])
            assert (table.get()["round"], table.get()["to_act"]) == (round_number + 1, 0)


def test_among_bots_alone_skip_skips_one_pause(host):
    table = host.new_table("sleigh", [{"bot": "casual"}] * 2, "slow")
    with table.watch():
        table.ask(r.Skip, table.host_token)
        assert table.get()["revision"] == 2


def test_a_new_speed_is_pushed_to_all_and_frees_a_waiting_bot(host):
    table = host.new_table("sleigh", WITH_A_BOT, "slow")
    assert table.status(r.SetSpeed, speed="instant") == 401
    assert table.status(r.SetSpeed, table.host_token, speed="warp") == 422
    with table.watch() as screen:
        table.ask(r.SetSpeed, table.tokens[0], speed="instant")
        before, pushed, *_ = screen.unread()
    assert (pushed["speed"], pushed["revision"], pushed["view"]) == ("instant", before["revision"], before["view"])
    assert table.get()["to_act"] == 0


def test_a_faster_table_gives_an_event_less_time(host):
    def beat(speed):
        table = host.new_table("sleigh", speed=speed)
        with table.watch() as screen:
            table.act("roll")
            return screen.unread()[-1]["events"][0]["beat"]

    assert beat("slow") > beat("normal") > beat("fast") > beat("instant") == 0


def test_paced_bots_play_only_while_somebody_watches(host):
    table = host.new_table("sleigh", WITH_A_BOT, "fast")
    host.wait(60)
    assert table.get()["revision"] == 1
    with table.watch():
        host.wait(1)
        assert table.get()["revision"] == 2


def test_a_captives_skip_stops_at_their_missed_turn(host):
    def captive(game, state):
        return state.shoppers[0].place == PORTAL and state.seat == 3 and state.hour < 6

    record = find_record("mall", {}, captive).model_dump()
    for seat in record["seats"][1:]:
        seat["bot"] = "random"
    table = host.open_record(record, "slow")
    with table.watch() as screen:
        table.ask(r.Skip, table.tokens[0])
        first, *_, last = screen.unread()
    assert last["round"] == first["round"] + 1 and any(event["beat"] for event in last["events"])
