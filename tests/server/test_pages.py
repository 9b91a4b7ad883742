"""The page's files, and what every request passes first."""

import mimetypes
import re
import shutil
import socket
from urllib.parse import urljoin

import pytest
from starlette.websockets import WebSocketDisconnect

from krampus import page_files
from krampus.server.routes import pages
from tests.server.client import bearer, client_of, ok, sit_down

SLEIGH = {"game": "sleigh", "seats": [{}, {}]}


def static(http):
    return f"/static/{ok(http.get('/healthz'))['version']}"


@pytest.mark.parametrize("path", ["/", "/t/any", "/new/mall", "/learn/sleigh"])
def test_a_page_is_served_with_the_files_that_it_names_under_any_prefix(http, path):
    page = http.get(path)
    assert (page.status_code, page.headers["Cache-Control"]) == (200, "no-store")
    links = [urljoin(f"/prefix{path}", link) for link in re.findall(r'(?:src|href)="([^"#]+)"', page.text)]
    assert any(link.endswith(".js") for link in links) and all(link.startswith("/prefix/") for link in links)
    assert {http.get(link.removeprefix("/prefix")).status_code for link in links} == {200}


def test_the_set_up_screen_is_told_of_both_games(http):
    games = ok(http.get("/api/games"))
    assert {name: len(parts["pieces"]) for name, parts in games.items()} == {"mall": 6, "sleigh": 2}


@pytest.mark.parametrize("game", ["mall", "sleigh"])
def test_a_rulebook_is_served_with_its_pictures_and_no_inline_style(http, game):
    book = ok(http.get(f"/api/rulebooks/{game}"))["html"]
    assert "<h1>" in book and "style=" not in book
    assert all(http.get(f"{static(http)}/{art}").status_code == 200 for art in re.findall(r'src="([^"]+)"', book))


def test_scripts_are_scripts_even_when_pythons_table_says_otherwise(tmp_path, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    assert mimetypes.guess_type("main.js")[0] == "text/plain"
    with client_of(tmp_path) as http:
        assert http.get(f"{static(http)}/main.js").headers["Content-Type"].startswith("text/javascript")


def test_static_files_are_kept_for_good_under_their_own_version_only(http):
    plain = http.get(f"{static(http)}/main.js", headers={"Accept-Encoding": "identity"})
    packed = http.get(f"{static(http)}/main.js")
    assert "immutable" in plain.headers["Cache-Control"]
    assert (plain.headers.get("Content-Encoding"), packed.headers["Content-Encoding"]) == (None, "gzip")
    assert plain.content == packed.content
    for path in ("/static/older/main.js", f"{static(http)}/absent.js", f"{static(http)}/%2e%2e/catalog.py"):
        missing = http.get(path)
        assert (missing.status_code, missing.headers["Cache-Control"]) == (404, "no-store")


def test_an_edited_file_changes_the_version(tmp_path, monkeypatch):
    monkeypatch.setattr(page_files, "WEB", shutil.copytree(page_files.WEB, tmp_path / "web"))
    before = pages.Assets().version
    assert pages.Assets().version == before
    (tmp_path / "web" / "main.js").write_text("// edited")
    edited = pages.Assets()
    assert edited.version != before


def test_every_answer_carries_a_strict_content_security_policy(http):
    answers = [http.get(path) for path in ("/", "/absent", "/api/tables", f"{static(http)}/sprite.svg")]
    for answer in [*answers, http.get("/", headers={"Host": "other.example"})]:
        policy = dict(rule.split(" ", 1) for rule in answer.headers["Content-Security-Policy"].split("; "))
        assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
        assert policy.pop("img-src") == "'self' blob:"  # for a picture that is being cropped
        assert set(policy.values()) == {"'none'", "'self'"}
        assert answer.headers["X-Content-Type-Options"] == "nosniff"
    assert not re.search(r"<script>|<style|\s(style|on\w+)=", answers[0].text)


def test_only_the_servers_own_names_are_answered(tmp_path):
    with client_of(tmp_path, host="Den.local") as http:
        for host in ("localhost:1225", "127.0.0.1", "[::1]:1225", "192.168.1.20:1225", "den.local:1225"):
            assert http.get("/healthz", headers={"Host": host}).status_code == 200, host
        for host in ("other.example", "localhost.other.example", "127.0.0.1.other.example", "", "[::1"):
            assert http.get("/healthz", headers={"Host": host}).status_code == 403, host


def test_the_computers_own_names_are_answered(tmp_path, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Kitchen-PC.lan")
    with client_of(tmp_path) as http:
        names = ("kitchen-pc", "Kitchen-PC.local:1225", "kitchen-pc.local.", "kitchen-pc.lan", "kitchen-pc.example")
        assert [http.get("/", headers={"Host": name}).status_code for name in names] == [200] * 4 + [403]


@pytest.mark.parametrize(
    ("path", "host", "status", "words"),
    [("/t/any", "<b>.example", 403, "does not know itself"), ("/tabel/<b>", "127.0.0.1", 404, "no such page")],
)
def test_a_refused_page_is_a_page_that_says_where_to_go(http, path, host, status, words):
    page = http.get(path, headers={"Host": host, "Accept": "text/html,*/*"})
    assert (page.status_code, page.headers["Content-Type"]) == (status, "text/html; charset=utf-8")
    assert words in page.text and '<a href="http://127.0.0.1' in page.text and "<b>" not in page.text


def test_only_the_servers_own_pages_are_answered(http, owner):
    table = sit_down(http)
    for origin in ("http://other.example", "http://127.0.0.1:9", "null"):
        assert http.post("/api/tables", json=SLEIGH, headers={"Origin": origin}).status_code == 403
        with pytest.raises(WebSocketDisconnect), table.watch(Origin=origin):
            pass
    assert len(ok(http.get("/api/tables", headers=bearer(owner)))["tables"]) == 1
    assert http.post("/api/tables", json=SLEIGH, headers={"Origin": "http://127.0.0.1"}).status_code == 200
    with table.watch(Origin="http://127.0.0.1") as events:
        assert events.receive_json()["id"] == table.id


def test_a_body_that_is_not_a_json_object_is_told_so(http):
    for kind, body, status, words in [
        ("application/x-www-form-urlencoded", b'{"game": "mall"}', 422, "Content-Type: application/json"),
        ("application/json", b"", 422, "JSON object"),
        ("application/json", b"[]", 422, "JSON object"),
        ("application/json", b'{"game": mall}', 422, "not JSON: Expecting value, at character 9"),
        ("application/json", b'{"seats": [%s{}]}' % (b"{}," * 2000), 422, "more than 1000 values"),
        ("application/json", b'{"game": "\xe9"}', 400, "parsing"),
        ("application/json", b"[" * 100_000, 400, "parsing"),
        ("application/json", iter([b" " * 300_000] * 2), 413, "0.5 MB"),  # with no length given beforehand
    ]:
        answer = http.post("/api/tables", content=body, headers={"Content-Type": kind})
        assert (answer.status_code, words in answer.json()["detail"]) == (status, True), answer.text
