"""A command that is sent twice with one id counts once."""

import pytest

from krampus.tables import requests as r
from krampus.tables.live import RECEIPTS
from tests.tables.hosting import OWNER, PEOPLE, SAMPLES, WITH_A_BOT, Table

ID = "0123456789abcdef"


def playing(host):
    table = host.new_table(seats=[{}] * 3, speed="slow")
    table.act("end")
    return table


def waiting(host):
    return host.new_table(seats=[*PEOPLE, {"open": True}], speed="slow", wait=True)


def lent(host):
    table = playing(host)
    table.ask(r.LendSeat, table.host_token, seat=2)
    return table


def borrowed(host):
    table = playing(host)
    table.ask(r.BorrowSeat, table.host_token, seat=2)
    return table


def with_a_bot(host):
    return host.new_table(seats=WITH_A_BOT)


def of_bots(host):
    return host.new_table("sleigh", [{"bot": "casual"}] * 2, "slow")


def over(host):
    return host.open_record("mall-won.json", "slow")


# Each command with the table that it is sent to, who sends it, and its fields.
CASES = {
    r.NewTable: (playing, None, {"game": "mall", "seats": list(PEOPLE)}),
    r.OpenRecord: (playing, None, {"file": (SAMPLES / "mall-won.json").read_bytes()}),
    r.Branch: (over, None, {"step": 7}),
    r.Rematch: (over, "host", {}),
    r.DeleteTable: (playing, "host", {}),
    r.TakeSeat: (waiting, None, {"seat": 2, "name": "Cy"}),
    r.ChangeSeat: (waiting, 0, {"seat": 0, "name": "Cy"}),
    r.VacateSeat: (waiting, 1, {"seat": 1}),
    r.Resize: (waiting, "host", {"seats": 4}),
    r.PlanStart: (waiting, "host", {"bot": "casual", "first": 1}),
    r.Start: (waiting, "host", {}),
    r.Act: (playing, 1, {"revision": 2, "action": "end"}),
    r.Undo: (playing, 0, {"revision": 2}),
    r.StopGame: (playing, "host", {"how": "abandoned"}),
    r.SetSpeed: (playing, 0, {"speed": "fast"}),
    r.Skip: (of_bots, "host", {}),
    r.SetCoach: (playing, "host", {"on": False}),
    r.AskHint: (playing, 1, {"revision": 2}),
    r.Chat: (playing, 0, {"text": "Ho"}),
    r.Hold: (of_bots, "host", {"seconds": 0}),
    r.CallTeam: (with_a_bot, 0, {"call": "wait"}),
    r.Point: (playing, 0, {"subject": "lobby"}),
    r.ShareSeat: (playing, 0, {"seat": 0}),
    r.ClaimSeat: (playing, 0, {"seat": 0}),
    r.MoveSeat: (playing, 0, {"seat": 0}),
    r.BorrowSeat: (playing, "host", {"seat": 0}),
    r.ReturnSeat: (borrowed, 2, {"seat": 2}),
    r.LendSeat: (playing, 2, {"seat": 2}),
    r.ReclaimSeat: (lent, 2, {"seat": 2}),
    r.ReissueTokens: (playing, "owner", {}),
}


def prepared(host, kind):
    lay, sender, fields = CASES[kind]
    table = lay(host)
    token = {None: None, "host": table.host_token, "owner": OWNER, **dict(enumerate(table.tokens))}[sender]
    fields = fields | {"id": ID} | ({"table": table.id} if "table" in kind.model_fields else {})
    return table, lambda: host.asking(kind, token, **fields)


def stored(host):
    return {table_id: (row.document, host.store.runs[table_id][-1]) for table_id, row in host.store.rows.items()}


def test_every_command_is_among_the_cases():
    commands = {kind for kind in vars(r).values() if isinstance(kind, type) and issubclass(kind, r.Command)}
    assert commands - {r.Command, r.TableCommand, r.SeatCommand} == set(CASES)


@pytest.mark.parametrize("kind", [kind for kind in CASES if kind is not r.Hold])  # which shows nothing even once
def test_a_repeat_is_answered_alike_and_neither_changes_nor_shows_anything(host, kind):
    table, send = prepared(host, kind)
    with table.attend() as screen:
        before, answer = stored(host), host.run(send())
        after, shown = stored(host), screen.unread()
        assert after != before or shown, "the first sending did nothing"
        assert host.run(send()) == answer
        assert (stored(host), screen.unread()) == (after, [])


@pytest.mark.parametrize("kind", [kind for kind in CASES if kind not in (r.Skip, r.Hold, r.Point, r.CallTeam)])
def test_a_repeat_is_known_after_a_restart(host, kind):
    _, send = prepared(host, kind)
    answer, after = host.run(send()), stored(host)
    host.restart()
    assert (host.run(send()), stored(host)) == (answer, after)


@pytest.mark.parametrize("kind", [r.NewTable, r.TakeSeat, r.Chat, r.Act])
def test_a_repeat_that_arrives_while_the_first_is_being_stored_counts_once(host, kind):
    _, send = prepared(host, kind)
    gate = host.store.gate
    gate.is_shut, saves = True, gate.arrived
    answers = [host.start(send()) for _ in range(2)]
    host.let_through(gate)
    assert answers[0].result() == answers[1].result() and gate.arrived == saves + 1


@pytest.mark.parametrize("kind", [r.TakeSeat, r.MoveSeat, r.BorrowSeat])
def test_a_device_gets_its_seats_token_however_late_it_asks_again(host, kind):
    table, send = prepared(host, kind)
    answer = host.run(send())
    for number in range(RECEIPTS):
        table.ask(r.SetSpeed, table.host_token, speed="slow", id=str(number))
    before = stored(host)
    assert (host.run(send()), stored(host)) == (answer, before)


def test_a_command_that_was_refused_can_be_sent_again(host):
    table = playing(host)
    host.store.is_full = True
    assert table.status(r.Chat, table.host_token, text="Ho", id=ID) == 503
    host.store.is_full = False
    table.ask(r.Chat, table.host_token, text="Ho", id=ID)
    with table.attend() as screen:
        assert len(screen.welcome["chat"]) == 1


def test_ids_are_each_senders_own_and_commands_without_one_all_count(host):
    table = playing(host)
    for token, fields in [*((token, {"id": "1"}) for token in table.tokens), *[(table.host_token, {})] * 2]:
        table.ask(r.Chat, token, text="Ho", **fields)
    with table.attend() as screen:
        assert [line["seat"] for line in screen.welcome["chat"]] == [0, 1, 2, None, None]


def test_a_late_repeat_gives_no_token_that_has_been_revoked(host):
    def make():
        return host.ask(r.NewTable, game="mall", seats=[*PEOPLE, {"open": True}], wait=True, id=ID)

    table = Table(host, make())
    taken = table.ask(r.TakeSeat, seat=2, id=ID)
    for seat in (1, 2):
        table.ask(r.VacateSeat, table.host_token, seat=seat)
    assert make()["tokens"] == [table.tokens[0], None, None]
    assert table.ask(r.TakeSeat, seat=2, id=ID) == taken | {"seat": None}
    assert table.get()["seats"][2]["open"]


def test_an_id_that_tokens_come_from_must_be_too_long_to_guess(host):
    assert waiting(host).status(r.TakeSeat, seat=2, id="1") == 422
