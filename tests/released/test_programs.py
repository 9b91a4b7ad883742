"""Programs written against 261b60c, which between them use its whole public surface and every HTTP route."""

import json
import pickle
import random
import re
from fractions import Fraction
from pathlib import Path

import pytest
from websockets.sync.client import connect

import krampus
from tests.command import as_json
from tests.command import krampus as run
from tests.serving import Server

STORED = Path(__file__).parent / "261b60c"
PACK, RECORD = STORED / "pack-utf-8.toml", STORED / "record-mall-over.json"
LIMITS = """requests actions remarks advice guesses new-tables printouts tables live-tables bot-tables sockets
table-sockets bot-workers bot-seconds idle-minutes keep-days"""
FLAGS = {
    "serve": "port host lan public-url limit data no-browser",
    "simulate": "bots games seed workers cluster max-turns records json players difficulty pack variant movement gifts"
    " deals given-away",
    "replay": "json",
    "solve": "gifts movement no-cache json",
    "review": "player open json",
    "pack new": "from",
    "pack check": "json",
    "balance": "pack against players games seed workers cluster out json",
    "tune": "pack out target players games seed workers cluster json",
    "print": "out pack paper low-ink bleed only",
}


def has(fields, names):
    assert set(names.split()) <= set(fields)
    return fields


class First:
    def choose(self, state, rng):
        return state.legal_actions()[0]


class Cheat:
    def choose(self, state, rng):
        return "win"


def test_the_library(tmp_path):
    game = krampus.load("mall", players=2, difficulty="easy", pack=PACK, lists=["a", None], first=1)
    assert isinstance(game, krampus.Game)
    assert (game.name, game.seats, game.cooperative, game.actions[0]) == ("mall", 2, True, "end")
    assert has(game.options, "players difficulty lists first")["first"] == 1
    state = game.initial_state()
    assert (state.to_act, state.round, state.chance_outcomes()["b"]) == (krampus.CHANCE, 0, Fraction(1, 5))
    state = state.step("b").roll(random.Random(0))
    assert isinstance(state, krampus.State)
    assert (state.to_act, state.game, state.outcome) == (1, game, None)
    assert {pickle.loads(pickle.dumps(state))} == {state}
    assert "Bakery" in state.describe("enter:1")
    assert "Bakery" in str(state)
    assert "<svg" in state.svg()
    assert state.view()["shoppers"][0]["hp"] == 4
    assert state.observation(0).dtype == "float32"
    for name in ("random", "casual", "steady", "expert"):
        player: krampus.Bot = krampus.bot(name)
        assert player.choose(state, random.Random(0)) in state.legal_actions()

    record = krampus.play(game, [First, "steady"], seed=1, max_turns=1000)
    assert isinstance(record.outcome, krampus.Outcome)
    assert (record.state.to_act, len(list(record.states()))) == (krampus.NOBODY, len(record.steps) + 1)
    record.write(tmp_path / "game.json")
    assert krampus.read_record(tmp_path / "game.json") == krampus.Record(record.game, record.steps)
    race = krampus.load("sleigh", variant="homeward", movement="up-to")
    figures = krampus.simulate(race, [First(), "casual"], games=2, seed=1, workers=1, max_turns=9, deals=1)
    assert (figures["unfinished"], figures["deals"]) == (2, 1)

    for error, mistake in [
        (krampus.OptionError, lambda: krampus.load("chess")),
        (krampus.PackError, lambda: krampus.load("mall", pack=RECORD)),
        (krampus.RecordError, lambda: krampus.read_record(PACK)),
        (krampus.IllegalStepError, lambda: state.step("leave")),
        (krampus.UnknownStepError, lambda: state.step("fly")),
        (krampus.BotError, lambda: krampus.play(game, Cheat)),
    ]:
        with pytest.raises(error) as raised:
            mistake()
        assert isinstance(raised.value, krampus.KrampusError)
    has(dir(raised.value), "seed number record choice_seed")


def test_the_solver(solved_gifts):
    game = krampus.load("sleigh", gifts=solved_gifts)
    assert round(game.initial_state().perfect_play()["roll"], 2) == 0.49
    has(krampus.simulate(game, "casual", games=2, given_away=True)["given_away"][0], "mean interval")
    solved = as_json("solve", "--gifts", "7,9,10,11,12,14", "--movement", "exact")
    has(solved, "gifts movement santa_win_chance states seconds cached")


