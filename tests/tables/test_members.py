"""Presence, seats that move or are lent, chat and pointing."""

import pytest

from krampus.tables import requests as r
from krampus.tables.members import CHAT_LINES, MAX_TOKENS
from krampus.tables.permissions import PATIENCE_SECONDS
from tests.tables.hosting import refused, status_of


def test_presence_follows_the_screens_and_leaves_the_revision_alone(host):
    table = host.new_table(seats=[{}] * 3)
    with table.attend() as tv:
        with table.attend(table.host_token, table.tokens[0], table.tokens[2], "not a token"):
            assert tv.unread("presence") == [{"seats": [0, 2], "host": True, "borrowed": [], "watchers": 1}]
        assert tv.unread("presence") == [{"seats": [], "host": False, "borrowed": [], "watchers": 1}]
        tv.send(r.Ping(type="ping"))
        assert tv.unread("pong") == [{"revision": 1, "patience": pytest.approx(PATIENCE_SECONDS, abs=0.01)}]


def test_a_subscriber_that_never_says_hello_gets_only_revisions(host):
    table = host.new_table()
    with table.watch() as program, table.attend(table.tokens[0]):
        table.ask(r.Chat, table.tokens[0], text="Hello")
        table.ask(r.Point, table.tokens[0], subject="store:3")
        table.act("end")
        assert [message["revision"] for message in program.unread()] == [1, 2]


def test_a_seat_moves_to_another_device_and_its_token_reaches_nobody_else(host):
    table = host.new_table()
    old = table.tokens[0]
    assert table.status(r.ShareSeat, table.tokens[1], seat=0) == 403
    with table.attend(old, table.host_token) as laptop:
        table.tokens[0] = new = table.ask(r.ShareSeat, old, seat=0)["token"]
        assert new not in repr(laptop.unread())
        table.ask(r.ClaimSeat, new, seat=0)
        assert laptop.unread("welcome") == [{"seats": [], "host": True, "suspended": [], "chat": []}]
    host.restart()
    assert table.status(r.Act, old, revision=1, action="end") == 401
    assert table.act("end", "end")["round"] == 2


def test_a_token_that_is_revoked_while_its_command_waits_does_nothing(host):
    table = host.new_table()
    old, new = table.tokens[0], table.ask(r.ShareSeat, table.tokens[0], seat=0)["token"]
    host.store.gate.is_shut = True
    answers = [table.start(r.ClaimSeat, new, seat=0), table.start(r.ShareSeat, old, seat=0)]
    host.let_through(host.store.gate)
    assert [status_of(answer.result) for answer in answers] == [200, 401]


def test_the_host_gets_a_token_only_for_a_seat_whose_player_is_away(host):
    table = host.new_table(seats=[{}, {}, {"bot": "steady"}])
    with table.attend(table.tokens[1]):
        statuses = [table.status(r.ShareSeat, table.host_token, seat=seat) for seat in range(-1, 4)]
    assert statuses == [409, 200, 403, 409, 409]


def test_a_link_moves_a_seat_once_and_ends_every_other_token(host):
    table = host.new_table()
    used, unused = (table.ask(r.ShareSeat, table.tokens[0], seat=0)["token"] for _ in range(2))
    assert [table.status(r.MoveSeat, token, seat=0) for token in (table.tokens[1], table.host_token)] == [403] * 2
    old, table.tokens[0] = table.tokens[0], table.ask(r.MoveSeat, used, seat=0)["token"]
    assert [table.status(r.MoveSeat, token, seat=0) for token in (used, unused, old)] == [401] * 3
    assert table.act("end")["to_act"] == 1


@pytest.mark.parametrize("by", ["player", "host"])
def test_a_borrowed_seat_has_one_holder_and_either_of_them_ends_the_borrowing(host, by):
    table = host.new_table()
    own = table.tokens[0]
    with table.attend(own):
        assert table.status(r.BorrowSeat, table.host_token, seat=0) == 403
    assert table.status(r.BorrowSeat, table.tokens[1], seat=0) == 403
    first, second = (table.ask(r.BorrowSeat, table.host_token, seat=0)["token"] for _ in range(2))
    host.restart()
    assert [table.status(r.Act, token, revision=1, action="end") for token in (own, first, second)] == [401, 401, 200]
    assert [table.status(r.ReturnSeat, token, seat=1) for token in (own, second)] == [401, 403]
    with table.attend(own) as phone, table.attend(second) as laptop:
        assert (phone.welcome["seats"], phone.welcome["suspended"]) == ([], [0])
        assert phone.unread("presence")[-1]["borrowed"] == [0]
        table.ask(r.ReturnSeat, own if by == "player" else second, seat=0)
        assert [screen.unread("welcome")[-1]["seats"] for screen in (phone, laptop)] == [[0], []]
    table.ask(r.ReturnSeat, own, seat=0)  # both pressed at once
    assert [table.status(r.Chat, token, text="Ho") for token in (own, first, second)] == [200, 401, 401]


