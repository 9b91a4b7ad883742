"""Every test, worker and server of a run shares one solver cache, and none touches the user's."""

import os
import shutil
import tempfile

import pytest

from tests.scale import FULL
from tests.solved import solve_the_deal


def pytest_configure(config):
    if not hasattr(config, "workerinput"):  # xdist's workers inherit the setting
        folder = os.environ["KRAMPUS_CACHE"] = tempfile.mkdtemp(prefix="krampus-tests-")
        config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))


def pytest_collection_modifyitems(config, items):
    if not FULL:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("only_if_full")])
        items[:] = [item for item in items if not item.get_closest_marker("only_if_full")]


@pytest.fixture
def solved_gifts():
    """The gifts of a deal that is solved, for exact movement."""
    return solve_the_deal()


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    """A cache of this test's own, also for the processes that it starts."""
    monkeypatch.setenv("KRAMPUS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"