def test_the_adapters():
    import pyspiel

    from krampus.adapters import openspiel, pettingzoo

    env = pettingzoo.env("mall", max_turns=50, render_mode="ansi", players=2, pack="little-ones")
    env.reset(seed=1)
    env.step(env.action_space("player_0").sample(has(env.last()[0], "observation action_mask")["action_mask"]))
    assert env.record().state == env.game_state
    assert (env.game.seats, env.render()) == (2, str(env.game_state))
    assert openspiel.to_krampus(openspiel.from_krampus(env.game_state, turns=9)) == env.game_state
    mall = pyspiel.load_game("krampus_mall(players=2,difficulty=easy,pack=standard,lists=? ?,first=1,max_turns=9)")
    race = pyspiel.load_game("krampus_sleigh(variant=heist,movement=up-to,gifts=7 9 10 11 12 14)")
    assert (mall.num_players(), race.num_distinct_actions()) == (2, 67)


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_has_its_flags(command):
    has(re.findall(r"--([a-z-]+)", run(*command.split(), "--help").out), FLAGS[command])


def test_the_commands_of_play(tmp_path):
    few = ["--games", 2, "--seed", 1, "--workers", 1, "--players", 2, "--pack", PACK, "--records", tmp_path]
    has(
        as_json("simulate", "mall", "--bots", "casual", "--difficulty", "hard", *few),
        "game bots seed games wins win_rate interval unfinished mean_rounds rounds_interval mean_turns endings"
        " games_with actions seconds",
    )
    has(has(as_json("replay", next(tmp_path.iterdir())), "game steps rounds outcome")["outcome"], "winners reason")
    review = as_json("review", STORED / "record-mall-lent.json", "--player", "Zoë")
    has(review, "exact start result totals seats mistakes turning_points graph dice")
    assert run("replay", PACK).code == 2


def test_the_commands_of_design(tmp_path):
    mine, few = tmp_path / "mine.toml", ["--players", 2, "--seed", 1, "--workers", 1]
    assert run("pack", "new", mine, "--from", "little-ones").code == 0
    has(as_json("pack", "check", mine), "name house_rules warnings lists monsters encounters items krampus")
    has(
        as_json("balance", "--pack", PACK, "--games", 2, *few),
        "pack players seed games played partial warnings house_rules findings cells cards lists lineups comparisons"
        " detectable games_for_one_point against seconds",
    )
    tuned = run("tune", "--pack", PACK, "--out", mine, "--target", "easy=0.9", "--games", 100, *few, "--json")
    (cell,) = has(json.loads(tuned.out), "out seed backup met search_games seconds cells")["cells"]
    has(cell, "difficulty players target before after verdict reason changes")
    looks = ["--paper", "letter", "--low-ink", "--bleed", "--only", "items"]
    assert run("print", "mall", "--pack", PACK, "--out", tmp_path / "items.pdf", *looks).code == 0
    assert (tmp_path / "items.pdf").read_bytes().startswith(b"%PDF")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    limits = [f"--limit={name}={2 if name == 'bot-workers' else 5000}" for name in LIMITS.split()]
    with Server(tmp_path_factory.mktemp("data"), flags=["--host", "127.0.0.1", *limits]) as server:
        yield server
        assert server.errors() == ""


@pytest.fixture
def call(server):
    def call(route, token=None, gives="", status=200, content=None, **body):
        method, path = route.split()
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        answer = server.http.request(method, f"/api{path}", json=body or None, content=content, headers=headers)
        assert answer.status_code == status, answer.text
        return None if status == 204 else has(answer.json(), "detail" if status >= 400 else gives)

    return call