def test_a_borrowed_seat_can_be_taken_back_in_a_rematch_but_not_once_it_has_moved(host):
    table = host.new_table()
    borrowed = table.ask(r.BorrowSeat, table.host_token, seat=0)["token"]
    table.abandon()
    host.ask(r.ReturnSeat, table.tokens[0], table=table.ask(r.Rematch, borrowed)["id"], seat=0)
    table.ask(r.MoveSeat, borrowed, seat=0)
    assert table.status(r.ReturnSeat, table.tokens[0], seat=0) == 401


def test_tokens_are_limited(host):
    table = host.new_table()
    statuses = [table.status(r.ShareSeat, table.tokens[0], seat=0) for _ in range(MAX_TOKENS - 3)]
    assert set(statuses) == {200}
    with refused(429, f"limit of {MAX_TOKENS} keys"):
        table.ask(r.ShareSeat, table.tokens[0], seat=0)


def test_an_absent_players_seat_is_played_by_a_bot_until_it_is_taken_back(host):
    table = host.new_table(seats=[{}] * 3)
    lent = table.ask(r.LendSeat, table.tokens[2], seat=1)
    assert ([seat["lent"] for seat in lent["seats"]], lent["revision"]) == ([False, True, False], 1)
    host.restart()
    table.act("end")
    assert table.get()["to_act"] == 2
    assert table.status(r.ReclaimSeat, table.host_token, seat=1) == 403
    table.ask(r.ReclaimSeat, table.tokens[1], seat=1)
    assert table.act("end", "end", "end")["to_act"] == 2
    assert [seat["bot"] for seat in table.record()["seats"]] == [None] * 3


def test_a_player_who_is_here_keeps_their_seat_unless_they_hold_up_the_table(host):
    table = host.new_table(seats=[{}] * 3, speed="normal")
    with table.attend(*table.tokens[:2]):
        host.wait(PATIENCE_SECONDS)  # of which the first went on taking in the board
        with refused(403, "is still here"):
            table.ask(r.LendSeat, table.tokens[2], seat=0)
        host.wait(1.1)
        assert [table.status(r.LendSeat, table.tokens[2], seat=seat) for seat in (1, 0)] == [403, 200]
        assert table.status(r.LendSeat, table.tokens[1], seat=1) == 200


def test_a_lent_seat_takes_no_action_from_its_owner_nor_from_the_bot_once_taken_back(host):
    table = host.new_table(speed="slow")
    with table.attend(table.tokens[0]):
        table.ask(r.LendSeat, table.tokens[0], seat=0)
        with refused(409, "Take it back"):
            table.act("end")
        table.ask(r.ReclaimSeat, table.tokens[0], seat=0)
        host.wait(60)
        assert table.get()["revision"] == 1


def test_lending_a_seat_does_not_let_others_undo_its_actions(host):
    table = host.new_table(seats=[{}] * 3)
    table.act("end", "end")
    table.ask(r.LendSeat, table.host_token, seat=1)
    assert [status_of(table.undo, seat) for seat in range(3)] == [422] * 3


def test_chat_reaches_everyone_as_typed_and_its_last_lines_are_kept(host):
    host.restart(remarks=1000)
    lines = ["first", "<script>alert(1)</script>", "'); DROP TABLE chat;-- {who} 🎄"]
    table = host.new_table()
    before = table.everything()
    with table.attend() as tv:
        for text, token in zip(lines, (*table.tokens, table.host_token), strict=True):
            table.ask(r.Chat, token, text=text)
        for _ in range(CHAT_LINES - 2):
            table.ask(r.Chat, table.host_token, text="Ho")
        said = [message["line"] for message in tv.unread("chat")]
    assert [(line["seat"], line["text"]) for line in said[:3]] == list(zip((0, 1, None), lines, strict=True))
    assert table.everything() == before
    host.restart()
    with table.attend() as later:
        assert later.welcome["chat"] == said[1:]


@pytest.mark.parametrize("text", ["", " ", "x" * 201, "two\nlines", "\x1b[2J", "\ud800", 7], ids=ascii)
def test_a_bad_line_of_chat_is_refused(host, text):
    table = host.new_table()
    assert table.status(r.Chat, table.host_token, text=text) == 422


def test_a_player_points_for_all_to_see_and_a_spectator_cannot(host):
    table = host.new_table()
    with table.attend() as tv:
        assert (table.status(r.Chat, text="Hi"), table.status(r.Point, subject="lobby")) == (401, 401)
        assert table.status(r.Point, table.tokens[1], subject='"] body') == 422
        table.ask(r.Point, table.tokens[1], subject="store:3")
        assert tv.unread() == [{"type": "point", "seat": 1, "subject": "store:3"}]
