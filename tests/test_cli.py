"""What all the commands share."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from krampus.server import launch
from krampus.server.limits import ServerLimits
from tests.command import krampus, refusal

ROOT = Path(__file__).parents[1]
SAMPLE = ROOT / "tests" / "samples" / "mall-won.json"


@pytest.mark.parametrize(
    "command",
    [
        "serve",
        "simulate",
        "replay",
        "solve",
        "review",
        "pack new",
        "pack check",
        "pack convert",
        "balance",
        "tune",
        "print",
        "export",
    ],
)
def test_a_command_has_help_and_the_manual_has_all_its_flags(command):
    assert command.split()[0] in krampus("--help").out
    code, out, _ = krampus(*command.split(), "--help")
    manual = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")
    section = manual.split(f"## `krampus {command}")[1].split("\n## ")[0]
    flags = set(re.findall(r"^  (--[a-z-]+)", out, re.MULTILINE)) - {"--help"}
    assert code == 0 and flags == set(re.findall(r"^\| `(--[a-z-]+)", section, re.MULTILINE))


@pytest.mark.parametrize("group", [[], ["pack"]])
def test_no_commands_summary_is_cut_short(group, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    assert "..." not in krampus(*group, "--help").out.split("Commands:")[1]


def test_version_prints_the_projects_and_starts_nothing():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    assert krampus("--version") == (0, f"krampus {version}\n", "")


def test_with_no_command_it_serves_on_loopback_and_opens_the_browser(monkeypatch):
    calls = []
    monkeypatch.setattr(launch, "launch", lambda *args, open_browser: calls.append((*args, open_browser)))
    assert krampus().code == krampus("serve", "--port", 80, "--data", "here", "--no-browser").code == 0
    assert calls == [
        ("127.0.0.1", None, None, None, ServerLimits(), True),
        ("127.0.0.1", 80, Path("here"), None, ServerLimits(), False),
    ]


def test_lan_listens_on_every_address_and_limits_are_passed_on(monkeypatch):
    calls = []
    monkeypatch.setattr(launch, "launch", lambda *args, open_browser: calls.append(args))
    assert krampus("serve", "--lan", "--limit", "keep-days=0", "--limit", "tables = 7").code == 0
    assert calls == [("0.0.0.0", None, None, None, ServerLimits(keep_days=0, tables=7))]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["simulat"], "No such command"),
        (["replay"], "Missing argument"),
        (["replay", "\x1b[2J.json"], "\ufffd[2J.json: cannot read"),
        (["serve", "--port", "70000"], "--port"),
        (["serve", "--lan", "--host", "::"], "not both"),
        (["serve", "--limit", "keep-day=3"], "did you mean 'keep-days'"),
        (["serve", "--limit", "tables=0"], "whole number from 1"),
        (["serve", "--limit", "tables"], "whole number from 1"),
        (["serve", "--public-url", "games.example.org"], "such as https://"),
        (["serve", "--public-url", "https://example.org:many"], "such as https://"),
        (["serve", "--public-url", "https://example.org/?games"], "a plain path"),
    ],
)
def test_bad_input_exits_2_with_a_message(words, message):
    assert message in refusal(*words)


def test_an_empty_host_is_not_taken_to_mean_every_address(tmp_path, monkeypatch):
    monkeypatch.setattr(launch, "_listen", lambda *_: pytest.fail("it went on to listen"))
    assert "--host is empty" in refusal("serve", "--host", "", "--data", tmp_path)


def test_a_terminal_that_cannot_show_a_name_still_gets_the_story():
    command = [sys.executable, "-m", "krampus", "replay", SAMPLE]
    result = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}, timeout=60)
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"Zo? and Bj?rn" in result.stdout


def test_a_reader_that_stops_early_causes_no_traceback():
    command = [sys.executable, "-m", "krampus", "replay", SAMPLE, "--json"]
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=buffered) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_ctrl_c_while_it_is_still_loading_causes_no_traceback():
    script = """
import sys
class Impatient:
    def find_spec(self, name, *_):
        if name == "typer":
            raise KeyboardInterrupt
sys.meta_path.insert(0, Impatient())
from krampus.__main__ import main
main()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (130, b"")
