"""Every route in /openapi.json, and the socket, under odd input: no 500, no traceback, and no table spoiled.

What the schemas generate is mixed with real ids, tokens and legal moves, or nearly all would end at 401 or 404.
"""

import json
from collections import defaultdict
from random import Random
from urllib.parse import quote

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis_jsonschema import from_schema

from krampus.mall.pack import load_pack, pack_to_data
from krampus.server.lan import network
from krampus.server.security.owner import owner_key
from krampus.studio import trial
from krampus.tables import live
from tests.mutations import ODD, garbled, mutated
from tests.pictures import quarters, saved
from tests.scale import scaled
from tests.server.client import bearer, client_of, ok, post, sit_down, upload
from tests.tables.hosting import PEOPLE, SAMPLES, WITH_A_BOT

# Whole games of bots alone would take most of the time.
LIMITS = dict.fromkeys(["requests", "remarks", "advice", "guesses", "new_tables", "printouts", "pictures"], 10**9) | {
    "bot_tables": 0
}
WAITING = [{"name": "Ann"}, {"open": True}, {"bot": "casual"}, {"name": "Bob"}]
RECORDS = [json.loads(path.read_bytes()) for path in sorted(SAMPLES.glob("*.json"))]
PACK = (SAMPLES / "pack.toml").read_text(encoding="utf-8")
DRAFT = pack_to_data(load_pack(SAMPLES / "pack.toml"))
FILES = {"/api/packs": [PACK.encode(), PACK.encode("utf-16")], "/api/pictures": [saved(quarters())]}


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    """So that asking for LAN play opens nothing."""
    monkeypatch.setattr(network, "lan_addresses", list)


@pytest.fixture(autouse=True)
def no_solving(monkeypatch):
    """It takes seconds a deal, and would push changes of its own."""
    monkeypatch.setattr(live, "puzzle_of", lambda *_: None)


@pytest.fixture(autouse=True)
def short_trials(monkeypatch):
    monkeypatch.setattr(trial, "MOMENT", 0)


def examples(schema, count):
    found = []

    @settings(
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
        max_examples=count,
    )
    @given(from_schema(schema))
    def collect(value):
        found.append(value)

    collect()
    return found


def in_url(value):
    return quote(str(value).encode(errors="surrogatepass"), safe="")


class Fuzzer:
    def __init__(self, http, owner):
        self.http, self.owner, self.rng = http, owner, Random(4)
        self.description, self.games = ok(http.get("/openapi.json")), ok(http.get("/api/games"))
        self.operations = [
            (method, path, operation)
            for path, methods in self.description["paths"].items()
            for method, operation in methods.items()
        ]
        self.statuses, self.generated, self.tables = defaultdict(set), {}, []

    def lay_tables(self):
        """Waiting, playing and finished ones of both games. At the slow speed, bots move only if they are hurried."""
        http = self.http
        self.tables = [
            sit_down(http, "mall", WAITING, "slow"),
            sit_down(http, "mall", WAITING[:2], "slow", pack=PACK),
            sit_down(http, "sleigh", WAITING[:2], "slow"),
            sit_down(http, "mall", PEOPLE, "slow"),
            sit_down(http, "mall", WITH_A_BOT, "slow"),
            sit_down(http, "sleigh", PEOPLE, "slow"),
            upload(http, "mall-won.json"),
            upload(http, "sleigh-resigned.json"),
        ]
        self.tables[3].act("end")  # something to undo

    def plausible(self, table, now):
        """Likely values, by the name of a parameter or a field."""
        rng, game = self.rng, self.games[now["game"]]
        pieces, lists = list(game["pieces"]), [None, "a", "b", *game.get("lists", ())]
        return {
            "table": [table.id],
            "id": [None, "0123456789abcdef", *(f"{rng.getrandbits(128):032x}" for _ in range(4))],
            "skip": [0, 0, 1],
            "language": ["en"],
            "ids": [table.id, f"{table.id},{table.id},"],
            "seat": [*range(len(now["seats"]))] * 3 + [-1, 6],
            "game": ["mall", "sleigh"],
            "revision": [now["revision"]],
            "action": [offer["id"] for offer in now["legal"]] or ["end"],
            "speed": ["slow", "slow", "instant"],
            "how": ["resigned", "abandoned", "stopped"],
            "text": ["Ho ho"],
            "subject": ["store:3"],
            "call": ["follow", "wait", "finish", "help", None],
            "seconds": [0, 0.5, 60],
            "name": ["Cy", None],
            "piece": [None, rng.choice(pieces)],
            "list": [None, rng.choice(lists)],
            "bot": [None, "casual", "steady"],
            "first": [None, 0, 1, 5],
            "lan": [False, True],
            "on": [True, True, False],
            "coach": [True, False],
            "step": [0, 7, 30, -1],
            "pack": ["standard", "little-ones"],
            "paper": ["a4", "letter"],
            "low_ink": [False, True],
            "bleed": [False, True],
            "wait": [False, True],
            "players": [2, 2, 4],
            "difficulty": ["easy", "hard"],
            "draft": [DRAFT],
            "original": [DRAFT],
            "tally": [[0, 0, 0, 0], [3, 1, 0, 7]],
            "options": [{}, {}, {"difficulty": "hard"}, {"variant": "heist", "gifts": [7, 9, 10, 11, 12, 14]}],
        }

    def sound_body(self, path, schema, table, likely):
        rng = self.rng
        if path == "/api/records":
            return rng.choice(RECORDS)
        if path == "/api/printouts":
            likely = likely | {"pack": [None, PACK]}
        if path == "/api/join":
            return {"code": self.http.get(table.path + "/invitation", headers=bearer(table.host)).json().get("code")}
        seats = [*WAITING, {"birthday": {"day": 24, "month": 12}}, {"piece": likely["piece"][1], "list": "a"}]
        likely = likely | {"seats": [rng.sample(seats, 2)] if path == "/api/tables" else range(1, 8)}
        reference = schema.get("anyOf", [schema])[0]["$ref"]
        model = self.description["components"]["schemas"][reference.rpartition("/")[2]]
        names = [name for name in model["properties"] if name in model.get("required", ()) or rng.random() < 0.6]
        return {name: rng.choice(likely[name]) for name in names}

    def by_schema(self, schema):
        if (key := json.dumps(schema)) not in self.generated:
            self.generated[key] = examples(schema | {"components": self.description["components"]}, scaled(5, 100))
        return self.rng.choice(self.generated[key])

    def try_one(self, method, path, operation, table, spoil):
        rng, looked = self.rng, self.http.get(table.path)
        if looked.status_code == 404:  # it has been deleted
            return
        now = ok(looked)
        likely, url, query, content = self.plausible(table, now), path, [], None
        for parameter in operation.get("parameters", ()):
            name, value = parameter["name"], rng.choice(likely[parameter["name"]])
            if spoil and rng.random() < 0.15:
                value = rng.choice([rng.choice(ODD), self.by_schema(parameter["schema"])])
            if parameter["in"] == "path":
                url = url.replace(f"{{{name}}}", in_url(value))
            elif parameter["required"] or rng.random() < 0.7:
                query.append(f"{name}={in_url(value)}")
        if path in FILES:
            content = rng.choice(FILES[path])
            content = garbled(content, rng) if spoil else content
        elif "requestBody" in operation:
            schema, whim = operation["requestBody"]["content"]["application/json"]["schema"], rng.random()
            body = self.sound_body(path, schema, table, likely)
            if spoil and whim < 0.9:
                body = self.by_schema(schema) if whim < 0.4 else mutated(body, rng)
            content = json.dumps(body).encode()
            content = garbled(content, rng) if spoil and whim >= 0.9 else content
        tokens = [table.host, self.owner, *filter(None, table.tokens)]
        token = rng.choice(tokens + ([None, "x", self.tables[0].host] if spoil and rng.random() < 0.3 else []))
        headers = {"Content-Type": "application/json"} | bearer(token)
        url += "?" + "&".join(query)
        try:
            response = self.http.request(method, url, content=content, headers=headers)
            assert response.status_code < 500, response.text
            assert response.status_code < 400 or isinstance(response.json()["detail"], str)
        except Exception as problem:
            problem.add_note(f"{method} {url[:300]} with {content!r:.1000}")
            raise
        self.statuses[method, path].add(response.status_code)

    def never_accepted(self):
        return [each for each in self.operations if min(self.statuses[each[:2]], default=400) >= 300]


