"""Own pictures on a server: adding, serving, packs' files, limits, and how long they are kept."""

import base64
import json
import sqlite3
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

from krampus.core.pictures import clean_picture, picture_name
from tests.pictures import CORNERS, MISSING, SECRET, corners, draft_with, photo, quarters, saved, zip_with
from tests.server.client import Table, bearer, client_of, ok, post, sit_down, sql
from tests.tables.hosting import SAMPLES


def add(http, data):
    return ok(http.post("/api/pictures", content=data))["name"]


def has(http, name):
    return http.get(f"/api/pictures/{name}").status_code == 200


def text_of(http, draft):
    return ok(post(http, "/api/studio/text", {"draft": draft}))["text"]


def test_a_photo_is_cleaned_stored_once_and_served_for_good(http, tmp_path):
    name = add(http, photo())
    served = http.get(f"/api/pictures/{name}")
    assert (served.headers["content-type"], "immutable" in served.headers["cache-control"]) == ("image/jpeg", True)
    assert (picture_name(served.content), corners(served.content)) == (name, CORNERS)
    assert SECRET.encode() not in served.content
    assert add(http, photo()) == add(http, served.content) == name
    with closing(sqlite3.connect(tmp_path / "tables.sqlite3")) as db:
        assert db.execute("SELECT count(*) FROM picture_files").fetchone() == (1,)
    cut_out = add(http, saved(quarters().convert("RGBA").rotate(30), "PNG"))
    assert http.get(f"/api/pictures/{cut_out}").headers["content-type"] == "image/png"


def test_a_missing_picture_is_no_error_and_is_not_remembered_and_its_game_plays(http):
    answer = http.get(f"/api/pictures/{MISSING}")
    assert (answer.status_code, answer.headers["cache-control"]) == (204, "no-store")
    record = sit_down(http, pack=text_of(http, draft_with(MISSING))).get("/record")
    assert Table(http, ok(post(http, "/api/records", record))).act("end")["revision"] == 2


def test_a_saved_draft_opens_on_another_server_with_the_same_pictures(http, tmp_path):
    draft = draft_with(name := add(http, photo()), MISSING)
    file = base64.b64decode(ok(post(http, "/api/studio/archive", {"draft": draft}))["zip"])
    assert [path for path in ZipFile(BytesIO(file)).namelist() if "picture-" in path] == [f"pictures/{name}.jpg"]
    (other := tmp_path / "friend").mkdir()
    with client_of(other) as friend:
        checked = ok(friend.post("/api/packs", content=file))
        assert checked["data"] == draft and has(friend, name)
        again = ok(friend.post("/api/packs", content=checked["text"].encode()))  # as the set-up screen does at a reload
    assert again["data"] == draft
    assert [MISSING in line for line in again["warnings"] if "picture-" in line] == [True]


def test_a_draft_with_a_fault_is_not_saved(http):
    for route in ("text", "archive"):
        answer = post(http, f"/api/studio/{route}", {"draft": draft_with(MISSING) | {"stores": []}})
        assert (answer.status_code, "stores" in answer.json()["detail"]) == (422, True), answer.text


def test_only_the_routes_of_files_take_a_large_body_and_only_a_draft_may_hold_many_values(http):
    large = photo() + bytes(600_000)
    assert ok(http.post("/api/packs", content=zip_with(large)))["data"]["shoppers"][0]["art"] == add(http, large)
    assert http.post("/api/studio/text", content=large).status_code == 413
    assert http.post("/api/pictures", content=bytes(25_000_001)).status_code == 413
    many = {"draft": {"cards": [0] * 2000}}
    assert "1000 values" not in post(http, "/api/studio/text", many).text
    assert "1000 values" in post(http, "/api/tables", many).text


