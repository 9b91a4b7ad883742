"""The database: its failures, its versions, and damage to it."""

import asyncio
import json
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from krampus.core.errors import KrampusError
from krampus.server.storage import database, schema
from krampus.server.storage.sqlite_store import SqliteStore
from krampus.tables.ports import Row, StepRun
from tests.server.client import Table, bearer, client_of, heard, ok, post, sit_down, sql, until
from tests.tables.hosting import SAMPLES

# It fails after the table's row has been updated, so that only a rollback keeps the two together.
BREAK = "CREATE TRIGGER fault BEFORE INSERT ON runs BEGIN SELECT RAISE(FAIL, 'disk full'); END"
MEND = "DROP TRIGGER fault"


def test_a_failing_database_refuses_and_the_table_goes_on_later(http, owner, tmp_path):
    table = sit_down(http, "sleigh")
    before, listing = table.everything(), ok(http.get("/api/tables", headers=bearer(owner)))
    with table.watch() as socket:
        socket.receive_json()
        sql(tmp_path, BREAK)
        refusal = table.post("actions", table.tokens[1], revision=1, action="roll")
        assert refusal.status_code == 503 and "disk full" in refusal.json()["detail"]
        assert post(http, "/api/tables", {"game": "sleigh", "seats": [{}, {}]}).status_code == 503
        assert (table.everything(), ok(http.get("/api/tables", headers=bearer(owner)))) == (before, listing)
        sql(tmp_path, MEND)
        table.act("roll", "keep:123")
        assert [socket.receive_json()["revision"] for _ in range(2)] == [2, 3]


@pytest.fixture
def old(tmp_path):
    sql(tmp_path, (SAMPLES / "tables-1.sql").read_text(encoding="utf-8"))
    return tmp_path


def old_table(http, name):
    return Table(http, {"id": name, "host_token": f"{name}-host", "tokens": [f"{name}-0", f"{name}-1"]})


def test_a_database_of_version_1_opens_whole(old):
    with client_of(old) as http:
        listing = ok(http.get("/api/tables", headers=bearer((old / "owner.key").read_text())))["tables"]
        assert [(row["id"], row["game"]) for row in listing] == [
            ("waiting", "sleigh"),
            ("sleigh", "sleigh"),
            ("mall", "mall"),
        ]
        mall, sleigh, waiting = (old_table(http, name) for name in ("mall", "sleigh", "waiting"))

        now = mall.get()
        assert (now["revision"], now["speed"], now["to_act"], now["round"]) == (2, "fast", 1, 5)
        assert mall.get("/record")["steps"][-1] == "leave"
        ok(mall.undo(1))
        assert mall.get("/record") == json.loads((SAMPLES / "mall-unfinished.json").read_bytes())

        assert sleigh.get("/record") == json.loads((SAMPLES / "sleigh-resigned.json").read_bytes())
        assert sleigh.get()["outcome"]["winners"] == [1]
        assert ok(sleigh.post("rematch", sleigh.host))["id"]

        assert [seat["open"] for seat in waiting.get()["seats"]] == [False, True]
        waiting.tokens[1] = ok(waiting.post("seats/1", None, name="Bob"))["token"]
        assert waiting.act("roll")["options"]["variant"] == "heist"


def test_a_migration_that_fails_leaves_the_old_version_whole(old, monkeypatch):
    def dump():
        with closing(sqlite3.connect(old / "tables.sqlite3")) as db:
            return db.execute("PRAGMA user_version").fetchone(), list(db.iterdump())

    before = dump()
    monkeypatch.setattr(schema, "_MIGRATIONS", (*schema._MIGRATIONS, "INSERT INTO nowhere VALUES (1);"))
    with pytest.raises(KrampusError, match="no such table: nowhere"):
        SqliteStore(old / "tables.sqlite3")
    assert dump() == before


def test_a_database_of_version_2_opens_whole(tmp_path):
    sql(tmp_path, (SAMPLES / "tables-2.sql").read_text(encoding="utf-8"))
    with client_of(tmp_path) as http:
        ended, again, held = (old_table(http, name) for name in ("ended", "again", "held"))
        assert (ended.get()["outcome"]["winners"], ended.get()["rematch"]) == ([1], "again")
        with ended.watch() as socket:
            socket.send_json({"type": "hello", "tokens": [ended.tokens[1]]})
            welcome = heard(socket, "welcome")
        assert (welcome["seats"], [(line["seat"], line["text"]) for line in welcome["chat"]]) == (
            [1],
            [(0, "Frohe Weihnachten, Björn")],
        )
        assert [seat["lent"] for seat in again.get()["seats"]] == [True, False]
        assert not held.get()["started"] and ok(held.post("start", held.host))["to_act"] == 1


