"""The hosting page's examples for nginx and for backups, run against a real server."""

import re
import shlex
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from tests.manual import PAGES, examples
from tests.programs import require
from tests.serving import Server

PAGE = "docs/hosting.md"
NEW_TABLE = {"game": "sleigh", "seats": [{"name": "Greta"}, {"name": "Hans"}]}


def example(start):
    (text,) = (text for _, text in examples(PAGE) if text.startswith(start))
    return text


@contextmanager
def proxy(site, folder):
    """Serve a site on loopback without TLS, and yield its port."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    site = re.sub(r" *ssl_certificate.*\n", "", site).replace("443 ssl", f"127.0.0.1:{port}")
    buffers = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    settings = "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}"
    Path(folder, "nginx.conf").write_text(f"{settings} http {{ access_log off; {buffers} {site} }}")
    with subprocess.Popen(["nginx", "-e", "stderr", "-p", folder, "-c", "nginx.conf"]) as nginx:
        try:
            while not Path(folder, "nginx.pid").exists():  # it is written once the port is open
                assert nginx.poll() is None, "nginx refused the example"
                time.sleep(0.02)
            yield port
        finally:
            nginx.kill()


@pytest.mark.parametrize("prefix", ["", "/games"])
def test_nginx_carries_the_page_a_new_table_and_its_socket(prefix, tmp_path):
    require("nginx")
    site, origin = example("server {"), "https://games.example.org"
    if prefix:
        location, target = re.search(r"`(location \S+)` and `(proxy_pass \S+)`", PAGES[PAGE]).groups()
        site = re.sub(r"proxy_pass \S+", target, site.replace("location /", location))
    with (
        Server(tmp_path / "data", flags=["--public-url", origin + prefix]) as server,
        proxy(site.replace("1225", str(server.port)), tmp_path) as port,
        httpx.Client(
            base_url=f"http://127.0.0.1:{port}",
            headers={"Host": "games.example.org", "Origin": origin},
            trust_env=False,
        ) as http,
    ):
        script = re.search(r'src="(\S+main\.js)"', http.get(f"{prefix}/").text)[1]
        assert http.get(httpx.URL(f"{prefix}/").join(script)).headers["content-type"].startswith("text/javascript")
        table = http.post(f"{prefix}/api/tables", json=NEW_TABLE).raise_for_status().json()["id"]
        with connect(f"ws://127.0.0.1:{port}{prefix}/api/tables/{table}/events", origin=origin, proxy=None) as events:
            assert "Greta" in events.recv(60)


def test_nginx_waits_as_long_as_the_page_does_for_a_printout_or_a_review():
    transport = (files("krampus") / "web" / "transport" / "http.js").read_text(encoding="utf-8")
    patience = int(re.search(r"QUEUED_TIMEOUT_MS = ([\d_]+)", transport)[1]) / 1000
    assert int(re.search(r"proxy_read_timeout (\d+)s;", example("server {"))[1]) >= patience


def test_a_backup_of_a_running_server_restores_its_tables(tmp_path):
    data, restored = tmp_path / "data", tmp_path / "restored"
    with Server(data) as server:
        table = server.http.post("/api/tables", json=NEW_TABLE).json()["id"]
        record = server.http.get(f"/api/tables/{table}/record").raise_for_status().json()
        subprocess.run([sys.executable, *shlex.split(example("python3 -c "))[1:]], cwd=data, check=True, timeout=60)
    restored.mkdir()
    shutil.copy(data / "backup.sqlite3", restored / "tables.sqlite3")
    with Server(restored) as server:
        assert server.http.get(f"/api/tables/{table}/record").json() == record


@pytest.mark.parametrize(("required", "outcome"), [("", pytest.skip.Exception), ("1", pytest.fail.Exception)])
def test_a_missing_program_is_a_skip_or_when_required_a_failure(required, outcome, monkeypatch, tmp_path):
    monkeypatch.setenv("KRAMPUS_REQUIRE_PROGRAMS", required)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception), match="nginx is not installed") as raised:
        require("nginx")
    assert raised.type is outcome
