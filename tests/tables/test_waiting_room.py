"""Guests take seats, pieces and lists, and the host starts play."""

import pytest

from krampus.tables import requests as r
from tests.tables.hosting import refused

OPEN = {"open": True}


def waiting_room(host, game="mall", seats=({"name": "Ann"}, OPEN, OPEN)):
    return host.new_table(game, seats, "slow", wait=True)


def column(table, field):
    return [seat[field] for seat in table.get()["seats"]]


def test_play_waits_for_the_last_open_seat(host):
    table = host.new_table(seats=[{"name": "Ann"}, OPEN, OPEN])
    assert table.tokens[1:] == [None, None]
    table.sit(2, name="Cy")
    now, record = table.everything()
    assert (now["to_act"], now["legal"], record["steps"]) == (None, [], [])
    assert column(table, "open") == [False, True, False]
    assert table.status(r.Act, table.tokens[0], revision=now["revision"], action="end") == 422
    assert [table.status(r.TakeSeat, seat=seat, name="Eve") for seat in (0, 2, 3, -1)] == [409] * 4
    assert table.status(r.TakeSeat, seat=1, name="\ud800") == 422
    assert table.get() == now

    table.sit(1, name="Bob")
    assert column(table, "name") == ["Ann", "Bob", "Cy"]
    assert table.act("end", "end")["to_act"] == 2


def test_an_abandoned_table_seats_nobody(host):
    table = host.new_table("sleigh", [{}, OPEN])
    assert table.abandon()["outcome"]["reason"] == "abandoned"
    assert table.status(r.TakeSeat, seat=1, name="Bob") == 409


def test_a_held_table_waits_for_the_host_even_through_a_restart(host):
    table = waiting_room(host, seats=[{"name": "Ann"}, OPEN])
    table.sit(1, name="Bob", piece="chef", list="office")
    before = table.everything()
    assert (before[0]["started"], before[0]["to_act"], before[1]["steps"]) == (False, None, [])
    (listed,) = host.ask(r.ListTables, ids=[table.id])["tables"]
    assert not listed["started"]
    host.restart()
    assert table.everything() == before
    now = table.ask(r.Start, table.host_token)
    assert (now["started"], now["seats"][1]["piece"], now["view"]["shoppers"][1]["list_id"]) == (True, "chef", "office")
    assert table.act("end", "end")["round"] == 2


def test_bots_fill_the_open_seats_and_the_chosen_player_starts(host):
    table = waiting_room(host)
    table.sit(2, name="Cy")
    with table.watch() as screen:
        table.ask(r.Start, table.host_token, bot="casual", first=2)
        _, pushed = screen.unread()
    assert (pushed["to_act"], pushed["components"]["turn_order"]) == (2, [2, 0, 1])
    assert column(table, "bot") == [None, "casual", None]
    late = {
        r.TakeSeat: {"seat": 1},
        r.ChangeSeat: {"seat": 0, "name": "Di"},
        r.PlanStart: {},
        r.Start: {},
        r.VacateSeat: {"seat": 2},
        r.Resize: {"seats": 4},
    }
    assert {table.status(kind, table.host_token, **fields) for kind, fields in late.items()} == {409}


def test_a_piece_or_list_is_taken_from_a_bot_or_an_empty_chair_but_not_from_a_person(host):
    table = waiting_room(host, seats=[{"name": "Ann", "list": "office"}, OPEN, {"bot": "steady", "list": "school"}])
    pieces, names, before = column(table, "piece"), column(table, "name"), table.get()
    for choice in ({"piece": pieces[0]}, {"list": "office"}):
        with refused(409, "Ann already has"):
            table.sit(1, name="Bob", **choice)
    assert table.get() == before
    table.sit(1, name="Bob", piece=pieces[2], list="school")
    assert column(table, "piece") == [pieces[0], pieces[2], pieces[1]]
    assert column(table, "name") == ["Ann", "Bob", names[1]]
    assert table.get()["options"]["lists"] == ["office", "school", None]
    assert table.ask(r.ChangeSeat, table.tokens[1], seat=1, name="Rob")["options"]["lists"][1] == "school"
    assert table.ask(r.ChangeSeat, table.tokens[1], seat=1, list=None)["options"]["lists"] == ["office", None, None]


