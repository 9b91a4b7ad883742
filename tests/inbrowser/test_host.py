"""Saving in a browser: across reloads, upgrades, tabs, and storage that fails."""

import asyncio
import json
from pathlib import Path
from random import Random

import pytest

from krampus.catalog import game_of
from krampus.core.record import parse_record, replay
from krampus.inbrowser.runner import InlineRunner
from krampus.tables.ports import Work
from krampus.tables.refusals import RefusalError
from tests.inbrowser.tabs import Database, Refused, Tab

SAMPLES = Path(__file__).parents[1] / "samples"
pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.mark.parametrize("game", ["mall", "sleigh"])
async def test_a_move_is_stored_before_it_is_shown_and_opens_in_a_new_tab(game):
    tab = Tab(database := Database())
    keys = await tab.start(game)
    for _ in range(12):
        table = await tab.move(keys)
        assert await Tab(Database(database.entries.values())).ask("GetTable", table=keys["id"]) == table


async def test_an_undo_is_stored_too():
    tab = Tab(database := Database())
    keys = await tab.start("mall")
    before, first = await tab.steps(keys), await tab.ask("GetTable", table=keys["id"])
    table = await tab.move(keys, choice=[offer["id"] for offer in first["legal"]].index("end"))
    await tab.ask("Undo", keys["tokens"][first["to_act"]], table=keys["id"], revision=table["revision"])
    assert await Tab(database).steps(keys) == before


async def test_a_tab_that_is_behind_cannot_move_and_is_shown_the_game_as_it_stands():
    one, other = Tab(database := Database()), Tab(database)
    keys = await one.start()
    stale = await other.ask("GetTable", table=keys["id"])
    other.send(subscribe=9, table=keys["id"])
    other.send(hello=9, tokens=keys["tokens"])
    await other.settle()
    now = await one.move(keys, await one.move(keys))
    with pytest.raises(Refused, match="409"):
        await other.move(keys, stale)
    await other.settle()
    *_, update, welcome, _ = (heard["message"] for heard in other.heard)
    assert (update["revision"], update["view"], welcome["seats"]) == (now["revision"], now["view"], [0, 1])
    assert (await other.move(keys, now))["revision"] == now["revision"] + 1


@pytest.mark.parametrize("seed", range(5))
async def test_tabs_that_race_keep_every_move_that_either_was_told_of(seed):
    rng, database = Random(seed), Database()
    tabs = [Tab(database) for _ in range(3)]
    keys = await tabs[0].start()
    accepted = []

    async def play(tab):
        table = None
        for _ in range(40):
            for _ in range(rng.randrange(12)):
                await asyncio.sleep(0)
            try:
                accepted.append((table := await tab.move(keys, table))["revision"])
            except Refused as refusal:
                assert refusal.args[0] in (409, 503)
                table = None
            if rng.random() < 0.3:
                await tab.steps(keys)

    await asyncio.gather(*map(play, tabs))
    assert 20 < len(accepted) < 120 and sorted(accepted) == list(range(2, len(accepted) + 2))
    record = parse_record(json.dumps(await Tab(database).ask("GetRecord", table=keys["id"])).encode())
    replay(game_of(record), record)
    assert (await Tab(database).ask("GetTable", table=keys["id"]))["revision"] == max(accepted)


async def test_a_game_deleted_in_one_tab_ends_in_the_other():
    one, other = Tab(database := Database()), Tab(database)
    keys = await one.start()
    other.send(subscribe=9, table=keys["id"])
    await other.settle()
    await one.ask("DeleteTable", table=keys["id"])
    with pytest.raises(Refused, match="404"):
        await other.ask("GetTable", table=keys["id"])
    await other.settle()
    assert other.heard[-1]["refusal"]["status"] == 404 and not database.entries


@pytest.mark.parametrize("trouble", ["full", "blocked"])
async def test_play_goes_on_when_storage_fails_and_is_stored_whole_when_it_is_back(trouble):
    tab = Tab(database := Database())
    await tab.move(keys := await tab.start())
    database.trouble = trouble
    for _ in range(3):
        table = await tab.move(keys)
    assert tab.unsaved == [{keys["id"]: trouble}]
    assert [row["round"] for row in (await tab.ask("ListTables"))["tables"]] == [table["round"]]
    database.trouble = None
    await tab.move(keys)
    assert tab.unsaved[1:] == [{}] and await Tab(database).steps(keys) == await tab.steps(keys)


async def test_games_stored_in_format_1_open_whole_and_are_summarised_afresh():
    sample = json.loads((SAMPLES / "stored" / "browser-1.json").read_text(encoding="utf-8"))
    tab = Tab(database := Database(sample["entries"]), "later")
    listed = (await tab.ask("ListTables"))["tables"]
    assert {entry["version"] for entry in database.entries.values()} == {"later"}
    assert sorted((entry["summary"] for entry in database.entries.values()), key=lambda it: -it["updated"]) == listed
    assert len(listed) == len(sample["tokens"]) == 2
    for keys in sample["tokens"]:
        assert "\n".join(await tab.steps(keys)) == database.entries[keys["id"]]["steps"]
        await tab.move(keys)


@pytest.mark.parametrize(
    ("damage", "words"), [({"format": 2}, "newer"), ({"steps": 7}, "damaged"), ({"steps": "fly"}, "step 1")]
)
async def test_an_entry_that_cannot_be_read_is_named_and_left_as_it_is(damage, words):
    tab = Tab(database := Database())
    keys, sound = await tab.start(), await tab.start()
    kept = database.entries[keys["id"]] = database.entries[keys["id"]] | damage
    with pytest.raises(Refused, match=words):
        await (tab := Tab(database)).move(keys)
    assert sound["id"] in [row["id"] for row in (await tab.ask("ListTables"))["tables"]]
    assert database.entries[keys["id"]] == kept


async def test_bad_input_is_refused_in_words():
    tab = Tab(Database())
    with pytest.raises(Refused, match=r"422.*needs a character that shows"):
        await tab.start(seats=[{"name": "\N{ZERO WIDTH SPACE}"}, {}])
    with pytest.raises(Refused, match="422"):
        await tab.ask("OpenRecord", file=b"hello")


@pytest.mark.parametrize("online", [True, False])
async def test_a_missing_package_is_fetched_once_or_the_player_is_told(online):
    fetched = []

    async def install(module):
        fetched.append(module)
        return online

    def job():
        if not (fetched and online):
            raise ModuleNotFoundError(name="numpy")
        return "ran"

    running = InlineRunner(install).run(Work.POSITION, job)
    if online:
        assert await running == "ran"
    else:
        with pytest.raises(RefusalError, match="Go online"):
            await running
    assert fetched == ["numpy"]
