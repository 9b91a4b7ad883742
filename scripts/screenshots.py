"""Take the docs' three pictures, or with --all DIR, every screen at every size and a contact sheet of the art.

Run it from the checkout, with the Python that `scripts/test` set up: python -m scripts.screenshots
"""

import argparse
import os
import tempfile
from itertools import chain
from pathlib import Path

from playwright.sync_api import sync_playwright

from krampus import art
from tests.browser.coached import GAMES, tour_of_the_coach
from tests.browser.family import Family, seeded_server, tour_of_a_shared_table, tour_of_the_waiting_room
from tests.browser.packs import LEAST, MOST, tour_of_a_table, tour_of_setting_up
from tests.browser.scenes import SCENES, SIZES
from tests.browser.studio import tour_of_the_studio
from tests.browser.visitor import Visitor, launch
from tests.serving import Server
from tests.solved import solve_the_deal

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
PAGES = {"home": "/", "little-ones": "/new/mall?cards=little-ones"} | {
    f"{game}-{page}": f"/{page}/{game}" for game in ("mall", "sleigh") for page in ("new", "learn")
}


def shoot(browser, server, name, size, path):
    visitor = Visitor(browser, server, size, reduced_motion="reduce")
    if name in SCENES:
        visitor.sit_at(name).wait_for_selector(".log li", state="attached")
    else:
        visitor.go(PAGES[name])
        if name.endswith("learn"):
            visitor.settle()
    visitor.page.wait_for_load_state("networkidle")
    visitor.page.screenshot(path=path)
    visitor.context.close()


def shoot_multiplayer(browser, size, folder):
    """On the tests' server, whose only network is loopback."""
    with tempfile.TemporaryDirectory() as data, seeded_server(data) as server, Family(browser, server) as family:
        for name, page in tour_of_the_waiting_room(family, size):
            page.screenshot(path=folder / f"{size}-{name}.png")
        for table in ("mall-fight", "sleigh-dice"):
            for name, page in tour_of_a_shared_table(family, size, table):
                page.screenshot(path=folder / f"{size}-{table}-{name}.png")


def shoot_coach(browser, server, size, folder):
    for game in GAMES:
        visitor = Visitor(browser, server, size, reduced_motion="reduce")
        for name, page in tour_of_the_coach(visitor, game):
            page.screenshot(path=folder / f"{size}-{game}-{name}.png")
        visitor.context.close()


def shoot_packs(browser, server, size, folder):
    for kind, pack, players in (("most", MOST, 6), ("least", LEAST, 2)):
        visitor = Visitor(browser, server, size, reduced_motion="reduce")
        for name, page in chain(tour_of_a_table(visitor, pack, players), tour_of_setting_up(visitor, pack)):
            page.screenshot(path=folder / f"{size}-pack-{kind}-{name}.png")
        visitor.context.close()


def shoot_studio(browser, server, size, path_of):
    """`path_of` gives the file for a screen's name, or None."""
    visitor = Visitor(browser, server, size, reduced_motion="reduce")
    for name, page in tour_of_the_studio(visitor):
        if path := path_of(name):
            page.screenshot(path=path)
    visitor.context.close()


def contact_sheet(browser, path):
    page = browser.new_page(viewport={"width": 1600, "height": 900})
    cells = "".join(
        f'<figure style="margin:6px"><p style="height:96px">{svg}</p><p style="height:32px">{svg}</p>{name}</figure>'
        for name, svg in ((name, file.read_text(encoding="utf-8")) for name, file in art.drawings().items())
    )
    style = "body{display:flex;flex-wrap:wrap;background:#16204a;color:#fff} svg{height:100%} p{margin:2px}"
    page.set_content(f"<style>{style}</style>{cells}")
    page.screenshot(path=path, full_page=True)


def shoot_all(data, everything):
    with Server(data) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        if everything:
            solve_the_deal()
            contact_sheet(browser, everything / "art.png")
            for size in SIZES:
                for name in [*PAGES, *SCENES]:
                    shoot(browser, server, name, size, everything / f"{size}-{name}.png")
                shoot_multiplayer(browser, size, everything)
                shoot_coach(browser, server, size, everything)
                shoot_packs(browser, server, size, everything)
                shoot_studio(browser, server, size, lambda name, size=size: everything / f"{size}-studio-{name}.png")
        else:
            shoot(browser, server, "mall-fight", "laptop", PICTURES / "mall.jpg")
            shoot(browser, server, "sleigh-dice", "laptop", PICTURES / "sleigh.jpg")
            shoot_studio(browser, server, "laptop", {"monster": PICTURES / "studio.jpg"}.get)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="DIR")
    everything = parser.parse_args().all
    with tempfile.TemporaryDirectory() as data:
        os.environ["KRAMPUS_CACHE"] = data
        shoot_all(data, everything)


if __name__ == "__main__":
    main()
