"""The built site, on a plain web host under a sub-path."""

import json
import os
import pickle
import time
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from unittest.mock import patch

from filelock import FileLock

from krampus.page_files import page_files
from scripts.static_site import answers
from scripts.static_site.__main__ import assemble, build_parts, write
from tests.scale import scaled
from tests.static_site.visitor import ASK

SUB_PATH = "/games/krampus"
_READY = b"post({ ready: true });"
# Only the dice, as the seeded server has them. Ids and stamps must still differ from tab to tab.
_SEED = b"""pyodide.runPython(`
from random import Random
from krampus.tables.ports import Dice
Dice.roll = lambda self, chance, rolls=Random(1225): rolls.choice(chance.urn)
Dice.seed = lambda self, seeds=Random(1226): seeds.getrandbits(64)
`);"""
_PROBE = f"""({ASK})(JSON.parse(decodeURIComponent(document.currentScript.src.split('#')[1])))
    .then(answer => (document.body.dataset.answer = answer));"""


def _shared():
    """By the workers of one run."""
    return Path(os.environ["KRAMPUS_CACHE"], "site")


@cache
def parts():
    with FileLock(_shared() / "parts.lock"):
        if not (_shared() / "parts").exists():
            # Typesetting is most of a build, so by default each PDF is only its rulebook.
            with patch.object(answers, "make_printout", partial(answers.make_printout, only=scaled(["rulebook"], []))):
                (_shared() / "parts").write_bytes(pickle.dumps(build_parts()))
    return pickle.loads((_shared() / "parts").read_bytes())


def published(edition):
    """The folder that a host would serve. Each edition after the first has its number in the tagline."""
    root = _shared() / str(edition)
    with FileLock(_shared() / "editions.lock"):
        if not root.exists():
            files = dict(page_files())
            assert files["inbrowser/worker.js"].count(_READY) == 1
            files["inbrowser/worker.js"] = files["inbrowser/worker.js"].replace(_READY, _SEED + _READY)
            if edition > 1:
                messages = json.loads(files["text/en.json"])
                messages["ui.tagline"] = f"Edition {edition}. {messages['ui.tagline']}"
                files["text/en.json"] = json.dumps(messages).encode()
            write(assemble(parts(), files), root / SUB_PATH[1:])
            (root / SUB_PATH[1:] / "probe.js").write_text(_PROBE)
            # Old enough for a browser to trust what it has cached, and each edition later than the one before.
            for path in root.rglob("*"):
                os.utime(path, (written := time.time() - 86_400 * (9 - edition), written))
    return root


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, request, address, server):
        self.site = server.site
        super().__init__(request, address, server, directory=self.site.folder)

    def guess_type(self, path):
        return self.site.types.get(Path(path).suffix) or super().guess_type(path)

    def copyfile(self, source, output):
        self.site.sent.append(self.path)
        self.site.hold(self.path)
        content = source.read()
        output.write(content[: len(content) // 2] if self.path.endswith(self.site.cut_off) else content)

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 100

    def handle_error(self, *_):
        """A browser may close a connection when it likes."""


class Site:
    """Its faults can be set at any time: `cut_off` (endings of paths), `types` (by suffix) and `hold(path)`."""

    def __init__(self):
        self.cut_off, self.types, self.hold, self.sent = (), {}, lambda path: None, []
        self.publish(1)
        self.port = 0
        self.start()
        self.url = f"http://127.0.0.1:{self.port}{SUB_PATH}"

    def publish(self, edition):
        self.folder = published(edition)

    def start(self):
        self._server = _Server(("127.0.0.1", self.port), _Handler)
        self._server.site, self.port = self, self._server.server_port
        Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()
