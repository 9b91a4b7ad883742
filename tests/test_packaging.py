"""An installed copy, in an environment of its own and outside the checkout, serves both games whole."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from random import Random

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from uv import find_uv_bin
from websockets.sync.client import connect

from tests.scale import FULL
from tests.serving import Server

CHECKOUT = Path(__file__).parents[1]
PACKAGE = CHECKOUT / "src" / "krampus"
PINS = CHECKOUT / "constraints.txt"
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, env=ENVIRONMENT)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(folder):
    """Built from a source distribution, so that a file missing from either shows."""
    run(sys.executable, "-m", "build", "--outdir", folder / "dist", CHECKOUT)
    return ["--constraint", PINS, *(folder / "dist").glob("*.whl")]


def git(folder):
    """The last commit, with the newest dependencies."""
    return [f"git+{CHECKOUT.as_uri()}"]


def oldest_dependencies(folder):
    return [CHECKOUT, *(dependency.replace(">=", "==") for dependency in PROJECT["dependencies"])]


@pytest.fixture(params=[wheel, git, oldest_dependencies])
def krampus(request, tmp_path):
    """The path of a freshly installed command."""
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    programs = tmp_path / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
    target, wanted = ["--python", shutil.which("python", path=programs)], request.param(tmp_path)
    # uv is much quicker, but most people have pip, and uv does not read its settings.
    if FULL or subprocess.call([sys.executable, "-m", "uv", "pip", "install", *target, *wanted], env=ENVIRONMENT):
        run(sys.executable, "-m", "pip", *target, "install", "--no-compile", *wanted)
    return shutil.which("krampus", path=programs)


# One test, as each worker that took a part of it would install a copy of its own.
def test_an_installed_copy_plays_both_games_outside_the_checkout(krampus, tmp_path):
    with Server(tmp_path / "data", [krampus], cwd=tmp_path, env=ENVIRONMENT) as server:
        check_the_page_and_its_files(server)
        for game in ("mall", "sleigh"):
            record = tmp_path / f"{game}.json"
            record.write_bytes(play_to_the_end(server, game))
            assert "Greta" in run(krampus, "replay", record)
        assert server.errors() == ""
    figures = json.loads(run(krampus, "simulate", "mall", "--games", "2", "--workers", "2", "--json"))
    assert (figures["games"], figures["unfinished"]) == (2, 0)


def test_the_readmes_one_line_starts_the_game_from_a_git_address(tmp_path):
    (line,) = re.findall(r"^uvx .*", (CHECKOUT / "README.md").read_text(encoding="utf-8"), re.M)
    uvx = shutil.which("uvx", path=Path(find_uv_bin()).parent)
    command = [uvx, *(word.replace("URL", CHECKOUT.as_uri()) for word in line.split()[1:])]
    run(*command, "--help")  # which installs it, however long that takes
    with Server(tmp_path / "data", command, cwd=tmp_path, env=ENVIRONMENT) as server:
        assert json.loads(play_to_the_end(server, "sleigh"))["steps"]
        assert server.errors() == ""
        server.process.terminate()  # uvx passes this on, and a kill would leave its child running
        server.process.wait(30)


def check_the_page_and_its_files(server):
    def get(path):
        return server.http.get(path).raise_for_status()

    static = "/" + re.search(r'src="(static/\w+/)main\.js"', get("/").text)[1]
    assert get(static + "main.js").headers["content-type"].startswith("text/javascript")
    for folder, kind, prefix in [
        ("web", "js", ""),
        ("web", "css", ""),
        ("art/drawings", "svg", "art/"),
        ("text", "json", "text/"),
    ]:
        files = list((PACKAGE / folder).rglob(f"*.{kind}"))
        assert files
        for file in files:
            assert get(static + prefix + file.relative_to(PACKAGE / folder).as_posix()).content
    assert "<symbol" in get(static + "sprite.svg").text
    assert "Krampus Is Coming to Town" in get("/api/rulebooks/mall").text
    assert "Runaway Sleigh" in get("/api/rulebooks/sleigh").text


def play_to_the_end(server, game):
    """Random moves beside a bot, heard on the WebSocket and made over HTTP. Returns the record."""
    request = {"game": game, "seats": [{"name": "Greta"}, {"bot": "steady"}]}
    made = server.http.post("/api/tables", json=request).raise_for_status().json()
    path, seat, rng = f"/api/tables/{made['id']}", {"Authorization": f"Bearer {made['tokens'][0]}"}, Random(0)
    with connect(f"ws://127.0.0.1:{server.port}{path}/events", proxy=None) as socket:
        while (table := json.loads(socket.recv(timeout=60)))["outcome"] is None:
            if table["to_act"] == 0:
                move = {"revision": table["revision"], "action": rng.choice(table["legal"])["id"]}
                server.http.post(f"{path}/actions", json=move, headers=seat).raise_for_status()
    assert server.http.get(path).json()["outcome"] == table["outcome"]
    return server.http.get(f"{path}/record").raise_for_status().content


@pytest.mark.parametrize(
    ("system", "machine", "python", "left_out"),
    [
        ("linux", "x86_64", "3.11", set()),
        ("linux", "aarch64", "3.14", set()),
        ("darwin", "arm64", "3.11", set()),
        ("darwin", "x86_64", "3.13", {"numba", "llvmlite"}),
        ("win32", "AMD64", "3.11", {"uvloop"}),
        ("win32", "ARM64", "3.11", {"uvloop", "typst", "numba", "llvmlite"}),
        ("win32", "ARM64", "3.12", {"uvloop", "typst"}),
    ],
)
def test_a_system_is_asked_only_for_packages_that_are_made_for_it(system, machine, python, left_out):
    there = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    wanted = map(Requirement, PROJECT["dependencies"] + PROJECT["optional-dependencies"]["lab"])
    assert {each.name for each in wanted if each.marker and not each.marker.evaluate(there)} == left_out


def test_every_dependency_is_pinned_to_a_version_that_it_allows():
    lines = PINS.read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    for pin in pins:
        assert pin.url is None
        assert [specifier.operator for specifier in pin.specifier] == ["=="]
    for group in (PROJECT["dependencies"], *PROJECT["optional-dependencies"].values()):
        for wanted in map(Requirement, group):
            if wanted.name == PROJECT["name"]:
                continue
            versions = [str(pin.specifier)[2:] for pin in pins if pin.name == canonicalize_name(wanted.name)]
            assert versions, f"{wanted.name} is not pinned: run the command at the top of {PINS.name}"
            assert all(version in wanted.specifier for version in versions)
