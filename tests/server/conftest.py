from random import Random

import pytest

from krampus.server import room, table
from krampus.server.keys import owner_key
from tests.server.tables import client_of


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    """Seeded dice and bots. At the slow speed a bot waits for good, so no test has to race one."""
    bots = Random(2)
    monkeypatch.setattr(table, "choice", Random(1).choice)
    monkeypatch.setattr(room, "Random", lambda: bots)
    monkeypatch.setitem(table.PACE, "slow", 1e6)


@pytest.fixture
def http(tmp_path):
    with client_of(tmp_path) as client:
        yield client


@pytest.fixture
def owner(http, tmp_path):
    return owner_key(tmp_path)
