"""How smoothly five bots' turns play out on a phone-sized page, with the CPU as it is and throttled four times.

Run it from the checkout: python -m benchmarks.animation
"""

import tempfile
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from benchmarks.output import heading, row
from tests.browser.scenes import scene
from tests.browser.visitor import Visitor, launch
from tests.serving import Server

SECONDS = 20
FRAME_GAPS = """seconds => new Promise(resolve => {
    const stamps = [];
    requestAnimationFrame(function frame(now) {
        stamps.push(now);
        if (now - stamps[0] < 1000 * seconds) requestAnimationFrame(frame);
        else resolve(stamps.slice(1).map((stamp, at) => stamp - stamps[at]));
    });
})"""


def measure(browser, server, name, slowdown):
    record = scene(name)
    record = record.model_copy(update={"seats": [seat.model_copy(update={"bot": "steady"}) for seat in record.seats]})
    table = server.http.post("/api/records?speed=normal", content=record.to_json()).json()
    visitor = Visitor(browser, server, "phone")
    page = visitor.go(f"/t/{table['id']}")
    page.wait_for_selector(".log li", state="attached")
    visitor.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    gaps = page.evaluate(FRAME_GAPS, SECONDS)
    visitor.context.close()
    server.http.delete(f"/api/tables/{table['id']}", headers={"Authorization": f"Bearer {table['host_token']}"})
    figures = [len(gaps) / SECONDS, median(gaps), quantiles(gaps, n=100)[-1], max(gaps)]
    row(name, f"{slowdown}x", *(f"{figure:.0f}" for figure in figures))


def main():
    heading("From", "CPU", "Frames a second", "Median frame, ms", "99th percentile", "Longest")
    with tempfile.TemporaryDirectory() as data, Server(data) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        for name in ("mall-fight", "sleigh-dice"):
            for slowdown in (1, 4):
                measure(browser, server, name, slowdown)


if __name__ == "__main__":
    main()