def test_past_the_quota_nothing_is_added_and_what_is_there_stays(tmp_path):
    with client_of(tmp_path, picture_megabytes=1) as http:
        name = add(http, photo())
        sql(tmp_path, "INSERT INTO pictures VALUES ('others', 999999, 0)")
        for route, file in {"pictures": photo(8, 8), "packs": zip_with(photo(8, 8))}.items():
            answer = http.post(f"/api/{route}", content=file)
            assert (answer.status_code, "limit of 1 MB of pictures" in answer.json()["detail"]) == (429, True)
        assert not has(http, picture_name(clean_picture(photo(8, 8))))
        assert add(http, photo()) == name


def test_pictures_have_a_rate_limit_that_spares_plain_packs(tmp_path):
    with client_of(tmp_path, pictures=2) as http:
        statuses = [http.post("/api/pictures", content=file).status_code for file in (b"<svg/>", photo(), photo())]
        assert statuses == [422, 200, 429]
        assert http.post("/api/packs", content=zip_with(photo())).status_code == 429
        ok(http.post("/api/packs", content=text_of(http, draft_with(MISSING)).encode()))


def test_a_trial_is_limited_in_size_and_rate(tmp_path):
    draft = draft_with(MISSING)
    step = {"draft": draft, "original": draft, "players": 2, "difficulty": "easy"}
    with client_of(tmp_path, advice=5) as http:
        assert post(http, "/api/studio/try", step | {"draft": {"name": "x" * 500_000}}).status_code == 413
        assert ok(post(http, "/api/studio/try", step))["change"]["value"] == 0
        assert post(http, "/api/studio/try", step).status_code == 429


def test_a_picture_goes_only_if_asked_and_when_no_table_or_draft_has_used_it_for_that_long(tmp_path, caplog):
    def after_two_days(http):
        sql(tmp_path, "UPDATE uptime SET minutes = minutes + 2 * 24 * 60")
        ok(post(http, "/api/studio/check", {"draft": draft_with(drafted)}))
        http.portal.call(http.host.tidy)
        return [has(http, name) for name in (played, drafted, dropped)]

    with client_of(tmp_path) as http:
        played, drafted, dropped = (add(http, photo(width)) for width in (8, 16, 24))
        tables = [sit_down(http, pack=text_of(http, draft_with(played))) for _ in range(2)]
        assert after_two_days(http) == [True, True, True]
    with client_of(tmp_path, picture_days=1) as http:
        for table in tables:
            assert after_two_days(http) == [True, True, False]
            http.delete(table.path, headers=bearer(table.host)).raise_for_status()
    with client_of(tmp_path, keep_days=1) as http:
        assert after_two_days(http) == [False, True, False]
    assert dropped in caplog.text and played in caplog.text


def test_a_printout_gets_the_packs_pictures_and_is_made_anew_when_a_missing_one_comes(http, printed):
    name, other = picture_name(clean := clean_picture(photo())), add(http, photo(8, 8))
    wish = {"game": "mall", "pack": text_of(http, draft_with(name))}
    ok(post(http, "/api/printouts", wish))
    assert add(http, clean) == name != other
    ok(post(http, "/api/printouts", wish))
    assert [looks["pictures"] for _, _, looks in printed] == [{}, {name: clean}]


def test_a_database_of_version_3_takes_pictures(tmp_path):
    sql(tmp_path, (SAMPLES / "tables-3.sql").read_text(encoding="utf-8"))
    with client_of(tmp_path) as http:
        assert has(http, add(http, photo()))


def test_a_database_of_version_4_opens_whole(tmp_path):
    sql(tmp_path, (SAMPLES / "tables-4.sql").read_text(encoding="utf-8") + "UPDATE uptime SET minutes = 9999;")
    expected = json.loads((SAMPLES / "expected" / "tables-4.json").read_bytes())
    with client_of(tmp_path, picture_days=1) as http:
        table = Table(http, expected)
        assert has(http, expected["unused"])
        http.portal.call(http.host.tidy)
        assert not has(http, expected["unused"])
        name = table.get("/record")["pack"]["shoppers"][0]["art"]
        assert picture_name(http.get(f"/api/pictures/{name}").content) == name == expected["picture"]
        assert table.act("end")["revision"] == expected["revision"] + 1
