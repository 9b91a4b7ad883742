"""The coach at a table, and deals that are solved while play goes on."""

import pytest

from krampus.tables import requests as r
from krampus.tables.coaching import MAX_REVIEWED_STEPS
from krampus.tables.ports import Work
from tests.tables.hosting import DEAL, Table, refused, status_of


def hint(table, seat):
    return table.ask(r.AskHint, table.tokens[seat], revision=table.get()["revision"])


def test_a_rival_sees_a_hint_even_one_who_comes_late_and_it_is_counted_once(host, solved_gifts):
    table = host.new_table("sleigh", gifts=DEAL)
    now = table.act("roll")
    with table.attend(table.tokens[0]) as rival:
        given = hint(table, 1)
        assert rival.unread("hint") == [given] == [hint(table, 1)]
    with table.watch() as latecomer:
        latecomer.send(r.Hello(type="hello"))
        assert latecomer.unread("hint") == [given]
    assert given["exact"] and {option["id"] for option in given["options"]} <= {offer["id"] for offer in now["legal"]}
    chance = pytest.approx(1 - given["options"][0]["chance"])
    assert table.ask(r.GetChance) == {"revision": 2, "exact": True, "chance": chance}
    host.restart()
    assert table.get() == now | {"hints": [0, 1]}


def test_a_teammates_hint_is_their_own(host):
    table = host.new_table()
    with table.attend(table.tokens[1]) as teammate:
        assert not hint(table, 0)["exact"]
        assert [message.get("type") for message in teammate.unread()] == [None]


def test_only_the_player_to_act_gets_a_hint_and_only_for_the_present_position(host):
    table = host.new_table()
    statuses = [table.status(r.AskHint, token, revision=1) for token in (None, table.host_token, table.tokens[1])]
    assert statuses == [401, 403, 403]
    assert (table.status(r.AskHint, table.tokens[0], revision=0), table.get()["hints"]) == (409, [0, 0])


def test_the_host_turns_help_off_for_a_table_and_its_rematch_but_not_the_review(host):
    table = host.new_table(coach=False)
    with refused(403, "turned the coach off"):
        hint(table, 0)
    with refused(403, "turned the coach off"):
        table.ask(r.GetChance)
    assert table.status(r.SetCoach, table.tokens[0], on=True) == 403
    table.ask(r.SetCoach, table.host_token, on=True)
    assert status_of(hint, table, 0) == 200
    table.ask(r.SetCoach, table.host_token, on=False)
    table.act("end")
    assert (table.status(r.GetReview), table.status(r.Branch, step=0)) == (422, 422)
    table.abandon()
    assert len(table.ask(r.GetReview)["frames"]) == 2
    assert not host.ask(r.GetTable, table=table.ask(r.Rematch, table.host_token)["id"])["coach"]


def test_play_goes_on_from_any_frame_at_a_new_table(host):
    old = host.open_record("mall-won.json", "slow")
    before, frame = old.everything(), old.ask(r.GetReview)["frames"][7]
    new = Table(host, old.ask(r.Branch, step=frame["step"]))
    assert new.record()["steps"][: frame["step"]] == before[1]["steps"][: frame["step"]]
    assert (new.get()["view"], new.get()["outcome"], old.everything()) == (frame["view"], None, before)
    with refused(422, "no step -1"):
        old.ask(r.Branch, step=-1)


def test_a_game_with_no_move_or_too_many_is_not_reviewed(host):
    table = host.new_table()
    table.abandon()
    with refused(422, "nothing to review"):
        table.ask(r.GetReview)
    steps = ["7"] * 6 + ["roll", "hhh", "keep:123", "end"] * (MAX_REVIEWED_STEPS // 4)
    with refused(422, f"limit is {MAX_REVIEWED_STEPS} steps"):
        host.open_record("sleigh-won.json", steps=steps, stop={"kind": "abandoned"}).ask(r.GetReview)


def test_advice_is_limited_but_a_repeated_question_is_free(host):
    host.restart(advice=1)
    table = host.new_table()
    assert table.ask(r.GetChance) == table.ask(r.GetChance)
    table.act("end")
    assert table.status(r.GetChance) == 429


def test_no_table_waits_for_a_solve_and_one_that_fails_is_not_tried_again(host, empty_cache, caplog):
    (solver := host.runner.gates[Work.SOLVE]).is_shut = True
    host.runner.instead[Work.SOLVE] = lambda puzzle: 1 / 0
    first, second = (host.new_table("sleigh", [{}, {"bot": "expert"}], gifts=gifts) for gifts in (DEAL, [3] * 6))
    assert [(table.get()["to_act"], table.get()["solving"]) for table in (first, second)] == [(0, True)] * 2
    assert not hint(first, 0)["exact"]
    second.abandon()
    assert second.ask(r.GetReview) == {"solving": True}
    with second.watch() as screen:
        host.let_through(solver)
        host.let_through(solver)
        assert [message["solving"] for message in screen.unread()] == [True, False]
    assert not second.ask(r.GetReview)["exact"] and "stay estimates" in caplog.text
    assert not first.act("roll")["solving"] and solver.arrived == 2
