"""Numba and Typst are not made for every computer. Without them everything else works, and says what it lacks."""

import json
import os
import subprocess
import sys

import pytest

from krampus.core import extras
from krampus.core.errors import MissingExtraError
from tests.server.client import bearer
from tests.serving import Server

GIFTS = "4,6,9,11,13,16"


@pytest.fixture(autouse=True)
def missing(tmp_path, monkeypatch, empty_cache):
    """For every Python that the test starts."""
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules.update(numba=None, llvmlite=None, typst=None)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)


def krampus(*words):
    done = subprocess.run([sys.executable, "-m", "krampus", *map(str, words)], capture_output=True, encoding="utf-8")
    assert "Traceback" not in done.stderr and "Solving" not in done.stderr
    return done


def test_the_expert_plays_and_is_reviewed_by_the_estimate(tmp_path):
    played = krampus("simulate", "sleigh", "--bots", "expert,casual", "--games", 1, "--records", tmp_path / "games")
    assert "by its estimate" in played.stdout and "Unfinished" not in played.stdout
    reviewed = krampus("review", *(tmp_path / "games").iterdir(), "--json")
    assert json.loads(reviewed.stdout)["exact"] is False and "needs Numba" in reviewed.stderr


@pytest.mark.parametrize(
    ("words", "lack"),
    [
        (["solve", "--gifts", GIFTS], "needs Numba"),
        (["simulate", "sleigh", "--games", 2, "--workers", 2, "--given-away"], "needs Numba"),
        (["print", "sleigh"], "Printing needs"),
    ],
)
def test_a_command_that_cannot_do_without_says_what_is_missing(words, lack, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = krampus(*words, *["--out", "race.pdf"] * ("print" in words))
    assert (done.returncode, done.stdout) == (2, "") and lack in done.stderr


def test_a_table_gives_estimates_at_once_and_never_claims_to_be_solving(tmp_path):
    with Server(tmp_path / "data") as server:
        request = {"game": "sleigh", "seats": [{"bot": "expert"}, {"name": "Greta"}]}
        made = server.http.post("/api/tables", json=request).json()
        path, seat = f"/api/tables/{made['id']}", bearer(made["tokens"][1])

        def post(route, **body):
            revision = server.http.get(path).json()["revision"]
            return server.http.post(f"{path}/{route}", json={"revision": revision, **body}, headers=seat).json()

        assert post("actions", action="roll")["solving"] is False
        assert post("hint")["exact"] is False
        assert server.http.get(path).json()["solving"] is False
        assert server.errors() == ""


def test_where_typst_is_not_made_nobody_is_told_to_install_it(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda module: None)
    monkeypatch.setattr(extras.platform, "machine", lambda: "ARM64")
    with monkeypatch.context() as windows, pytest.raises(MissingExtraError, match="Typst, which is not made for"):
        windows.setattr(sys, "platform", "win32")
        extras.require_typst()