def test_a_database_of_version_3_opens_whole(tmp_path):
    sql(tmp_path, (SAMPLES / "tables-3.sql").read_text(encoding="utf-8"))
    expected = json.loads((SAMPLES / "expected" / "tables-3.json").read_bytes())
    with client_of(tmp_path) as http:
        mall, ended, again, waiting = tables = [Table(http, keys) for keys in expected.values()]
        listing = ok(http.get("/api/tables", headers=bearer((tmp_path / "owner.key").read_text())))["tables"]
        assert [row["id"] for row in listing] == [table.id for table in reversed(tables)]
        for table, stored in zip(tables, expected.values(), strict=True):
            assert (table.get()["revision"], table.get("/record")) == (stored["revision"], stored["record"])

        ok(mall.undo(1))
        assert (mall.get()["speed"], mall.get()["hints"]) == ("slow", [0, 1])
        assert mall.post("chat", mall.tokens[0], text="A repeat", id="first").status_code == 204
        with mall.watch() as socket:
            socket.send_json({"type": "hello", "tokens": []})
            said = [(line["seat"], line["text"]) for line in heard(socket, "welcome")["chat"]]
        assert said == [(0, "Frohe Weihnachten, Björn"), (None, "It's 'snowing'; -- look")]

        assert (ended.get()["outcome"]["winners"], ended.get()["rematch"]) == ([1], again.id)
        assert [seat["lent"] for seat in again.get()["seats"]] == [True, False]
        assert again.post("skip", again.tokens[1]).status_code == 401
        assert again.post("seats/1/return", expected["again"]["borrowed"]).status_code == 204
        again.act("keep:123")

        now = ok(waiting.post("start", waiting.tokens[1]))
        assert (now["to_act"], now["coach"], now["seats"][1]["name"]) == (1, False, "Zoë")
        assert [seat["bot"] for seat in now["seats"]] == ["casual", None, "casual"]


def test_changes_that_wait_together_share_a_commit_and_one_tables_fault_spoils_no_other(http, tmp_path, monkeypatch):
    first, *others = (sit_down(http) for _ in range(4))
    sql(tmp_path, BREAK.replace("BEGIN", f"WHEN NEW.table_id = '{others[0].id}' BEGIN"))
    groups, go, save = [], threading.Event(), database.save

    def counted_save(db, writes):
        groups.append(len(writes))
        assert go.wait(60)
        save(db, writes)

    def end_turn(table):
        return table.post("actions", table.tokens[0], revision=1, action="end").status_code

    monkeypatch.setattr(database, "save", counted_save)
    with ThreadPoolExecutor(4) as pool:
        pool.submit(end_turn, first)
        until(lambda: groups)
        answers = pool.map(end_turn, others)
        until(lambda: len(http.host.store._waiting) == 3)
        go.set()
        assert list(answers) == [503, 200, 200]
    assert groups[:2] == [1, 3]
    assert [table.get("/record")["steps"][-1] for table in (first, *others[1:])] == ["end"] * 3


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ("UPDATE steps SET step = 'fly' WHERE table_id = 'mall' AND number = 4", "step 5 of"),
        ("UPDATE tables SET header = '{' WHERE id = 'mall'", "cannot be opened"),
        ("UPDATE tables SET header = json_set(header, '$.rules', 99) WHERE id = 'mall'", "newer"),
        ("UPDATE tables SET header = '7' WHERE id = 'mall'", "cannot be opened"),
        ("UPDATE tables SET speed = 'warp' WHERE id = 'mall'", "cannot be opened"),
        ("UPDATE tables SET open_seats = '3' WHERE id = 'mall'", "cannot be opened"),
        ("UPDATE tables SET open_seats = '[9]' WHERE id = 'mall'", "a seat that it does not have"),
        ("DELETE FROM steps WHERE table_id = 'mall'", "steps are missing"),
        ("DELETE FROM steps WHERE table_id = 'mall' AND number = 3", "step 4 is missing"),
        ("UPDATE tables SET header = replace(header, 'me\":\"', 'me\":\"' || x'e9') WHERE id = 'mall'", "be opened"),
        ("UPDATE tables SET header = x'ff00' WHERE id = 'mall'", "cannot be opened"),
        ("DELETE FROM packs", "pack is missing"),
    ],
)
def test_one_damaged_table_says_so_and_spoils_no_other(old, damage, words):
    sql(old, damage)
    with client_of(old) as http:
        owner, refusal = bearer((old / "owner.key").read_text()), http.get("/api/tables/mall")
        assert refusal.status_code == 410 and words in refusal.json()["detail"]
        assert old_table(http, "sleigh").get()["outcome"]
        assert len(ok(http.get("/api/tables", headers=owner))["tables"]) >= 2
        assert http.delete("/api/tables/mall", headers=owner).status_code == 204
        assert http.get("/api/tables/mall").status_code == 404


def test_a_database_that_has_lost_a_part_is_refused_at_the_start(old):
    sql(old, "DROP TABLE tokens")
    with pytest.raises(KrampusError, match="no such table: tokens"):
        SqliteStore(old / "tables.sqlite3")


def test_a_read_only_database_is_refused_at_the_start(old, monkeypatch):
    path, connect = old / "tables.sqlite3", sqlite3.connect
    asyncio.run(SqliteStore(path).close())
    # As SQLite opens a file that may not be written. Permissions would not bind a test run as root.
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, **flags: connect(f"{path.as_uri()}?mode=ro", uri=True, **flags)
    )
    with pytest.raises(KrampusError, match="readonly"):
        SqliteStore(path)


def test_the_work_of_storing_an_upload_does_not_grow_with_its_steps(tmp_path):
    def instructions(rounds):
        counted, steps = [], "\n".join(["roll", "hhh", "keep:123", "end"] * rounds)
        db.set_progress_handler(lambda: counted.append(1), 1)
        database.save(db, [database.Write(Row(str(rounds), "{}", None, 0), StepRun(0, steps), is_new=True)])
        return len(counted)

    with closing(sqlite3.connect(":memory:")) as db:
        schema.prepare(db, tmp_path)
        assert instructions(10_000) <= instructions(1) * 2