def test_the_promised_routes(server, call):
    seats = [{"name": "Ann", "piece": "fay", "list": "a", "birthday": {"day": 6, "month": 12}}, {"open": True}]
    options = {"players": 2, "difficulty": "easy", "pack": PACK.read_text(encoding="utf-8")}
    keys = call("POST /tables", gives="id host_token tokens", game="mall", seats=seats, options=options, speed="fast")
    table, ann = f"/tables/{keys['id']}", keys["tokens"][0]
    assert [server.http.get(path).status_code for path in ("/healthz", f"/t/{keys['id']}")] == [200, 200]
    bob = call(f"POST {table}/seats/1", name="Bob", piece="dov", list="b")["token"]
    call(f"POST {table}/seats/1", status=409, name="Cy")
    revision = call(f"GET {table}", gives="revision to_act legal outcome view")["revision"]
    with connect(f"ws://127.0.0.1:{server.port}/api{table}/events", proxy=None) as socket:
        has(json.loads(socket.recv())["legal"][0], "id label")
        for token, status in [(None, 401), (bob, 403), (ann, 200), (ann, 409)]:
            call(f"POST {table}/actions", token, status=status, revision=revision, action="end")
        assert has(json.loads(socket.recv()), "events")["revision"] == revision + 1
    call(f"POST {table}/actions", bob, status=422, revision=revision + 1, action="leave")
    assert call(f"POST {table}/undo", ann, revision=revision + 1)["to_act"] == 0
    assert call(f"POST {table}/stop", keys["host_token"], how="abandoned")["outcome"]["reason"] == "abandoned"
    record = call(f"GET {table}/record", gives="format game rules options seats stop steps pack")
    call("POST /records", gives="id host_token tokens", content=json.dumps(record))
    call("GET /tables/none", status=404)


def test_the_routes_that_served_the_page(server, call):
    for path in ("/", "/new/mall", "/learn/sleigh", "/openapi.json"):
        assert server.http.get(path).status_code == 200
    call("GET /games", gives="mall sleigh")
    call("GET /lessons/sleigh", gives="messages")
    call("GET /packs/little-ones", gives="text warnings components")
    call("POST /packs", gives="text warnings components", content=PACK.read_bytes())
    call("POST /printouts", gives="pdf pages warnings", game="sleigh", paper="letter", low_ink=True, bleed=False)
    call("GET /network", gives="reach switchable")
    call("POST /network", server.owner_key, "reach switchable", lan=False)

    keys = call("POST /tables", game="mall", seats=[{"name": "Ann"}, {"name": "Bob"}], wait=True, coach=False)
    table, host, (ann, bob) = f"/tables/{keys['id']}", keys["host_token"], keys["tokens"]
    code = call(f"GET {table}/invitation", gives="reach links code seconds visited")["code"]
    assert call("POST /join", code=code)["id"] == keys["id"]
    assert call(f"PATCH {table}/seats/0", ann, name="Anna")["seats"][0]["name"] == "Anna"
    assert len(call(f"POST {table}/size", host, seats=3)["seats"]) == 3
    assert call(f"POST {table}/seats/2/vacate", host, bot="casual")["seats"][2]["bot"] == "casual"
    revision = call(f"POST {table}/start", host, bot="steady", first=0)["revision"]
    assert call(f"POST {table}/coach", host, on=True)["coach"]
    assert call(f"POST {table}/speed", ann, speed="slow")["speed"] == "slow"
    call(f"POST {table}/hint", ann, "revision seat exact options reason next", revision=revision)
    call(f"GET {table}/chance", gives="revision chance exact")
    assert call(f"GET {table}/why?action=leave")["text"]
    bob = call(f"POST {table}/seats/1/link", bob, "token links")["token"]
    call(f"POST {table}/seats/1/claim", bob, status=204)
    assert call(f"POST {table}/seats/1/lend", bob)["seats"][1]["lent"]
    assert not call(f"POST {table}/seats/1/reclaim", bob)["seats"][1]["lent"]
    call(f"POST {table}/skip", ann, status=204)
    call(f"POST {table}/chat", ann, status=204, text="Hello")
    call(f"POST {table}/point", ann, status=204, subject="store:1")
    call(f"POST {table}/actions", ann, revision=revision, action="end")
    call(f"POST {table}/stop", host, how="abandoned")
    call(f"GET {table}/history", gives="revision log luck")
    call(f"GET {table}/review", gives="frames turning_points mistakes totals")
    call(f"POST {table}/branch", gives="id host_token tokens", step=0, speed="slow")
    call(f"POST {table}/rematch", bob, "id")
    call(f"POST {table}/tokens", server.owner_key, "id host_token tokens")
    assert len(call(f"GET /tables?ids={keys['id']}", gives="owner tables")["tables"]) == 1
    call(f"DELETE {table}", host, status=204)
