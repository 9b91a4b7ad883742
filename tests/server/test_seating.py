"""Making a table, and who holds its keys."""

import os
import sqlite3
import sys
from contextlib import closing

import pytest

from krampus.tables.tokens import digest
from tests.server.client import Table, bearer, client_of, ok, post, sit_down
from tests.tables.hosting import DEAL, PEOPLE, SAMPLES

LONE = "\ud800"


def stored_bytes(folder):
    return b"".join(path.read_bytes() for path in folder.glob("tables.sqlite3*"))


@pytest.mark.parametrize(("game", "first"), [("mall", 0), ("sleigh", 1)])
def test_a_game_and_seats_are_enough_to_start_play(http, game, first):
    table = Table(http, ok(post(http, "/api/tables", {"game": game, "seats": PEOPLE})))
    now = table.get()
    assert len({table.id, table.host, *table.tokens}) == 4
    assert (now["to_act"], now["outcome"], now["speed"], now["round"]) == (first, None, "instant", 1)
    assert now["legal"] and all(offer["id"] and offer["label"] for offer in now["legal"])
    assert len({seat["piece"] for seat in now["seats"]}) == 2


def test_options_are_named_as_the_flags(http):
    sleigh = sit_down(http, "sleigh", variant="heist", movement="up-to", gifts="7,9,10,11,12,14").get()
    assert sleigh["options"] == {"variant": "heist", "movement": "up-to", "gifts": DEAL}
    assert sleigh["view"]["gifts"] == DEAL
    mall = sit_down(http, players=2, difficulty="hard", pack=(SAMPLES / "pack.toml").read_text(encoding="utf-8"))
    assert mall.get()["options"]["difficulty"] == "hard"
    assert mall.get("/record")["pack"]["name"] == "Glühwein Market"


def test_chosen_pieces_and_lists_stand_and_the_rest_are_dealt(http):
    table = sit_down(http, seats=[{"name": " Ann "}, {"bot": "casual", "piece": "granny", "list": "office"}, {}])
    now = table.get()
    assert [token is None for token in table.tokens] == [False, True, False]
    assert [seat["piece"] for seat in now["seats"]] == ["kid", "granny", "chef"]
    assert now["seats"][0]["name"] == "Ann"
    lists = [shopper["list_id"] for shopper in now["view"]["shoppers"]]
    assert lists[1] == "office" and len(set(lists) - {None}) == 3


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"game": "mal"}, "did you mean 'mall'"),
        ({"seats": []}, "seats: "),
        ({"seats": [{}]}, "2 to 6 players"),
        ({"seats": [{}] * 7}, "2 to 6 players"),
        ({"game": "sleigh", "seats": [{}] * 3}, "needs 2 seats"),
        ({"game": "sleigh", "seats": [{"piece": "krampus"}, {}]}, "pieces are fixed"),
        ({"game": "sleigh", "options": {"gifts": [1] * 6}}, "from 3 to 18"),
        ({"options": {"players": 3}}, "needs 3 seats"),
        ({"options": {"variant": "heist"}}, "no option 'variant'"),
        ({"options": {"pack": "mine.toml"}}, "not valid TOML"),
        ({"speed": "warp"}, "speed: "),
        ({"colour": "red"}, "colour: no such field"),
        ({"seats": [{"bot": "stedy"}, {}]}, "did you mean 'steady'"),
        ({"seats": [{"bot": "steady", "open": True}, {}]}, "both open and a bot's"),
        ({"seats": [{"piece": "kid"}] * 2}, "both take the piece"),
        ({"seats": [{"list": "office"}] * 2}, "both take the list"),
        ({"seats": [{"birthday": {"day": 30, "month": 2}}, {}]}, "not a birthday"),
        ({"seats": [{"birthday": {"day": 1, "month": 2, "year": 1990}}, {}]}, "year: no such field"),
        *(
            ({"seats": [{"name": name}, {}]}, "seats.0.name: ")
            for name in ("", " ", "x" * 41, "a\nb", "\0", "\x1b[2J", "\u202eevil", "\u200b", LONE, 7)
        ),
        *(({"seats": [{field: LONE}, {}]}, "there is no") for field in ("bot", "piece", "list")),
        ({"game": LONE}, "there is no game"),
        ({LONE: 1}, "unicode"),
        ({"options": {LONE: 1}}, "no option"),
        ({"options": {"pack": LONE}}, "TOML"),
        ({"options": {"pack": {"format": 1, "name": LONE}}}, "TOML text"),
        ({"options": {"first": 1}}, "no option 'first'"),
    ],
    ids=ascii,
)
def test_a_bad_request_is_explained_and_makes_no_table(shared, changes, words):
    http, owner = shared
    answer = post(http, "/api/tables", {"game": "mall", "seats": PEOPLE} | changes)
    assert answer.status_code == 422
    assert words in answer.json()["detail"]
    assert ok(http.get("/api/tables", headers=bearer(owner)))["tables"] == []


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shared")
    with client_of(folder) as http:
        yield http, (folder / "owner.key").read_text()


