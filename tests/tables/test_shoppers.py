"""Where shoppers differ in more than looks, the rules play the piece that each seat shows."""

from krampus.tables import requests as r
from tests.tables.hosting import refused
from tests.tricks import TRICKS

HP = {"granny": 3, "kid": 2, "chef": 4, "teen": 3, "sweep": 5}
OPEN = {"open": True}


def cast(table):
    """The seats' pieces, once the options and the position are known to agree with them."""
    now = table.get()
    pieces = [seat["piece"] for seat in now["seats"]]
    assert now["options"]["shoppers"] == pieces
    assert [shopper["full_hp"] for shopper in now["view"]["shoppers"]] == [HP[piece] for piece in pieces]
    return pieces


def test_the_pieces_last_through_a_restart_a_record_and_a_rematch(host):
    table = host.new_table(seats=[{"piece": "sweep"}, {}, {"piece": "granny"}], pack=TRICKS)
    table.act("end")
    host.restart()
    assert cast(table) == cast(host.open_record(table.record())) == ["sweep", "kid", "granny"]
    table.abandon()
    table.id = table.ask(r.Rematch, table.host_token)["id"]
    assert cast(table) == ["sweep", "kid", "granny"]


def test_they_follow_every_change_in_the_waiting_room(host):
    table = host.new_table(seats=[{}, OPEN, OPEN], wait=True, pack=TRICKS)
    table.sit(1, piece="chef")
    assert cast(table) == ["granny", "chef", "kid"]
    table.ask(r.ChangeSeat, table.tokens[0], seat=0, piece="sweep")
    table.ask(r.Resize, table.host_token, seats=2)
    assert cast(table) == ["sweep", "chef"]
    table.ask(r.Resize, table.host_token, seats=4)
    host.restart()
    table.ask(r.Start, table.host_token)
    assert cast(table) == ["sweep", "chef", "granny", "kid"]


def test_only_the_seats_choose_them(host):
    with refused(422, "no option 'shoppers'"):
        host.new_table(pack=TRICKS, shoppers=["kid", "chef"])
    record = host.new_table(pack=TRICKS).record()
    with refused(422, "cannot have the pieces kid, granny"):
        host.open_record(record, seats=record["seats"][::-1])


def test_pieces_that_differ_only_in_looks_are_no_option(host):
    table = host.new_table(seats=[{"piece": "coach"}, OPEN])
    table.sit(1, piece="chef")
    assert table.record()["options"].keys() == {"players", "difficulty", "lists", "first"}
    assert [seat["piece"] for seat in host.open_record(table.record()).get()["seats"]] == ["coach", "chef"]