def test_a_seat_is_changed_only_by_its_holder_or_the_host(host):
    table = waiting_room(host)
    table.sit(1, name="Bob")
    assert [table.status(r.ChangeSeat, token, seat=1, name="Eve") for token in (None, table.tokens[0])] == [401, 403]
    assert table.status(r.VacateSeat, table.tokens[1], seat=0) == 403
    assert table.status(r.VacateSeat, table.tokens[1], seat=1, bot="casual") == 403
    assert table.status(r.Resize, table.tokens[1], seats=2) == 403
    assert table.ask(r.ChangeSeat, table.host_token, seat=1, name="Rob")["seats"][1]["name"] == "Rob"


def test_leaving_a_seat_frees_its_list_and_ends_its_token(host):
    table = waiting_room(host)
    empty = table.get()
    table.sit(1, name="Bob", list="office")
    assert table.ask(r.VacateSeat, table.tokens[1], seat=1) | {"revision": empty["revision"]} == empty
    assert table.status(r.ChangeSeat, table.tokens[1], seat=1, name="Bob") == 401
    assert table.ask(r.VacateSeat, table.host_token, seat=1, bot="casual")["seats"][1]["bot"] == "casual"
    assert column(table, "open") == [False, False, True]


def test_seats_are_added_and_removed_at_the_end(host):
    table = waiting_room(host)
    table.ask(r.Resize, table.host_token, seats=6)
    assert column(table, "open") == [False] + [True] * 5 and len(set(column(table, "piece"))) == 6
    table.sit(3, name="Di", list="office")
    with refused(409, "Di has that seat"):
        table.ask(r.Resize, table.host_token, seats=3)
    table.ask(r.Resize, table.host_token, seats=4)
    assert table.ask(r.Start, table.host_token)["view"]["shoppers"][3]["list_id"] == "office"
    assert len(table.record()["seats"]) == 4


def test_the_hosts_plan_is_stored_and_a_guest_who_starts_follows_it(host):
    table = waiting_room(host)
    table.sit(2, name="Cy")
    with table.attend(table.host_token):
        table.ask(r.PlanStart, table.host_token, bot="casual")
        table.ask(r.PlanStart, table.host_token, first=2)
        assert table.status(r.PlanStart, table.tokens[0], first=0) == 403
    host.restart()
    assert (table.get()["fill"], table.get()["started"]) == ("casual", False)
    assert table.ask(r.Start, table.tokens[0])["to_act"] == 2
    assert column(table, "bot") == [None, "casual", None]


def test_a_guest_can_start_only_while_the_host_is_away(host):
    table = waiting_room(host)
    with table.attend(table.host_token):
        assert table.status(r.Start, table.tokens[0]) == 403
    assert table.ask(r.Start, table.tokens[0])["started"]


@pytest.mark.parametrize(
    ("game", "kind", "fields", "words"),
    [
        ("mall", r.TakeSeat, {"seat": 1, "piece": "yeti"}, "no piece 'yeti'"),
        ("mall", r.TakeSeat, {"seat": 1, "list": "ofice"}, "did you mean 'office'"),
        ("mall", r.Resize, {"seats": 7}, "2 to 6"),
        ("mall", r.Start, {"first": 2}, "from 0 to 1"),
        ("mall", r.Start, {"bot": "stedy"}, "did you mean 'steady'"),
        ("sleigh", r.TakeSeat, {"seat": 1, "piece": "santa"}, "pieces are fixed"),
        ("sleigh", r.TakeSeat, {"seat": 1, "list": "office"}, "no list"),
        ("sleigh", r.Resize, {"seats": 3}, "always has 2"),
        ("sleigh", r.Start, {"first": 0}, "there is no option 'first'"),
    ],
)
def test_a_choice_that_cannot_be_is_explained(host, game, kind, fields, words):
    table = waiting_room(host, game, [{}, OPEN])
    before = table.get()
    with refused(422, words):
        table.ask(kind, table.host_token, **fields)
    assert table.get() == before
