"""Past a limit comes a clear refusal, and tables that nobody uses leave memory."""

from krampus.tables import requests as r
from krampus.tables.service import LISTED_AT_ONCE
from tests.tables.hosting import OWNER, refused


def test_actions_are_limited_by_table_and_remarks_by_seat(host):
    host.restart(actions=2, remarks=1)
    table = host.new_table()
    now = table.act("end", "end")
    with refused(429, "faster"):
        table.act("end")
    assert table.get() == now and host.new_table().act("end")
    assert [table.status(r.Chat, token, text="Hi") for token in table.tokens] == [200] * 2
    with refused(429, "a lot to say"):
        table.ask(r.Point, table.tokens[0], subject="lobby")


def test_tables_are_limited_by_the_hour_and_in_all(host):
    host.restart(new_tables=1, tables=2)
    first = host.new_table()
    with refused(429, "Too many new tables"):
        host.new_table()
    host.wait(3600)
    host.new_table()
    host.restart(tables=2)
    with refused(429, "limit of 2 tables"):
        host.new_table()
    first.ask(r.DeleteTable, first.host_token)
    host.new_table()


def test_tables_that_bots_play_alone_are_limited_however_they_come_about(host):
    def bots_alone():
        host.new_table("sleigh", [{"bot": "steady"}] * 2, "slow")

    host.restart(bot_tables=1)
    bots_alone()
    mixed, empty = host.new_table(seats=[{}, {"bot": "steady"}]), host.new_table(seats=[{"open": True}] * 2)
    one_short = host.new_table(seats=[{"bot": "steady"}, {"bot": "steady"}, {"open": True}])
    for attempt in (
        bots_alone,
        lambda: mixed.ask(r.LendSeat, mixed.host_token, seat=0),
        lambda: empty.ask(r.Start, empty.host_token),
        lambda: one_short.ask(r.VacateSeat, one_short.host_token, seat=2, bot="steady"),
        lambda: one_short.ask(r.Resize, one_short.host_token, seats=2),
    ):
        with refused(429, "Bots are already playing"):
            attempt()


def test_subscribers_are_limited_by_table_and_in_all(host):
    host.restart(table_sockets=1, sockets=2)
    first, second, third = (host.new_table() for _ in range(3))
    with first.watch():
        with refused(429, "This table has its limit of 1"), first.watch():
            pass
        with second.watch(), refused(429, "This server has its limit of 2"), third.watch():
            pass
        with third.watch() as screen:
            assert screen.unread()


def test_an_idle_table_leaves_memory_and_comes_back_as_it_was(host):
    idle, watched = host.new_table(), host.new_table()
    before = idle.act("end")
    with watched.watch():
        host.wait(600)
        recent = host.new_table()
        host.service.registry.unload_idle()
        assert list(host.service.registry.live) == [watched.id, recent.id]
    assert idle.get() == before and idle.undo(0)


def test_a_full_memory_unloads_an_unwatched_table_or_else_refuses(host):
    host.restart(live_tables=1)
    first, second = host.new_table(), host.new_table()
    assert [table.act("end")["revision"] for table in (first, second, first)] == [2, 2, 3]
    with first.watch(), refused(429, "running its limit of 1"):
        second.get()
    first.abandon()
    with refused(429, "running its limit of 1"):
        first.ask(r.Rematch, first.host_token)
    assert host.store.count == 2


def test_a_long_listing_comes_in_pages(host):
    made = [host.new_table("sleigh").id for _ in range(LISTED_AT_ONCE + 1)]
    first = host.ask(r.ListTables, OWNER)
    second = host.ask(r.ListTables, OWNER, skip=first["next"])
    assert [table["id"] for table in first["tables"] + second["tables"]] == made[::-1]
    assert (len(second["tables"]), second["next"]) == (1, None)
