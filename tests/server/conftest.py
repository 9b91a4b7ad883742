import asyncio

import pytest

from krampus.printing import printout
from krampus.server.security.owner import owner_key
from krampus.server.workers import runner
from tests.server.client import client_of


class Threads:
    """In place of a `WorkerPool`."""

    def __init__(self, *_, **__):
        pass

    async def run(self, job, *args, seconds):
        return await asyncio.wait_for(asyncio.to_thread(job, *args), seconds)

    def close(self):
        pass


@pytest.fixture(autouse=True)
def threads_for_workers(monkeypatch):
    """Processes take a second to start. The tests that run a real server have them."""
    monkeypatch.setattr(runner, "WorkerPool", Threads)


@pytest.fixture
def printed(monkeypatch):
    """What the server has asked to have printed. Real printing takes seconds."""
    asked = []

    def make_printout(game, pack=None, **looks):
        asked.append((game, pack and pack["name"], looks))
        return printout.Printout(b"%PDF-" + game.encode(), 7, ["<b>Imp</b> is too long"])

    monkeypatch.setattr(printout, "make_printout", make_printout)
    return asked


@pytest.fixture
def http(tmp_path):
    with client_of(tmp_path) as client:
        yield client


@pytest.fixture
def owner(http, tmp_path):
    return owner_key(tmp_path)
