from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from krampus.printing import printout
from krampus.server import press, solving, table, thinkers
from krampus.server.keys import owner_key
from tests.server.tables import client_of


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    """Seeded dice and bots. At the slow speed a bot waits for good, so no test has to race one."""
    monkeypatch.setattr(table, "choice", Random(1).choice)
    monkeypatch.setattr(thinkers, "getrandbits", Random(2).getrandbits)
    monkeypatch.setitem(table.PACE, "slow", 1e6)


class Threads(ThreadPoolExecutor):
    def end(self, wait):
        self.shutdown(wait)


@pytest.fixture(autouse=True)
def threads_for_workers(monkeypatch):
    """Processes take a second to start. The tests that run a real server have them."""
    monkeypatch.setattr(thinkers, "Workers", Threads)
    monkeypatch.setattr(solving, "Workers", Threads)
    monkeypatch.setattr(press, "Workers", Threads)
    monkeypatch.setattr(press, "give_way", lambda: None)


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