def standings(http, owner):
    tables = ok(http.get("/api/tables", headers=bearer(owner)))["tables"]
    return {table["id"]: ok(http.get(f"/api/tables/{table['id']}")) for table in tables}


def test_no_request_gets_a_500_or_spoils_a_table(tmp_path, caplog, printed):
    with client_of(tmp_path, **LIMITS) as http:
        fuzzer = Fuzzer(http, owner := owner_key(tmp_path))
        rng = fuzzer.rng
        for _ in range(scaled(2, 40)):
            fuzzer.lay_tables()
            for operation in rng.sample(fuzzer.operations * 6, len(fuzzer.operations) * 6):
                fuzzer.try_one(*operation, rng.choice(fuzzer.tables), spoil=rng.random() < 0.6)
        # The fuzzer must be able to get into every route, or it proves little about that one.
        for _ in range(20):
            if fuzzer.never_accepted():
                fuzzer.lay_tables()
            for table in fuzzer.tables:
                for operation in fuzzer.never_accepted():
                    fuzzer.try_one(*operation, table, spoil=False)
        assert [operation[:2] for operation in fuzzer.never_accepted()] == []
        assert ok(http.get("/api/network"))["reach"] == "local"
        before = standings(http, owner)
    with client_of(tmp_path, **LIMITS) as http:
        for table_id, after in standings(http, owner).items():
            was = before[table_id]
            bot_to_act = (at := was["to_act"]) is not None and (was["seats"][at]["bot"] or was["seats"][at]["lent"])
            assert after == was or (bot_to_act and after["revision"] > was["revision"])
    assert not caplog.records


def test_a_socket_answers_any_message_or_refuses_it_in_words(tmp_path, caplog):
    rng, answers = Random(4), set()
    with client_of(tmp_path, **LIMITS) as http:
        fuzzer = Fuzzer(http, owner_key(tmp_path))
        fuzzer.lay_tables()
        for _ in range(scaled(80, 3000)):
            table = rng.choice(fuzzer.tables)
            sound = rng.choice([{"type": "ping"}, *[{"type": "hello", "tokens": [table.host, *table.tokens]}] * 3])
            data = json.dumps(rng.choice([sound, *[mutated(sound, rng)] * 4])).encode()
            data = garbled(data, rng) if rng.random() < 0.2 else data
            with table.watch() as socket:
                assert socket.receive_json()["id"] == table.id
                if rng.random() < 0.3:
                    socket.send_bytes(data)
                else:
                    socket.send_text(data.decode(errors="replace"))
                answer = socket.receive_json()
                answers.add(answer.get("type") or answer["status"])
                if "status" in answer:
                    assert answer["detail"] and socket.receive()["code"] == 4422
        assert answers == {"pong", "welcome", 422}
        assert post(http, table.path + "/chat", {"text": "Still here"}, table.host).status_code == 204
    assert not caplog.records
