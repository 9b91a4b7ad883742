"""What needs a server is left out or explained, so no button is dead."""

from tests.browser.coached import finished
from tests.browser.engines import until
from tests.browser.family import open_players, press
from tests.scale import only_if_full

ONLY_CLOSING = {"Close", "Go back"}
# A dialog that merely closes changes none of it.
SIGNS = """() => [
    location.href, JSON.stringify(localStorage), document.querySelector('main')?.innerText,
    ...[...document.querySelectorAll('dialog[open]')].map(dialog => dialog.innerText),
].filter(Boolean)"""


def press_each(visitor, path, reach):
    """Each button and link in what `reach` gives, from a fresh screen. Returns their names."""
    page, names, files = visitor.page, [], []
    page.on("download", lambda file: files.append(file.url))
    page.on("filechooser", lambda chooser: files.append(id(chooser)))

    def signs():
        return {
            *page.evaluate(SIGNS),
            *files,
            *([str(visitor.table())] if "t/" in path and path[1:] in page.url else []),
        }

    while True:
        visitor.go(path)
        controls = reach().locator(":is(button, a):visible")
        controls.first.wait_for()
        # By name and not by place, as one button may remove another.
        shown = controls.evaluate_all("all => all.map(each => each.getAttribute('aria-label') ?? each.innerText)")
        fresh = (at for at, name in enumerate(shown) if shown[: at + 1].count(name) > names.count(name))
        if (at := next(fresh, None)) is None:
            return set(names)
        control, before = controls.nth(at), signs()
        names.append(name := shown[at])
        if name not in ONLY_CLOSING and name != "Licences":
            control.press("Enter")
            until(lambda: signs() - before, f"{name} to do something")  # noqa: B023
            assert page.locator(".notice, .error-page:not(.loading), .faults").all_inner_texts() in ([], [SAVED]), name


SAVED = "2 games are in one file, in your downloads."


@only_if_full
def test_every_button_does_something(visit):
    visitor = visit()
    page = visitor.sit_at(finished("sleigh"))
    over = visitor.id
    visitor.sit_at("sleigh-certain")
    table = f"/t/{visitor.id}"

    def menu():
        visitor.settle()
        visitor.click("[data-command=menu]")
        return page.locator("dialog")

    def players():
        page.wait_for_selector("[data-command=menu]")
        return open_players(page)

    def own_cards():
        page.get_by_text("More", exact=True).click()
        return page.locator(".own-file, .extras, .installed-note")

    def printing():
        press(page, "Print and play")
        return page.locator("dialog")

    assert {"Save all games", "How to get it", "Rules"} < press_each(visitor, "/", lambda: page.locator("main"))
    assert "Make the PDF" in press_each(visitor, "/new/sleigh", printing)
    assert {"Print and play", "How to get it"} < press_each(visitor, "/new/mall", own_cards)
    assert {"Invite others", "Save to a file", "Resign as Anna"} < press_each(visitor, table, menu)
    assert {"Review the game", "Play again"} < press_each(visitor, f"/t/{over}", lambda: page.locator("dialog.ending"))
    visitor.sit_at("sleigh-dice", "slow")
    assert "Move to another device" in press_each(visitor, f"/t/{visitor.id}", players)
