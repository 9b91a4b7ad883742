"""The seats and settings that the page of 261b60c kept in a browser still open."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.family import press, seeded_server

SAMPLE = Path(__file__).parents[1] / "released" / "261b60c" / "browser"
STORAGE = json.loads((SAMPLE / "storage.json").read_bytes())
MALL, SLEIGH = json.loads(STORAGE["localStorage"]["krampusnacht.tables"])
RESTORE = "areas => Object.entries(areas).forEach(([area, items]) => Object.assign(window[area], items))"


@pytest.fixture
def server(tmp_path):
    shutil.copy(SAMPLE / "tables.sqlite3", tmp_path)
    (tmp_path / "owner.key").write_text(json.loads(STORAGE["localStorage"]["krampusnacht.owner"]))
    with seeded_server(tmp_path, flags=["--limit", "keep-days=0"]) as server:
        yield server


@pytest.fixture
def visitor(visit):
    visitor = visit(locale="en-GB")  # whose usual paper is not the stored one
    visitor.go().evaluate(RESTORE, STORAGE)
    return visitor


def test_the_tables_open_with_their_seats_and_settings(visitor):
    page = visitor.go()
    expect(page.locator(".saved li")).to_have_count(2)
    expect(page.locator(".games + .join")).to_be_visible()  # where the owner has it

    visitor.go(f"/t/{MALL}")
    visitor.settle()
    expect(page.locator(".chance")).to_be_visible()
    expect(page.get_by_role("button", name="Mute the sound")).to_have_attribute("aria-pressed", "true")
    visitor.act(visitor.table()["legal"][0]["id"])

    visitor.go(f"/t/{SLEIGH}")
    visitor.settle()
    visitor.act("roll")
    expect(page.get_by_role("button", name="Chat: 1 unread")).to_be_visible()
    press(page, "Menu")
    expect(page.get_by_role("button", name="Resign as")).to_have_text(["Resign as Bob"])  # this tab let Ann go
    expect(page.get_by_role("button", name="Abandon the game")).to_be_visible()


def test_set_up_and_printing_open_with_their_last_choices(visitor):
    page = visitor.go("/new/sleigh")
    expect(page.locator("[name=variant][value=heist]")).to_be_checked()
    expect(page.locator("#up-to")).to_be_checked()
    expect(page.locator("#name-1")).to_have_value("Bob")

    visitor.go("/new/mall")
    expect(page.locator(".own-file")).to_contain_text("pack-windows-1252.toml")
    press(page, "Print and play")
    expect(page.get_by_role("radio", name="Letter")).to_be_checked()
    expect(page.get_by_role("checkbox", name="Low ink")).to_be_checked()
    page.keyboard.press("Escape")

    visitor.press_start()
    table = visitor.table()
    assert [tuple(seat[field] for field in ("name", "piece", "bot")) for seat in table["seats"]] == [
        ("Zoë", "anna", None),
        ("Björn", "bjorn", None),
        ("Carla", "carla", "steady"),
    ]
    assert (table["options"]["difficulty"], table["options"]["lists"][0]) == ("hard", "c")
    assert (table["speed"], table["coach"], visitor.record().pack["name"]) == ("fast", False, "Glühwein Market")