def test_odd_names_come_back_as_they_were_given(http):
    names = ["<img src=x onerror=alert(1)>", "{who} \\1 %s", "'); DROP TABLE tables;--", "שלום", "👩‍👧", "Zoe\u0308"]
    table = sit_down(http, seats=[{"name": name} for name in names])
    for where in (table.get(), table.get("/record"), ok(http.get(f"/api/tables?ids={table.id}"))["tables"][0]):
        assert [seat["name"] for seat in where["seats"]] == names
    now = table.act("end")
    refusal = table.post("actions", table.tokens[0], revision=now["revision"], action="end")
    assert refusal.json()["detail"] == f"It is {names[1]}'s turn."
    assert "onerror" not in http.get(f"/t/{table.id}").text


def test_birthdays_pick_the_first_player_and_leave_no_trace(http, tmp_path):
    def dump(*days):
        seats = [{"birthday": {"day": day, "month": 12}, "list": card} for day, card in zip(days, lists, strict=True)]
        table = sit_down(http, seats=seats)
        assert table.get()["to_act"] == 1
        with closing(sqlite3.connect(tmp_path / "tables.sqlite3")) as db:
            rows = db.execute(
                "SELECT json_remove(document, '$.roles') FROM tables WHERE id = ?", (table.id,)
            ).fetchall()
        return rows, table.get("/record"), table.get() | {"id": None}

    lists = ("office", "school")
    assert dump(3, 27) == dump(11, 19)
    assert b"birthday" not in stored_bytes(tmp_path)


def test_tokens_are_stored_only_as_digests(http, owner, tmp_path):
    table = sit_down(http, seats=[{}, {"open": True}])
    taken = ok(table.post("seats/1", None, name="Bob"))["token"]
    again = ok(table.post("tokens", owner))
    stored, shown = stored_bytes(tmp_path), repr(table.everything())
    for token in (table.host, table.tokens[0], taken, again["host_token"], *again["tokens"]):
        assert digest(token).encode() in stored
        assert token.encode() not in stored and token not in shown
    assert owner.encode() not in stored
    assert os.name == "nt" or (tmp_path / "owner.key").stat().st_mode & 0o077 == 0


def test_only_the_owner_lists_every_table(http, owner):
    older, newer = sit_down(http), sit_down(http, "sleigh")
    older.act("end")
    listing = ok(http.get("/api/tables", headers=bearer(owner)))
    assert [(row["id"], row["game"], row["to_act"]) for row in listing["tables"]] == [
        (older.id, "mall", 1),
        (newer.id, "sleigh", 1),
    ]
    for token in (None, older.host, "guess"):
        assert http.get("/api/tables", headers=bearer(token)).status_code == 401
    known = ok(http.get(f"/api/tables?ids={newer.id},unknown,%25"))
    assert (known["owner"], [row["id"] for row in known["tables"]]) == (False, [newer.id])
    assert ok(http.get("/api/tables?ids="))["tables"] == []


def test_the_owner_reissues_tokens_and_the_old_ones_still_work(tmp_path):
    with client_of(tmp_path) as http:
        owner = (tmp_path / "owner.key").read_text()
        old = sit_down(http, seats=[{}, {}, {"bot": "steady"}], speed="slow")
        before = old.get()
        assert [old.post("tokens", token).status_code for token in (None, old.host, old.tokens[0])] == [401] * 3
        keys = ok(old.post("tokens", owner))
        assert old.get() == before
        assert keys["tokens"][2] is None and not {old.host, *old.tokens[:2]} & {keys["host_token"], *keys["tokens"]}
    with client_of(tmp_path) as old.http:
        new = Table(old.http, keys)
        assert ok(old.http.get("/api/tables", headers=bearer(owner)))["owner"]
        assert new.act("end")["to_act"] == 1
        assert old.act("end")["to_act"] == 2
        assert ok(new.post("stop", new.host, how="abandoned"))["outcome"]


def test_the_host_or_the_owner_deletes_a_table_and_all_that_was_stored_of_it(http, owner, tmp_path):
    first, second = sit_down(http), sit_down(http)
    refused = [http.delete(first.path, headers=bearer(key)).status_code for key in (None, second.host, first.tokens[0])]
    assert refused == [401, 401, 403]
    assert http.delete(first.path, headers=bearer(first.host)).status_code == 204
    assert http.get(first.path).status_code == 404
    assert second.get("/record")["pack"]
    assert http.delete(second.path, headers=bearer(owner)).status_code == 204
    with closing(sqlite3.connect(tmp_path / "tables.sqlite3")) as db:
        assert [db.execute(f"SELECT * FROM {name}").fetchall() for name in ("tables", "runs", "packs")] == [[]] * 3


def test_the_server_never_loads_a_users_bot(http, tmp_path, monkeypatch):
    (tmp_path / "home_made.py").write_text("class Bot:\n    def choose(self, state, rng): ...\n")
    monkeypatch.syspath_prepend(tmp_path)
    seats = [{"name": "Ann", "piece": "santa"}, {"name": "Mine", "piece": "krampus", "bot": "home_made:Bot"}]
    refused = post(http, "/api/tables", {"game": "sleigh", "seats": seats})
    assert refused.status_code == 422 and "there is no bot 'home_made:Bot'" in refused.json()["detail"]
    # A record from `simulate` may name one. A shipped bot takes its seat.
    record = {"format": 1, "game": "sleigh", "rules": 1, "options": {"gifts": DEAL}, "seats": seats, "steps": []}
    assert Table(http, ok(post(http, "/api/records", record))).settled()["to_act"] == 0
    assert "home_made" not in sys.modules
