"""Guests take seats, pieces and lists, and the host starts play."""

import pytest

from tests.server.tables import Table, bearer, client_of, ok, post

OPEN = {"open": True}


def waiting_room(http, game="mall", seats=({"name": "Ann"}, OPEN, OPEN)):
    return Table(http, ok(post(http, "/api/tables", {"game": game, "seats": seats, "wait": True, "speed": "slow"})))


def change(table, seat, token, **choices):
    return table.http.patch(f"{table.path}/seats/{seat}", json=choices, headers=bearer(token))


def column(table, field):
    return [seat[field] for seat in table.get()["seats"]]


def test_a_held_table_waits_for_the_host_even_through_a_restart(tmp_path):
    with client_of(tmp_path) as http:
        table = waiting_room(http, seats=[{"name": "Ann"}, OPEN])
        table.sit(1, name="Bob", piece="chef", list="office")
        before = table.everything()
        assert (before[0]["started"], before[0]["to_act"], before[1]["steps"]) == (False, None, [])
        (listed,) = ok(http.get(f"/api/tables?ids={table.id}"))["tables"]
        assert not listed["started"]
    with client_of(tmp_path) as table.http:
        assert table.everything() == before
        now = ok(table.post("start", table.host))
        assert (now["started"], now["seats"][1]["piece"], now["view"]["shoppers"][1]["list_id"]) == (
            True,
            "chef",
            "office",
        )
        assert table.act("end", "end")["round"] == 2


def test_bots_fill_the_open_seats_and_the_chosen_player_starts(http):
    table = waiting_room(http)
    table.sit(2, name="Cy")
    with table.watch() as socket:
        socket.receive_json()
        ok(table.post("start", table.host, bot="casual", first=2))
        pushed = socket.receive_json()
    assert (pushed["to_act"], pushed["components"]["turn_order"]) == (2, [2, 0, 1])
    assert column(table, "bot") == [None, "casual", None]
    late = [table.post("seats/1", None, name="Di"), change(table, 0, table.host, name="Di")]
    late += [table.post(route, table.host) for route in ("start", "seats/2/vacate")]
    assert [answer.status_code for answer in [*late, table.post("size", table.host, seats=4)]] == [409] * 5


def test_a_piece_or_list_is_taken_from_a_bot_or_an_empty_chair_but_not_from_a_person(http):
    table = waiting_room(http, seats=[{"name": "Ann", "list": "office"}, OPEN, {"bot": "steady", "list": "school"}])
    pieces, names, before = column(table, "piece"), column(table, "name"), table.get()
    for choice in ({"piece": pieces[0]}, {"list": "office"}):
        refusal = table.post("seats/1", None, name="Bob", **choice)
        assert refusal.status_code == 409 and "Ann already has" in refusal.json()["detail"]
    assert table.get() == before
    table.sit(1, name="Bob", piece=pieces[2], list="school")
    assert column(table, "piece") == [pieces[0], pieces[2], pieces[1]]
    assert column(table, "name") == ["Ann", "Bob", names[1]]
    assert table.get()["options"]["lists"] == ["office", "school", None]
    assert ok(change(table, 1, table.tokens[1], name="Rob"))["options"]["lists"] == ["office", "school", None]
    assert ok(change(table, 1, table.tokens[1], list=None))["options"]["lists"] == ["office", None, None]


def test_a_seat_is_changed_only_by_its_holder_or_the_host(http):
    table = waiting_room(http)
    table.sit(1, name="Bob")
    assert [change(table, 1, token, name="Eve").status_code for token in (None, table.tokens[0])] == [401, 403]
    guests = [
        table.post("seats/0/vacate", table.tokens[1]),
        table.post("seats/1/vacate", table.tokens[1], bot="casual"),
    ]
    assert [answer.status_code for answer in [*guests, table.post("size", table.tokens[1], seats=2)]] == [403] * 3
    assert ok(change(table, 1, table.host, name="Rob"))["seats"][1]["name"] == "Rob"


def test_leaving_a_seat_frees_its_list_and_ends_its_token(http):
    table = waiting_room(http)
    empty = table.get()
    table.sit(1, name="Bob", list="office")
    left = ok(table.post("seats/1/vacate", table.tokens[1]))
    assert left | {"revision": empty["revision"]} == empty
    assert change(table, 1, table.tokens[1], name="Bob").status_code == 401
    assert ok(table.post("seats/1/vacate", table.host, bot="casual"))["seats"][1]["bot"] == "casual"
    assert column(table, "open") == [False, False, True]


def test_seats_are_added_and_removed_at_the_end(http):
    table = waiting_room(http)
    ok(table.post("size", table.host, seats=6))
    assert column(table, "open") == [False] + [True] * 5 and len(set(column(table, "piece"))) == 6
    table.sit(3, name="Di", list="office")
    assert "Di has that seat" in table.post("size", table.host, seats=3).json()["detail"]
    ok(table.post("size", table.host, seats=4))
    assert ok(table.post("start", table.host))["view"]["shoppers"][3]["list_id"] == "office"
    assert len(table.get("/record")["seats"]) == 4


def test_a_guest_can_start_only_while_the_host_is_away(http):
    table = waiting_room(http)
    with table.attend(table.host):
        assert table.post("start", table.tokens[0]).status_code == 403
    table.wait_until_alone()
    assert ok(table.post("start", table.tokens[0]))["started"]


@pytest.mark.parametrize(
    ("game", "route", "body", "words"),
    [
        ("mall", "seats/1", {"piece": "yeti"}, "no piece 'yeti'"),
        ("mall", "seats/1", {"list": "ofice"}, "did you mean 'office'"),
        ("mall", "size", {"seats": 7}, "2 to 6"),
        ("mall", "start", {"first": 2}, "from 0 to 1"),
        ("mall", "start", {"bot": "stedy"}, "did you mean 'steady'"),
        ("sleigh", "seats/1", {"piece": "santa"}, "pieces are fixed"),
        ("sleigh", "seats/1", {"list": "office"}, "no list"),
        ("sleigh", "size", {"seats": 3}, "always has 2"),
        ("sleigh", "start", {"first": 0}, "there is no option 'first'"),
    ],
)
def test_a_choice_that_cannot_be_is_explained(http, game, route, body, words):
    table = waiting_room(http, game, [{}, OPEN])
    before, answer = table.get(), table.post(route, table.host, **body)
    assert (answer.status_code, words in answer.json()["detail"], table.get()) == (422, True, before), answer.text
