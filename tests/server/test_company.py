"""Presence, seats that move or are lent, chat and pointing."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from krampus.server import company
from krampus.server import room as rooms
from tests.server.tables import client_of, heard, ok, sit_down, until


def test_presence_follows_the_sockets_and_leaves_the_revision_alone(http):
    table = sit_down(http, seats=[{}] * 3)
    with table.attend() as tv:
        with table.attend(table.host, table.tokens[0], table.tokens[2], "not a token"):
            assert heard(tv, "presence") == {"seats": [0, 2], "host": True, "watchers": 1}
        assert heard(tv, "presence") == {"seats": [], "host": False, "watchers": 1}
        tv.send_json({"type": "ping"})
        assert heard(tv, "pong") == {"revision": 1}


def test_a_socket_that_never_says_hello_gets_only_revisions(http):
    table = sit_down(http)
    with table.watch() as program, table.attend(table.tokens[0]):
        program.receive_json()
        table.post("chat", table.tokens[0], text="Hello")
        table.post("point", table.tokens[0], subject="store:3")
        table.act("end")
        assert program.receive_json()["revision"] == 2


def test_a_message_that_the_socket_does_not_take_is_refused(http):
    with sit_down(http).attend() as socket:
        socket.send_text("anything")
        assert (socket.receive_json()["status"], socket.receive()["code"]) == (422, 4422)


def test_a_link_moves_a_seat_and_its_token_reaches_nobody_else(tmp_path):
    with client_of(tmp_path, public="https://games.example") as http:
        table = sit_down(http)
        old = table.tokens[0]
        assert table.post("seats/0/link", table.tokens[1]).status_code == 403
        with table.attend(old, table.host) as laptop:
            answer = ok(table.post("seats/0/link", old))
            table.tokens[0] = new = answer["token"]
            assert answer["links"][0]["link"] == f"https://games.example/t/{table.id}#seat=0&token={new}"
            assert new not in laptop.receive_text()
            assert table.post("seats/0/claim", new).status_code == 204
            assert heard(laptop, "welcome") == {"seats": [], "host": True, "chat": []}
    with client_of(tmp_path) as table.http:
        assert table.post("actions", old, revision=1, action="end").status_code == 401
        assert table.act("end", "end")["round"] == 2


def test_a_token_that_is_revoked_while_its_request_waits_does_nothing(http):
    table = sit_down(http)
    old, new = table.tokens[0], ok(table.post("seats/0/link", table.tokens[0]))["token"]
    lock = http.portal.call(http.app.state.hall.room, table.id).lock
    http.portal.call(lock.acquire)
    answers = []
    with ThreadPoolExecutor(2) as pool:
        for route, token in (("claim", new), ("link", old)):
            answers.append(pool.submit(table.post, f"seats/0/{route}", token))
            until(lambda: len(lock._waiters or ()) == len(answers))
        http.portal.call(lock.release)
    assert [answer.result().status_code for answer in answers] == [204, 401]


def test_the_host_gets_a_link_only_to_a_seat_whose_player_is_away(http):
    table = sit_down(http, seats=[{}, {}, {"bot": "steady"}])
    with table.attend(table.tokens[1]):
        assert [table.post(f"seats/{seat}/link", table.host).status_code for seat in range(4)] == [200, 403, 409, 409]


def test_an_absent_players_seat_is_played_by_a_bot_until_it_is_taken_back(tmp_path):
    with client_of(tmp_path) as http:
        table = sit_down(http, seats=[{}] * 3)
        lent = ok(table.post("seats/1/lend", table.tokens[2]))
        assert ([seat["lent"] for seat in lent["seats"]], lent["revision"]) == ([False, True, False], 1)
    with client_of(tmp_path) as table.http:
        table.act("end")
        assert table.settled()["to_act"] == 2
        assert table.post("seats/1/reclaim", table.host).status_code == 403
        ok(table.post("seats/1/reclaim", table.tokens[1]))
        assert table.act("end", "end", "end")["to_act"] == 2
        assert [seat["bot"] for seat in table.get("/record")["seats"]] == [None] * 3


def test_a_player_who_is_here_keeps_their_seat_unless_they_hold_up_the_table(http, monkeypatch):
    table = sit_down(http, seats=[{}] * 3, speed="slow")
    with table.attend(*table.tokens[:2]):
        assert "is still here" in table.post("seats/0/lend", table.tokens[2]).json()["detail"]
        monkeypatch.setattr(rooms, "PATIENCE_SECONDS", -1e9)
        assert [table.post(f"seats/{seat}/lend", table.tokens[2]).status_code for seat in (0, 1)] == [200, 403]
        assert table.post("seats/1/lend", table.tokens[1]).status_code == 200


def test_a_lent_seat_takes_no_action_from_its_owner_nor_from_the_bot_once_taken_back(http):
    table = sit_down(http, speed="slow")
    with table.attend(table.tokens[0]):
        ok(table.post("seats/0/lend", table.tokens[0]))
        assert "Take it back" in table.post("actions", table.tokens[0], revision=1, action="end").json()["detail"]
        ok(table.post("seats/0/reclaim", table.tokens[0]))
        table.post("skip", table.host)
        sit_down(http, seats=[{"bot": "steady"}, {}]).settled()
        assert table.get()["revision"] == 1


def test_lending_a_seat_does_not_let_others_undo_its_actions(http):
    table = sit_down(http, seats=[{}] * 3)
    table.act("end", "end")
    ok(table.post("seats/1/lend", table.host))
    assert [table.undo(seat).status_code for seat in range(3)] == [422] * 3


def test_chat_reaches_everyone_as_typed_and_its_last_lines_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(company, "CHAT_LINES", 2)
    lines = ["first", "<script>alert(1)</script>", "'); DROP TABLE chat;-- {who} 🎄"]
    with client_of(tmp_path) as http:
        table = sit_down(http)
        before = table.everything()
        with table.attend() as tv:
            for text, token in zip(lines, (*table.tokens, table.host), strict=True):
                assert table.post("chat", token, text=text).status_code == 204
            said = [heard(tv, "chat")["line"] for _ in lines]
        assert [(line["seat"], line["text"]) for line in said] == list(zip((0, 1, None), lines, strict=True))
        assert table.everything() == before
    with client_of(tmp_path) as table.http, table.watch() as socket:
        socket.send_json({"type": "hello"})
        assert heard(socket, "welcome")["chat"] == said[1:]


@pytest.mark.parametrize("text", ["", " ", "x" * 201, "two\nlines", "\x1b[2J", "\ud800", 7], ids=ascii)
def test_a_bad_line_of_chat_is_refused(http, text):
    table = sit_down(http)
    assert "text: " in table.post("chat", table.host, text=text).json()["detail"]


def test_a_player_points_for_all_to_see_and_a_spectator_cannot(http):
    table = sit_down(http)
    with table.attend() as tv:
        assert [table.post(route, None, text="Hi", subject="lobby").status_code for route in ("chat", "point")] == [
            401
        ] * 2
        assert table.post("point", table.tokens[1], subject='"] body').status_code == 422
        assert table.post("point", table.tokens[1], subject="store:3").status_code == 204
        assert heard(tv, "point") == {"seat": 1, "subject": "store:3"}
