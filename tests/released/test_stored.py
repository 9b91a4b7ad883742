"""What 261b60c stored opens whole."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest
from websockets.sync.client import connect

import krampus
from tests.serving import Server

STORED = Path(__file__).parent / "261b60c"
EXPECTED = json.loads((STORED / "expected.json").read_bytes())
ENCODINGS = ["utf-8", "utf-8-bom", "utf-16-le", "utf-16-le-bom", "utf-16-be", "utf-16-be-bom", "windows-1252"]


def record_of(name):
    return json.loads((STORED / f"record-{name}.json").read_bytes())


def holds(found, expected):
    """Whether `found` has all that is expected. A later version may add fields."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], part) for key, part in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


def server_on_a_copy(folder):
    shutil.copy(STORED / "tables.sqlite3", folder)
    return Server(folder, flags=["--limit", "keep-days=0"])


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with server_on_a_copy(tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.mark.parametrize("name", EXPECTED)
def test_a_stored_table_stands_where_it_stood(server, name):
    expected = EXPECTED[name]
    keys, path = expected["keys"], f"/api/tables/{expected['keys']['id']}"
    table = server.http.get(path).json()
    assert holds(table, expected["table"] | {"outcome": expected["outcome"]})
    assert [offer["id"] for offer in table["legal"]] == expected["legal"]
    assert table["undo"].get("seat") == expected["undo"]
    assert holds(server.http.get(f"{path}/record").json(), record_of(name))
    with connect(f"ws://127.0.0.1:{server.port}{path}/events", proxy=None) as socket:
        socket.send(json.dumps({"type": "hello", "tokens": [keys["host_token"], *keys["tokens"]]}))
        welcome = next(message for message in map(json.loads, socket) if message.get("type") == "welcome")
    seats = [seat for seat, token in enumerate(keys["tokens"]) if token]
    assert holds(welcome, {"host": True, "seats": seats, "chat": expected["chat"]})


def test_stored_tables_are_listed_and_play_on_with_their_old_tokens(tmp_path):
    def post(name, route, seat, **body):
        keys = EXPECTED[name]["keys"]
        token = keys["host_token"] if seat is None else keys["tokens"][seat]
        headers = {"Authorization": f"Bearer {token}"}
        answer = server.http.post(f"/api/tables/{keys['id']}/{route}", json=body, headers=headers)
        return answer.raise_for_status().json()

    with server_on_a_copy(tmp_path) as server:
        listed = server.http.get("/api/tables", headers={"Authorization": f"Bearer {server.owner_key}"}).json()
        assert {table["id"] for table in listed["tables"]} == {each["keys"]["id"] for each in EXPECTED.values()}
        assert not post("mall-lent", "seats/1/reclaim", 1)["seats"][1]["lent"]
        assert post("mall-waiting", "start", None)["started"]
        for name in ("mall-lent", "mall-standard", "sleigh-rematch"):
            table, action = EXPECTED[name]["table"], EXPECTED[name]["legal"][0]
            after = post(name, "actions", table["to_act"], revision=table["revision"], action=action)
            assert after["revision"] == table["revision"] + 1
        race = EXPECTED["sleigh-undo"]
        assert post("sleigh-undo", "undo", race["undo"], revision=race["table"]["revision"])["to_act"] == race["undo"]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_record_replays_with_the_same_observations_and_action_numbers(name, tmp_path):
    record, expected = krampus.read_record(STORED / f"record-{name}.json"), EXPECTED[name]
    assert list(record.steps) == record_of(name)["steps"]
    outcome = record.outcome and {"winners": list(record.outcome.winners), "reason": record.outcome.reason}
    assert outcome == expected["outcome"]
    observations = b"".join(state.observation(0).astype("<f4").tobytes() for state in record.states())
    assert hashlib.sha256(observations).hexdigest().startswith(expected["observations"])
    assert hashlib.sha256(" ".join(record.game.actions).encode()).hexdigest().startswith(expected["actions"])
    record.write(tmp_path / "again.json")
    assert krampus.read_record(tmp_path / "again.json") == record


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_pack_gives_the_same_cards_in_each_encoding(encoding, tmp_path):
    game = krampus.load("mall", pack=STORED / f"pack-{encoding}.toml")
    krampus.Record(game).write(tmp_path / "game.json")
    written = json.loads((tmp_path / "game.json").read_bytes())["pack"]
    assert holds(written, record_of("mall-lent")["pack"])
    assert (written["name"], written["items"][0]["flavour"]) == ("Glühwein Market", "“Only €3,” said Zoë.")
