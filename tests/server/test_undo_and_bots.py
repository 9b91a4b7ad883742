"""Taking actions back, and when bots move."""

import threading

from krampus.mall.state import PORTAL
from krampus.server import thinkers
from krampus.server.table import PACE
from tests.browser.scenes import find_record
from tests.server.tables import DEAL, WITH_A_BOT, Table, client_of, ok, post, sit_down, until, upload


def test_undo_takes_back_one_action_at_a_time_and_the_revision_only_rises(http):
    table = sit_down(http, seats=[{}] * 3)
    start, record = table.everything()
    middle = table.act("end")
    table.act("end")
    with table.watch() as socket:
        socket.receive_json()
        assert ok(table.undo(1)) == middle | {"revision": 4}
        assert socket.receive_json()["undone"]
    assert ok(table.undo(0)) == start | {"revision": 5}
    assert table.get("/record") == record
    assert table.post("actions", table.tokens[0], revision=start["revision"], action="end").status_code == 409


def test_only_its_own_seat_takes_an_action_back_and_only_once(http):
    table = sit_down(http)
    now = table.act("end")
    assert now["undo"] == {"seat": 0}
    refused = [table.post("undo", token, revision=2).status_code for token in (None, table.host, table.tokens[1])]
    assert (refused, table.get()) == ([401, 403, 403], now)
    assert [table.post("undo", table.tokens[0], revision=2).status_code for _ in range(2)] == [200, 409]


def test_undo_stops_at_chance_and_says_why(http):
    table = sit_down(http, "sleigh", gifts=DEAL)
    assert "nothing to take back" in table.undo(1).json()["detail"]
    rolled = table.act("roll")
    table.act("keep:123")
    assert ok(table.undo(1))["view"] == rolled["view"]
    before, refusal = table.everything(), table.undo(1)
    assert refusal.status_code == 422 and "last roll or card" in refusal.json()["detail"]
    assert before[0]["undo"] == {"why": refusal.json()["text"]}
    assert table.everything() == before


def test_undo_survives_a_restart_both_ways(tmp_path):
    with client_of(tmp_path) as http:
        table = sit_down(http, seats=[{}] * 3)
        start = table.get()
        table.act("end", "end")
        undone = ok(table.undo(1))
    with client_of(tmp_path) as table.http:
        assert table.get() == undone
        assert ok(table.undo(0)) == start | {"revision": undone["revision"] + 1}


class Idler:
    """Ends its turn, but only when the test lets it."""

    def __init__(self, monkeypatch):
        self.thinking, self.go = threading.Semaphore(0), threading.Semaphore(0)
        monkeypatch.setattr(thinkers, "_bot", lambda *_: self)

    def choose(self, state, legal, rng):
        self.thinking.release()
        assert self.go.acquire(timeout=60)
        return "end"


def test_undo_takes_a_bots_reply_back_too(http, monkeypatch):
    Idler(monkeypatch).go.release()
    table = sit_down(http, seats=[*WITH_A_BOT, {}])
    start, record = table.everything()
    table.act("end")
    assert table.settled()["to_act"] == 2
    assert ok(table.undo(0)) == start | {"revision": 4}
    assert table.get("/record") == record


def test_a_bots_move_that_was_thought_out_before_an_undo_never_lands(http, monkeypatch, caplog):
    bot = Idler(monkeypatch)
    table = sit_down(http, seats=[*WITH_A_BOT, {}])
    table.act("end")
    assert bot.thinking.acquire(timeout=60)
    assert sit_down(http).act("end")["to_act"] == 1  # nor does its thinking hold up other tables
    ok(table.undo(0))
    again = table.act("end")  # the very position that it is thinking about
    bot.go.release()
    assert bot.thinking.acquire(timeout=60)
    assert table.get() == again
    bot.go.release()
    assert table.settled()["revision"] == again["revision"] + 1
    assert not caplog.records


def test_bots_alone_play_a_game_to_its_end(http):
    table = sit_down(http, seats=[{"bot": "steady"}, {"bot": "random"}])
    assert table.tokens == [None, None]
    assert table.settled()["outcome"]["reason"] in ("gifts", "midnight", "portal")


def test_a_bot_that_this_server_lacks_is_stood_in_for(http):
    seats = [{"name": "Nick", "piece": "santa"}, {"name": "Future", "piece": "krampus", "bot": "oracle"}]
    assert upload(http, "sleigh-won.json", seats=seats, steps=[]).settled()["to_act"] == 0


def test_bots_wait_for_the_speed_and_skip_hurries_them_only_until_a_person_acts(http):
    table = sit_down(http, seats=[*WITH_A_BOT, {"bot": "steady"}], speed="slow")
    with table.watch() as socket:
        socket.receive_json()
        for round_number in (1, 2):
            waiting = table.act("end")
            sit_down(http, "sleigh", WITH_A_BOT).settled()  # a whole turn of a bot that does not wait
            assert table.post("skip", None).status_code == 401
            assert table.get() == waiting
            assert table.post("skip", table.tokens[0]).status_code == 204
            assert table.settled()["round"] == round_number + 1


def test_among_bots_alone_skip_skips_one_pause(http):
    table = sit_down(http, "sleigh", [{"bot": "casual"}] * 2, "slow")
    with table.watch() as socket:
        socket.receive_json()
        table.post("skip", table.host)
        until(lambda: table.get()["revision"] > 1)
        sit_down(http, "sleigh", WITH_A_BOT).settled()
        assert table.get()["revision"] == 2


def test_a_new_speed_is_pushed_to_all_and_frees_a_waiting_bot(http):
    table = sit_down(http, "sleigh", WITH_A_BOT, "slow")
    assert table.post("speed", None, speed="instant").status_code == 401
    assert table.post("speed", table.host, speed="warp").status_code == 422
    with table.watch() as socket:
        before = socket.receive_json()
        ok(table.post("speed", table.tokens[0], speed="instant"))
        pushed = socket.receive_json()
    assert (pushed["speed"], pushed["revision"], pushed["view"]) == ("instant", before["revision"], before["view"])
    assert table.settled()["to_act"] == 0


def test_a_faster_table_gives_an_event_less_time(http):
    def beat(speed):
        table = sit_down(http, "sleigh", speed=speed)
        with table.watch() as socket:
            socket.receive_json()
            table.act("roll")
            return socket.receive_json()["events"][0]["beat"]

    assert beat("normal") > beat("fast") > beat("instant") == 0


def test_paced_bots_play_only_while_somebody_watches(http, monkeypatch):
    monkeypatch.setitem(PACE, "fast", 0.0)
    table = sit_down(http, "sleigh", WITH_A_BOT, "fast")
    sit_down(http, "sleigh", WITH_A_BOT).settled()
    assert table.get()["revision"] == 1
    with table.watch():
        assert table.settled()["to_act"] == 0


def test_a_captives_skip_stops_at_their_missed_turn(http):
    def captive(game, state):
        return state.shoppers[0].place == PORTAL and state.seat == 3 and state.hour < 6

    record = find_record("mall", {}, captive).model_dump()
    for seat in record["seats"][1:]:
        seat["bot"] = "random"
    table = Table(http, ok(post(http, "/api/records?speed=slow", record)))
    with table.watch() as socket:
        first_round = socket.receive_json()["round"]
        table.post("skip", table.tokens[0])
        until(lambda: table.get()["round"] > first_round)
        pushed = socket.receive_json()
        while not pushed["outcome"] and not any(event["beat"] for event in pushed["events"]):
            pushed = socket.receive_json()
    assert pushed["round"] == first_round + 1
