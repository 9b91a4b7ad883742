"""How soon the static edition can be played, how quickly it answers, and in how much memory. Linux only.

Build it with scripts/site, and run this from the checkout: python -m benchmarks.static_edition SITE [--runs N]
"""

import argparse
import gzip
import mimetypes
import os
import signal
import tempfile
import threading
import time
from collections import defaultdict
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.output import heading, row
from scripts.static_site.runtime import download

BITS_A_SECOND = 20e6
ROUND_TRIP = 0.02
COMPRESSED = (".html", ".js", ".mjs", ".css", ".json", ".svg", ".wasm", ".txt")
CHOOSING = "main[data-state=choosing]"
BARE = b"<script type=module>(await import('./pyodide.mjs')).loadPyodide().then(() => document.title = 'up')</script>"
WATCH = """localStorage['krampusnacht.speed'] = '"instant"';
window.taps = []; window.longest = 0;
let tapped = 0, drawn = performance.now();
addEventListener('click', event => event.target.closest('[data-act]') && (tapped = event.timeStamp), true);
new MutationObserver(([{target, oldValue}]) => {
    if (!tapped || target.dataset.revision === oldValue) return;
    const since = tapped;
    tapped = 0;
    requestAnimationFrame(() => taps.push(performance.now() - since));
}).observe(document, {subtree: true, attributeOldValue: true, attributeFilter: ['data-revision']});
setInterval(() => { longest = Math.max(longest, performance.now() - drawn); drawn = performance.now() }, 16);
"""


class Host(ThreadingHTTPServer):
    """Compresses as ordinary hosts do, behind one line that all connections share."""

    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files = {name: gzip.compress(data, 6) if name.endswith(COMPRESSED) else data for name, data in files}
        self.url, self.sent = f"http://127.0.0.1:{self.server_port}/", 0
        self._free_at, self._line = 0.0, threading.Lock()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def carry(self, size):
        with self._line:
            self.sent += size
            due = self._free_at = max(self._free_at, time.perf_counter() - 0.005) + 8 * size / BITS_A_SECOND
        time.sleep(max(0, due - time.perf_counter()))


class Handler(BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def do_GET(self):
        name = self.path.partition("?")[0].removeprefix("/") or "index.html"
        time.sleep(ROUND_TRIP)
        if (body := self.server.files.get(name)) is None:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "application/octet-stream")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600")
        if name.endswith(COMPRESSED):
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        with suppress(OSError):
            for at in range(0, len(body), 32_000):
                self.server.carry(len(part := body[at : at + 32_000]))
                self.wfile.write(part)
        return None

    def log_message(self, *_):
        pass


@contextmanager
def slowed(times):
    """Stop our browser's renderers for most of every 8 ms. Chromium's own throttle does not reach a worker."""
    done = threading.Event()

    def send(renderers, number):
        for each in renderers:
            with suppress(psutil.Error):
                each.send_signal(number)

    def throttle():
        while not done.is_set():
            with suppress(psutil.Error):
                renderers = [it for it in psutil.Process().children(True) if "--type=renderer" in "".join(it.cmdline())]
                for _ in range(12):
                    send(renderers, signal.SIGSTOP)
                    time.sleep(0.008 * (1 - 1 / times))
                    send(renderers, signal.SIGCONT)
                    time.sleep(0.008 / times)

    thread = threading.Thread(target=throttle if times > 1 else None)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@contextmanager
def browser(playwright, profile, times):
    """A newly started one, with whatever its profile has kept."""
    path = os.environ.get("KRAMPUS_CHROMIUM") or "chromium-headless-shell"
    looks = {"viewport": {"width": 390, "height": 750}, "reduced_motion": "reduce"}
    flags = ["--disable-gpu", "--disable-software-rasterizer", "--disable-background-networking"]
    with playwright.chromium.launch_persistent_context(profile, executable_path=path, args=flags, **looks) as context:
        context.set_default_timeout(180_000)
        context.add_init_script(WATCH)
        with slowed(times):
            yield context.pages[0]


def seconds_until(page, selector):
    """Since the page was asked for."""
    return (
        page.wait_for_function("it => document.querySelector(it) && performance.now()", arg=selector).json_value() / 1e3
    )


def press(page, selector):
    page.locator(selector).first.click(position={"x": 20, "y": 12})
    page.mouse.move(0, 0)


def play(page, moves):
    for _ in range(moves):
        revision = page.get_attribute("main", "data-revision")
        press(page, "[data-act]")
        if page.locator("[data-confirm]").count():
            press(page, "[data-confirm]")
        page.wait_for_selector(f'main:not([data-state=waiting], [data-revision="{revision}"])', state="attached")
        if not page.locator(CHOOSING).count():
            return


def visits(playwright, site, bare, times):
    with tempfile.TemporaryDirectory() as profile:
        with browser(playwright, profile, times) as page:
            site.sent = 0
            page.goto(site.url, wait_until="commit")
            yield "First visit: the home page, s", seconds_until(page, "main.home")
            press(page, "[data-game=mall] a.gold")
            yield "Then set-up, s", seconds_until(page, "main.setup")
            press(page, ".start .gold")
            yield "Then the first move, s", seconds_until(page, CHOOSING)
            yield "Downloaded by then, MB", site.sent / 1e6
            page.evaluate("navigator.serviceWorker.ready.then(() => {})")
            yield "Downloaded for use offline, in all, MB", site.sent / 1e6
        with browser(playwright, profile, times) as page:
            page.goto(site.url, wait_until="commit")
            press(page, ".latest-game a")
            yield "Return visit: the next move, s", seconds_until(page, CHOOSING)
            play(page, 15)
            taps = page.evaluate("taps")
            yield "From a tap to its result: median, ms", median(taps)
            yield "The same: longest, ms", max(taps)
            yield from expert_game(page)
    with tempfile.TemporaryDirectory() as profile, browser(playwright, profile, times) as page:
        page.goto(bare.url)
        started = page.wait_for_function("document.title && performance.now()").json_value()
        yield "Baseline: a first visit to Pyodide alone, s", started / 1e3


def expert_game(page):
    press(page, "[data-command=menu]")
    press(page, "dialog a.gold")
    press(page, "[data-game=mall] a.gold")
    for seat in range(3):
        page.select_option(f"#bot-{seat}", "expert")
    page.evaluate("longest = 0")
    press(page, ".start .gold")
    press(page, ".to-review")
    began = time.perf_counter()
    page.wait_for_selector("main.review")
    yield "The review of a game of three experts, s", time.perf_counter() - began
    yield "The page's longest stall in that game and review, ms", page.evaluate("longest")
    yield "The worker's heap after them, MB", page.workers[0].evaluate("heapBytes()") / 1e6


def files_of(folder):
    return [(path.relative_to(folder).as_posix(), path.read_bytes()) for path in folder.rglob("*") if path.is_file()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("--runs", type=int, default=3, help="of which the median is given")
    options = parser.parse_args()
    site = Host(files_of(options.site))
    bare = Host([*files_of(download() / "node_modules" / "pyodide"), ("index.html", BARE)])
    found = defaultdict(lambda: defaultdict(list))
    with sync_playwright() as playwright:
        for times in (1, 4) * options.runs:
            for title, figure in visits(playwright, site, bare, times):
                found[title][times].append(figure)
    heading("", "Full speed", "CPU slowed 4 times")
    for title, figures in found.items():
        digits = 0 if title.endswith("ms") else 1
        row(title, *(f"{median(each):.{digits}f}" for each in figures.values()))


if __name__ == "__main__":
    main()
