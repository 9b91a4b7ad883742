"""Checking a pack for the set-up screen, and how tables name theirs."""

import pytest

from krampus.mall.pack import STANDARD_PACK, shipped_packs
from krampus.text import say
from tests.server.client import Table, bearer, client_of, ok, post, sit_down, sql

STANDARD = STANDARD_PACK.read_text(encoding="utf-8")
MINE = STANDARD.replace('name = "Standard"', 'name = "Noël’s"', 1).replace("\nhp = 3", "\nhp = 5")  # noqa: RUF001


def check(http, content):
    return http.post("/api/packs", content=content)


def cards_by_table(http, owner):
    return {table["id"]: table["cards"] for table in ok(http.get("/api/tables", headers=bearer(owner)))["tables"]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_in_any_encoding_comes_back_as_text_that_sets_a_table(http, encoding):
    checked = ok(check(http, MINE.replace("\n", "\r\n").encode(encoding)))
    assert checked["text"] == MINE
    assert ["which gives 'Noël" in warning for warning in checked["warnings"]] == [True] * (encoding == "cp1252")
    parts = checked["components"]
    assert (say(parts["pack"]), say(parts["house_rules"])) == ("Noël’s", "Players have 5 HP, not 3.")  # noqa: RUF001
    assert parts["minutes"] == {}
    assert sit_down(http, pack=checked["text"]).get()["view"]["shoppers"][0]["hp"] == 5


def test_a_refusal_has_a_line_for_every_fault(http):
    answer = check(http, STANDARD.replace("\nattack =", "\natack =").encode())
    assert answer.status_code == 422
    assert ["did you mean 'attack'" in line for line in answer.json()["detail"].splitlines()] == [True] * 6


@pytest.mark.parametrize(
    ("content", "words"),
    [(b"#" * 400_000, "at most 200 KB"), (b"\x89PNG\r\n\x1a\n\x00\x81\x8d", "not a text file"), (b"", "format")],
    ids=["huge", "binary", "empty"],
)
def test_a_file_that_is_no_pack_is_told_so(http, content, words):
    answer = check(http, content)
    assert (answer.status_code, words in answer.json()["detail"]) == (422, True), answer.text


def test_only_the_standard_cards_pass_for_standard(http):
    same = ok(check(http, (STANDARD + "# a remark\n").encode()))["components"]
    assert same == ok(http.get("/api/games"))["mall"]
    assert (same["pack"], same["house_rules"], len(same["minutes"])) == (None, [], 5)
    altered = ok(check(http, STANDARD.replace("defense = 8", "defense = 9").encode()))["components"]
    assert (say(altered["pack"]), altered["minutes"]) == ("Standard (altered)", {})


def test_a_shipped_pack_is_found_by_its_name_and_by_nothing_else(http):
    for name, path in shipped_packs().items():
        assert ok(http.get(f"/api/packs/{name}")) == ok(check(http, path.read_bytes()))
    assert "did you mean 'little-ones'" in http.get("/api/packs/little-one").json()["detail"]
    assert http.get("/api/packs/standard.toml").status_code == 422


def test_a_rematch_an_upload_and_a_restart_all_keep_the_packs_name(http, owner, tmp_path):
    plain = [sit_down(http).id, sit_down(http, "sleigh").id, sit_down(http, pack=STANDARD).id]
    table = sit_down(http, pack=MINE)
    copy = Table(http, ok(post(http, "/api/records", table.get("/record"))))
    ok(table.post("stop", table.host, how="abandoned"))
    rematch = ok(table.post("rematch", table.host))["id"]
    cards = cards_by_table(http, owner)
    assert [cards[each] for each in plain] == [None] * 3
    assert cards[table.id] == cards[copy.id] == cards[rematch]
    assert say(cards[rematch]["house_rules"]) == "Players have 5 HP, not 3."
    with client_of(tmp_path) as restarted:
        assert cards_by_table(restarted, owner) == cards


@pytest.mark.parametrize("damage", ["{", "[]", '{"format": 1}'])
def test_a_table_whose_pack_is_damaged_is_still_listed(http, owner, tmp_path, damage):
    table = sit_down(http, pack=MINE)
    sql(tmp_path, f"UPDATE packs SET pack = '{damage}'")
    assert cards_by_table(http, owner) == {table.id: None}
