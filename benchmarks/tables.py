"""How many actions one server stores and pushes, how soon, and in how much memory. Linux only.

Run it from the checkout: python -m benchmarks.tables [--seconds N] [--folder DIR]
"""

import argparse
import asyncio
import gc
import os
import re
import secrets
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles

import orjson
import uvloop
from websockets.asyncio.client import connect

from krampus.catalog import make_game
from krampus.core.record import Seat, make_record
from krampus.server.lan.listeners import allow_connections
from krampus.tables.limits import Limits
from tests.serving import Server

OURS = (sys.executable, "-m", "krampus")
BARE = (sys.executable, "-m", "benchmarks.bare_server")


class Table:
    """Two people with a socket each, who play at random. The load must cost less than the server, so HTTP is raw."""

    def __init__(self, port, number):
        self.port, self.rng = port, Random(number)
        self.request = {"game": ("mall", "sleigh")[number % 2], "seats": [{"name": "Ann"}, {"name": "Bob"}]}
        self.sockets, self.reader = [], None

    async def post(self, path, body, token=""):
        if self.reader is None or self.reader.at_eof():
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        body = orjson.dumps(body)
        head = f"POST /api{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n"
        self.writer.write(
            f"{head}Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body
        )

    async def answer(self):
        head = await self.reader.readuntil(b"\r\n\r\n")
        body = await self.reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"refused: {body}")
        return body

    async def open(self, path="/tables", body=None):
        await self.close()
        await self.post(path, body or self.request)
        self.keys = orjson.loads(await self.answer())
        address = f"ws://127.0.0.1:{self.port}/api/tables/{self.keys['id']}/events"
        self.sockets = [await connect(address, proxy=None, ping_interval=None) for _ in range(2)]
        for socket in self.sockets:
            self.now = orjson.loads(await socket.recv())

    async def close(self):
        for socket in self.sockets:
            await socket.close()

    async def act(self):
        """When the other player saw it. A game that has ended is followed by a new one."""
        seat, revision = self.now["to_act"], self.now["revision"]
        body = {"revision": revision, "action": self.rng.choice(self.now["legal"])["id"], "id": secrets.token_hex(16)}
        await self.post(f"/tables/{self.keys['id']}/actions", body, self.keys["tokens"][seat])
        pushed = await self.sockets[1 - seat].recv(decode=False)
        seen = time.perf_counter()
        await self.sockets[seat].recv(decode=False)
        await self.answer()
        self.now = orjson.loads(pushed)
        assert self.now["revision"] == revision + 1
        if self.now["to_act"] is None:
            await self.open()
        return seen


async def seated(server, count):
    tables = [Table(server.port, number) for number in range(count)]
    for table in tables:
        await table.open()
    gc.collect()
    gc.disable()  # so that our own pauses are not taken for the server's
    return tables


def cpu_seconds(server):
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def flat_out(server, seconds):
    tables, done = await seated(server, 64), 0
    start, cpu = time.perf_counter(), cpu_seconds(server)

    async def play(table):
        nonlocal done
        while await table.act() < start + seconds:
            done += 1

    await asyncio.gather(*map(play, tables))
    return f"{done / seconds:,.0f} actions/s, {1e6 * (cpu_seconds(server) - cpu) / done:.0f} µs of server CPU each"


async def crowded(server, seconds):
    tables, waits = await seated(server, 1000), []
    start = time.perf_counter() + 0.1

    async def play(table):
        due = start + 2 * table.rng.random()
        while due < start + seconds:
            await asyncio.sleep(due - time.perf_counter())
            waits.append(1000 * (await table.act() - due))  # from when it was due, so that a stall hides nothing
            due += 2

    await asyncio.gather(*map(play, tables))
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]) * 1024 / 1e6
    p99 = quantiles(waits, n=100)[-1]
    return f"median {median(waits):.1f} ms, p99 {p99:.1f} ms, longest {max(waits):.0f} ms; peak memory {peak:.0f} MB"


def record_at(round_number):
    """A sleigh race in which nobody has thrown anything but hands, so that every round has the same position."""
    game = make_game("sleigh", {"gifts": [7, 9, 10, 11, 12, 14]})
    steps = ["roll", "hhh", "keep:123", "end"] * 2 * (round_number - 1)
    return make_record(game, [Seat(name=piece, piece=piece) for piece in game.pieces], steps).model_dump()


async def early_and_late(server, seconds):
    """One action at a time, ten from each fresh copy of each game in turn."""
    records = {round_number: record_at(round_number) for round_number in (1, 100, 1000)}
    table, waits, end = Table(server.port, 1), {key: [] for key in records}, time.perf_counter() + seconds
    while time.perf_counter() < end:
        for round_number, record in records.items():
            await table.open("/records", record)
            assert table.now["round"] == round_number
            for _ in range(10):
                start = time.perf_counter()
                waits[round_number].append(1000 * (await table.act() - start))
    return ", ".join(f"round {key}: median {median(each):.2f} ms" for key, each in waits.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=20, help="of each measurement")
    parser.add_argument("--folder", default=".", help="for the databases; not one that is kept in memory")
    options = parser.parse_args()
    allow_connections(Limits())
    for title, measure, command in (
        ("64 tables flat out", flat_out, OURS),
        ("  the bare baseline", flat_out, BARE),
        ("1,000 tables, an action every 2 s", crowded, OURS),
        ("  the bare baseline", crowded, BARE),
        ("Early and late", early_and_late, OURS),
    ):
        with tempfile.TemporaryDirectory(dir=options.folder) as folder, Server(folder, command) as server:
            print(f"{title}: {uvloop.run(measure(server, options.seconds))}", flush=True)
            print(server.errors()[:2000], end="", file=sys.stderr)


if __name__ == "__main__":
    main()
