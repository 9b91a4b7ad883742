"""The static edition's host without a browser: tabs that share a database in memory."""

import asyncio
import json
from itertools import count
from types import SimpleNamespace

from krampus.inbrowser.host import BrowserHost
from tests.dice import SeededDice

PEOPLE = [{"name": "Ann"}, {"name": "Bob"}]


class Database:
    """As `web/inbrowser/database.js` behaves. Each call lets other work run first."""

    def __init__(self, entries=()):
        self.entries, self.trouble = {entry["id"]: entry for entry in entries}, None

    async def read(self, table_id):
        await asyncio.sleep(0)
        found = [entry for entry in self.entries.values() if table_id in (None, entry["id"])]
        return json.dumps(None if self.trouble == "blocked" else found)

    async def write(self, text, stamp):
        await asyncio.sleep(0)
        entry = json.loads(text)
        if self.trouble:
            return self.trouble
        if self.entries.get(entry["id"], {"stamp": stamp})["stamp"] != stamp:
            return "conflict"
        self.entries[entry["id"]] = entry
        return "done"

    async def remove(self, table_id):
        if self.trouble == "blocked":
            return "blocked"
        self.entries.pop(table_id, None)
        return "done"


class Refused(Exception):
    pass


class Tab:
    def __init__(self, database, version="one", install=None, pictures=None):
        self.heard, self._numbers, self._answers = [], count(1), {}
        self.host = BrowserHost(self._hear, database, pictures, install, version, SeededDice())

    def _hear(self, text):
        message = json.loads(text)
        self._answers[message["number"]].set_result(message) if "number" in message else self.heard.append(message)

    def send(self, **message):
        self.host.receive(json.dumps(message))

    async def ask(self, name, token=None, file=None, **fields):
        self._answers[number := next(self._numbers)] = asyncio.get_running_loop().create_future()
        text = json.dumps({"ask": name, "number": number, "fields": fields, "token": token})
        self.host.receive(text, file and SimpleNamespace(to_bytes=lambda: file))
        if "refusal" in (message := await self._answers[number]):
            raise Refused(message["refusal"]["status"], message["refusal"]["detail"])
        return message["answer"]

    async def start(self, game="sleigh", seats=PEOPLE):
        return await self.ask("NewTable", game=game, seats=seats)

    async def move(self, keys, table=None, choice=-1):
        """Take an action in this position, or else in the present one."""
        table = table or await self.ask("GetTable", table=keys["id"])
        action, token = table["legal"][choice]["id"], keys["tokens"][table["to_act"]]
        return await self.ask("Act", token, table=keys["id"], revision=table["revision"], action=action)

    async def steps(self, keys):
        return (await self.ask("GetRecord", table=keys["id"]))["steps"]

    async def settle(self):
        for _ in range(50):
            await asyncio.sleep(0)

    @property
    def unsaved(self):
        return [message["unsaved"] for message in self.heard if "unsaved" in message]
