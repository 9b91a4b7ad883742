"""Actions, what subscribers are sent, records in and out, and the ways to end a game."""

import json
import subprocess
import sys
from functools import reduce
from operator import getitem
from pathlib import Path
from random import Random

import pytest

from krampus.tables import play
from krampus.tables import requests as r
from krampus.tables.subscribers import BACKLOG
from krampus.text import say
from tests.tables.hosting import SAMPLES, WITH_A_BOT, Table, refused, sample, status_of


def after_events(view, events):
    holder = [json.loads(json.dumps(view))]
    for event in events:
        for path, value in event["changes"]:
            *parents, last = [0, *path]
            reduce(getitem, parents, holder)[last] = json.loads(json.dumps(value))
    return holder[0]


def test_whole_games_need_nothing_of_a_server():
    program = """
import sys
from tests.tables.hosting import Host
for game in ("mall", "sleigh"):
    assert Host().new_table(game, [{"bot": "steady"}] * 2).get()["outcome"]
print(*{"fastapi", "starlette", "sqlite3", "multiprocessing", "orjson", "numba"} & set(sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, cwd=Path(__file__).parents[2])
    assert (done.stdout.strip(), done.stderr) == (b"", b"")


def test_an_action_is_answered_as_a_later_query_would_be(host):
    table = host.new_table()
    before, record = table.everything()
    answer = table.act("end")
    assert answer == table.get()
    assert (answer["revision"], answer["to_act"]) == (before["revision"] + 1, 1)
    assert table.record()["steps"] == [*record["steps"], "end"]


def test_an_action_is_neither_shown_nor_answered_until_it_is_stored(host):
    table = host.new_table()
    with table.watch() as screen:
        before, host.store.gate.is_shut = table.get(), screen.unread()
        answer = table.start(r.Act, table.tokens[0], revision=1, action="end")
        assert (table.get(), screen.unread(), answer.done()) == (before, [], False)
        host.let_through(host.store.gate)
        assert answer.result()["revision"] == screen.unread()[0]["revision"] == 2


def test_why_not_gives_the_reason_that_a_refusal_would(host):
    table = host.new_table()
    reason = say(table.ask(r.WhyNot, action="buy")["text"])
    with refused(422, reason):
        table.act("buy")
    assert "Virtue" in reason and table.ask(r.WhyNot, action="end") == {"text": None}


def test_of_the_same_action_sent_many_times_at_once_one_counts(host):
    table = host.new_table("sleigh")
    steps, host.store.gate.is_shut = table.record()["steps"], True
    answers = [table.start(r.Act, table.tokens[1], revision=1, action="roll") for _ in range(6)]
    host.let_through(host.store.gate)
    assert [status_of(answer.result) for answer in answers] == [200] + [409] * 5
    assert table.record()["steps"][:-1] == [*steps, "roll"]


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [
        ("mall", [{}, {"bot": "steady"}, {"bot": "casual"}], {}),
        ("sleigh", [{}, {"bot": "steady"}], {"variant": "homeward"}),
    ],
)
def test_each_revision_is_pushed_with_changes_that_lead_to_its_view(host, game, seats, options):
    table, rng = host.new_table(game, seats, **options), Random(3)
    with table.watch() as screen:
        (now,) = screen.unread()
        assert now["events"] == [] and now["components"]["pieces"]
        while not now["outcome"] and now["revision"] < 150:
            table.act(rng.choice(now["legal"])["id"])
            for pushed in screen.unread():
                before, now = now, pushed
                assert now["revision"] == before["revision"] + 1
                assert after_events(before["view"], now["events"]) == now["view"]
                assert now["events"] and all(say(it["text"], "ABC") and it["beat"] == 0 for it in now["events"])


def test_a_subscriber_that_stalls_is_dropped_and_play_goes_on(host):
    table = host.new_table()
    with table.watch() as stalled:
        for _ in range(BACKLOG - 1):
            table.ask(r.SetSpeed, table.host_token, speed="fast")
        assert not stalled.subscriber.dropped.is_set()
        assert table.act("end", "end")["revision"] == 3
        assert (stalled.subscriber.dropped.is_set(), stalled.subscriber.messages.qsize()) == (True, BACKLOG)


def test_a_seat_resigns_at_any_time_and_the_other_wins(host):
    table = host.new_table("sleigh")
    assert [table.status(r.StopGame, token, how="resigned") for token in (None, table.host_token)] == [401, 403]
    now = table.ask(r.StopGame, table.tokens[0], how="resigned")
    assert (now["outcome"]["winners"], now["outcome"]["label"]) == ([1], "Ann resigned, so Bob wins.")
    assert (now["to_act"], now["legal"], now["revision"]) == (None, [], 2)
    assert table.record()["stop"] == {"kind": "resigned", "seat": 0}
    assert table.status(r.Act, table.tokens[1], revision=2, action="roll") == 422
    assert table.status(r.StopGame, table.tokens[1], how="resigned") == 422
    assert (status_of(table.undo, 1), table.get()) == (422, now)


def test_a_team_cannot_resign_but_its_host_can_abandon(host):
    table = host.new_table()
    assert [table.status(r.StopGame, table.tokens[0], how=how) for how in ("resigned", "abandoned")] == [422, 403]
    assert table.status(r.StopGame, table.host_token, how="bored") == 422
    outcome = table.abandon()["outcome"]
    assert (outcome["winners"], outcome["reason"]) == ([], "abandoned")


def test_s14_a_game_stops_early_only_once_its_result_is_certain(host):
    fresh = host.new_table("sleigh")
    assert not fresh.get()["can_stop"]
    with refused(422, "not certain"):
        fresh.ask(r.StopGame, fresh.host_token, how="stopped")
    record = sample("sleigh-won.json")
    people = [seat | {"bot": None} for seat in record["seats"]]
    table = host.open_record(record, seats=people, steps=record["steps"][:-1])
    assert table.get()["can_stop"]
    outcome = table.ask(r.StopGame, table.tokens[1], how="stopped")["outcome"]
    assert (outcome["winners"], outcome["reason"]) == ([0], "certain")
    assert host.open_record(table.record()).get()["outcome"] == outcome


def test_a_game_too_long_to_store_can_still_be_ended(host):
    table = host.new_table()
    live = host.service.registry.live[table.id]
    live.table = live.table._replace(steps=play.MAX_STEPS)
    with refused(422, "too long"):
        table.act("end")
    assert table.abandon()["outcome"]


@pytest.mark.parametrize("name", sorted(path.name for path in SAMPLES.glob("*.json")))
def test_an_opened_record_comes_back_as_it_was(host, name):
    table = host.open_record(name)
    assert table.record() == sample(name)
    assert (table.get()["outcome"] is None) == ("unfinished" in name)


def test_a_saved_game_goes_on_at_a_new_table(host):
    old = host.new_table()
    before = old.act("end", "end", "end")
    new = host.open_record(old.record(), "fast")
    assert new.get() | {"id": old.id, "revision": before["revision"]} == before | {"speed": "fast"}
    assert new.act("end")["round"] == 3
    assert old.get() == before


def test_a_record_that_ends_before_a_roll_has_it_rolled(host):
    table = host.open_record("mall-unfinished.json", steps=[])
    assert (table.get()["to_act"], len(table.record()["steps"])) == (0, 2)


def test_a_rematch_is_one_new_table_with_the_same_seats_options_and_tokens(host):
    old = host.new_table(seats=[*WITH_A_BOT, {}], speed="fast", difficulty="hard")
    assert old.status(r.Rematch, old.host_token) == 422
    ended = old.abandon()
    assert old.status(r.Rematch) == 401
    with old.watch() as screen:
        host.store.gate.is_shut = True
        answers = [old.start(r.Rematch, token) for token in (old.host_token, *old.tokens[::2])]
        host.store.gate.is_shut = False
        host.let_through(host.store.gate)
        (new_id,) = {answer.result()["id"] for answer in answers}
        assert screen.unread()[-1]["rematch"] == new_id
    new = Table(host, {"id": new_id, "host_token": old.host_token, "tokens": old.tokens})
    now = new.get()
    assert (now["seats"], now["options"], now["speed"]) == (ended["seats"], ended["options"], "fast")
    assert (now["outcome"], now["round"], old.get()) == (None, 1, ended | {"rematch": new_id})
    assert new.act("end")["to_act"] == 1

    new.ask(r.DeleteTable, new.host_token)
    assert old.ask(r.Rematch, old.host_token)["id"] != new_id


@pytest.mark.parametrize("in_memory", [True, False])
def test_a_deleted_rematch_is_no_longer_offered(host, in_memory):
    old = host.new_table()
    old.abandon()
    new_id = old.ask(r.Rematch, old.host_token)["id"]
    assert host.ask(r.ListTables, ids=[old.id])["tables"][0]["rematch"] == new_id
    if not in_memory:
        host.restart()
    host.ask(r.DeleteTable, old.host_token, table=new_id)
    assert old.get()["rematch"] is None


def test_the_history_holds_the_log_and_each_players_luck(host):
    steps = ["7"] * 6 + ["roll", "hhb", "keep:12", "hhh"]
    history = host.open_record("sleigh-won.json", steps=steps, stop={"kind": "abandoned"}).ask(r.GetHistory)
    assert [line["type"] for line in history["log"]] == ["gift_placed"] * 6 + ["turn_began", "rolled", "kept", "rolled"]
    (hands,) = [row for row in history["luck"] if row["key"] == "luck.hand"]
    expected = {"seat": 1, "key": "luck.hand", "rolls": 4, "got": 3, "expected": 4 / 6, "spread": (20 / 36) ** 0.5}
    assert hands == pytest.approx(expected)


@pytest.mark.parametrize("game", ["mall", "sleigh"])
def test_a_lesson_offers_one_step_at_a_time_and_ends_in_the_learners_win(host, game):
    opening, *messages = host.ask(r.GetLesson, game=game)["messages"]
    view = opening["view"]
    assert opening["components"] and len(messages) > 10
    for message in messages:
        assert (view := after_events(view, message["events"])) == message["view"]
        assert say(message["note"])
        assert (len(message["legal"]), message["to_act"]) == ((0, None) if message is messages[-1] else (1, 0))
    assert 0 in messages[-1]["outcome"]["winners"]
    assert status_of(host.ask, r.GetLesson, game="chess") == 422
