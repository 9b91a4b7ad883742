"""Somebody in the card studio, and a tour of its screens."""

import json


class Maker:
    def __init__(self, visitor, pack="standard"):
        self.visitor, self.page = visitor, visitor.page
        if pack:
            visitor.go("/studio")
            visitor.click(f"[data-pack={pack}]")
            self.settle()

    def settle(self):
        """Wait until the draft on show has been checked."""
        self.page.wait_for_selector(".bench[data-checked=true]")

    def press(self, name, exact=True):
        dialog = self.page.locator("dialog[open]")
        (dialog if dialog.count() else self.page).get_by_role("button", name=name, exact=exact).first.click()
        self.page.mouse.move(0, 0)  # so that the next click is no double click

    def drawer(self, section):
        if self.page.locator(".bench.editing").count():
            self.press("Done")
        self.visitor.click(f'[id="drawer/{section}"]')

    def open(self, section, card):
        self.drawer(section)
        self.visitor.click(f'[id="open/{section}/{card}"]')

    def field(self, label):
        return self.page.get_by_label(label, exact=True).first

    def write(self, label, text):
        self.field(label).fill(text)
        self.settle()

    def stored(self):
        """Each draft that the browser keeps."""
        items = self.page.evaluate("Object.entries(localStorage)")
        return [json.loads(text) for key, text in items if key.startswith("krampusnacht.draft.")]


def tour_of_the_studio(visitor):
    """Gives each screen's name, with the page as it shows it."""
    page = visitor.go("/studio")
    page.wait_for_selector(".pack-box")
    yield "shelf", page
    visitor.click("[data-pack=rauhnaechte]")
    maker = Maker(visitor, None)
    maker.settle()
    maker.press("New monster")
    maker.write("Name", "Biscuit")
    maker.write("Kind of monster", "Family Pet")
    maker.write("A line for fun", "He only wants your slippers.")
    maker.press("Pick a drawing")
    yield "gallery", page
    maker.press("fox")
    maker.press("Add something it does")
    maker.press("steals an item", exact=False)
    maker.settle()
    page.evaluate("document.querySelector('.bench-top').scrollTo(0, 0)")
    yield "monster", page
    maker.press("Done")
    yield "monsters", page
    maker.press("Table")
    maker.write("Attack of Dark Satyr", "44")
    yield "table", page
    maker.press("Cards")
    maker.press("Play it")
    page.wait_for_selector(".note-list")
    yield "faults", page
    maker.press("Dark Satyr", exact=False)
    maker.write("Attack", "4")
    maker.press("Remove this card")
    yield "removing", page
    maker.press("Close")
    maker.open("items", "fire-pepper")
    yield "item", page
    maker.press("Add something it does")
    yield "effects", page
    maker.press("Close")
    maker.open("krampus", "bell")
    page.locator(".copies-table").scroll_into_view_if_needed()
    yield "copies", page
    maker.drawer("krampus")
    maker.press("New Krampus card")
    page.get_by_label("These stores").check()
    maker.settle()
    yield "krampus", page
    for section in ("encounters", "shoppers", "lists", "stores", "settings"):
        maker.drawer(section)
        yield section, page
    maker.open("lists", "family")
    yield "list", page
