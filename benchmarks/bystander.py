"""How long a move at one table waits while the server deals with a heavy request from another.

Run it from the checkout: python -m benchmarks.bystander [--folder DIR]
"""

import argparse
import asyncio
import json
import sqlite3
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path

import httpx
import uvloop

from benchmarks.output import heading, row
from benchmarks.tables import Table, record_at
from krampus.core.record import MAX_RECORD_BYTES
from krampus.mall.pack import STANDARD_PACK
from krampus.tables.coaching import MAX_REVIEWED_STEPS
from krampus.tables.limits import Limits
from krampus.tables.play import MAX_STEPS
from tests.serving import Server

USUAL_STEPS = 500
USUAL_TABLES = 20
PACK = STANDARD_PACK.read_text(encoding="utf-8")


def race(steps):
    return record_at(steps // 8) | {"stop": {"kind": "abandoned"}}


def bigger_pack(cards):
    """The standard pack with so many more cards to print."""
    item = '[[items]]\nid = "sweet-{}"\nname = "Sweet"\neffect = "heal"\namount = 1\ncopies = 5\n'
    return PACK + "".join(map(item.format, range(cards // 5)))


def upload(http, steps):
    return http.post("/api/records", content=json.dumps(race(steps)))


def read(http, steps, route):
    return http.get(f"/api/tables/{upload(http, steps).json()['id']}/{route}")


def review(http, steps):
    path = f"/api/tables/{upload(http, steps).json()['id']}/review"
    while (answer := http.get(path)).status_code == 202:
        time.sleep(0.2)
    return answer


def printouts(http, count):
    """Each has about 400 cards, near the limit, and differs from the last, so that none is ready already."""
    for number in range(count):
        answer = http.post("/api/printouts", json={"game": "mall", "pack": bigger_pack(200 + 5 * number)})
    return answer


def post(http, path, body):
    return http.post(path, content=body, headers={"Content-Type": "application/json"})


CASES = {
    "Nothing else (the baseline)": (200, lambda http: time.sleep(3) or http.get("/healthz")),
    "Upload of 5,000 steps": (200, lambda http: upload(http, 10 * USUAL_STEPS)),
    "Upload of 50,000 steps": (200, lambda http: upload(http, 100 * USUAL_STEPS)),
    "Upload of 1,000,000 steps": (200, lambda http: upload(http, MAX_STEPS)),
    "  and its download": (200, lambda http: read(http, MAX_STEPS, "record")),
    "  and its log": (200, lambda http: read(http, MAX_STEPS, "history")),
    "16 MB of bad steps": (
        422,
        lambda http: post(http, "/api/records", json.dumps(race(8) | {"steps": [1] * (MAX_RECORD_BYTES // 3 - 999)})),
    ),
    "Review of 5,000 steps": (200, lambda http: review(http, MAX_REVIEWED_STEPS)),
    "Five prints of twice the usual cards": (200, lambda http: printouts(http, 5)),
    "A 200 kB pack of faults": (422, lambda http: http.post("/api/packs", content=f"items = [{'1,' * 99_000}]")),
    "A 0.5 MB body of unknown fields": (
        422,
        lambda http: post(http, "/api/tables", json.dumps(dict.fromkeys(range(40_000), 0))),
    ),
}


def run_case(title, url, key):
    """In a process of its own, so that making and reading a large body holds up no move of ours."""
    status, request = CASES.get(title, (200, lambda http: http.get("/api/tables")))
    with httpx.Client(base_url=url, timeout=300, trust_env=False, headers={"Authorization": f"Bearer {key}"}) as http:
        answer = request(http)
    assert answer.status_code == status, answer.text[:500]


async def measure(server, pool, title):
    table, waits = Table(server.port, 0), []
    await table.open()
    began = time.perf_counter()
    heavy = pool.submit(run_case, title, server.url, server.owner_key)
    while not heavy.done():
        start = time.perf_counter()
        waits.append(await table.act() - start)
        await asyncio.sleep(0.01)
    heavy.result()
    await table.close()
    row(title, f"{time.perf_counter() - began:.1f}", f"{1000 * max(waits):.0f}")


def store_copies(folder, count):
    """Fill the database with copies of a mall table, while no move is being timed."""
    with closing(sqlite3.connect(Path(folder, "tables.sqlite3"))) as db, db:
        stored = db.execute("SELECT document, pack, updated, uptime FROM tables WHERE pack IS NOT NULL").fetchone()
        db.executemany("INSERT OR IGNORE INTO tables VALUES (?, ?, ?, ?, ?)", [(at, *stored) for at in range(count)])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", default=".", help="for the database; not one that is kept in memory")
    heading("Request", "Seconds that it takes", "Longest wait of a move, ms")
    with (
        tempfile.TemporaryDirectory(dir=parser.parse_args().folder) as folder,
        Server(folder, flags=["--limit", "requests=10000000", "--limit", "tables=100000"]) as server,
        ProcessPoolExecutor(1) as pool,
    ):
        pool.submit(time.sleep, 0).result()
        for title in CASES:
            uvloop.run(measure(server, pool, title))
        for count in (10 * USUAL_TABLES, Limits().tables):
            store_copies(folder, count)
            uvloop.run(measure(server, pool, f"Listing of {count:,} tables"))


if __name__ == "__main__":
    main()
