"""WebKit and Firefox, as Debian packages them, driven over WebDriver. Nothing here knows the product or its address.

    with open_tab("webkit") as tab:
        tab.go(url)
        tab.click("button", text="Start")

Each has an X display of its own, so that what is photographed is what the engine really drew.
"""

import os
import re
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from PIL import ImageGrab

PROGRAMS = {"webkit": ("WebKitWebDriver", "Xvfb", "evilwm"), "firefox": ("firefox-esr", "Xvfb", "evilwm")}
SECONDS = 45

# The browsers' own toolbars would keep their windows wider than a phone. With no GPU, motion keeps a core busy.
_SETTINGS = {
    ".config/gtk-3.0/gtk.css": "button, entry { margin: 0; min-width: 0; padding: 0; }",
    ".config/gtk-3.0/settings.ini": "[Settings]\ngtk-enable-animations = false",
    "chrome/userChrome.css": ":root { min-width: 0 !important; } #navigator-toolbox { display: none !important; }",
    "user.js": 'user_pref("toolkit.legacyUserProfileCustomizations.stylesheets", true);',
}

# A point at which a click would reach such a control, if there is one yet.
_AIM = """const [selector, text] = arguments;
for (const control of document.querySelectorAll(selector)) {
    if (!control.textContent.includes(text)) continue;
    control.scrollIntoView({block: "nearest"});
    const {left, top, width, height} = control.getBoundingClientRect();
    for (const down of [0.5, 0.1, 0.9]) for (const across of [0.5, 0.1, 0.9]) {
        const point = [left + width * across, top + height * down].map(Math.round);
        const found = document.elementFromPoint(...point);
        if (control.contains(found)) return point;
    }
}"""


def until(condition, what):
    deadline = time.monotonic() + SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return found


class Tab:
    """`send(command, parameters)` takes the names in `_ROUTES`, which are Marionette's."""

    def __init__(self, send, display):
        self._driver, self._display = send, display

    def _send(self, command, parameters):
        """None if the page was left before the answer came, as it may be after a click."""
        try:
            return self._driver(command, parameters)
        except Exception as problem:
            if not re.search("unload|reply cannot be cloned", str(problem)):
                raise
            return None

    def go(self, url):
        self._send("Navigate", {"url": url})

    def run(self, script, *arguments):
        """The result of a function's body, in the page."""
        return self._send("ExecuteScript", {"script": script, "args": list(arguments)})

    def has(self, selector):
        return self.run("return document.querySelector(arguments[0]) !== null", selector)

    def wait_for(self, selector):
        until(lambda: self.has(selector), selector)

    def click(self, selector, text=""):
        move = {"type": "pointerMove", "x": 1, "y": 1, "duration": 0}
        self._perform("pointer", [move])  # so that this is no double click, wherever the last one fell
        x, y = until(lambda: self.run(_AIM, selector, text), f"{selector} {text} to be within reach")
        press = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        self._perform("pointer", [move | {"x": x, "y": y}, *press])

    def type(self, text):
        self._perform("key", [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")])

    def _perform(self, device, actions):
        self._send("PerformActions", {"actions": [{"type": device, "id": device, "actions": actions}]})

    def resize(self, width, height):
        """Give the page itself this size."""
        across, down = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self._send("SetWindowRect", {"x": 0, "y": 0, "width": width + across, "height": height + down})
        until(lambda: self.run("return [innerWidth, innerHeight]") == [width, height], f"a size of {width}x{height}")

    def screenshot(self):
        """From the display, as WebKit's own screenshot never returns."""
        self.run("return new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done())))")
        box = "const y = screenY + outerHeight; return [screenX, y - innerHeight, screenX + innerWidth, y]"
        return ImageGrab.grab(self.run(box), xdisplay=self._display)


@contextmanager
def open_tab(engine):
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        environment = {"PATH": os.environ["PATH"], "HOME": home, "LANG": "C.UTF-8", "NO_AT_BRIDGE": "1"}
        for name, text in _SETTINGS.items():
            Path(home, name).parent.mkdir(parents=True, exist_ok=True)
            Path(home, name).write_text(text)

        def start(*command, **popen):
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            process = subprocess.Popen(command, env=environment, start_new_session=True, **quiet | popen)
            stack.callback(_stop, process)
            return process

        screen = ["-screen", "0", "1920x1200x24", "-nolisten", "tcp", "-noreset"]
        xvfb = start("Xvfb", "-displayfd", "1", *screen, stdout=subprocess.PIPE)
        display = environment["DISPLAY"] = f":{int(xvfb.stdout.readline())}"
        start("evilwm", "-fn", "fixed", "-bw", "0")
        yield Tab({"webkit": _webkit, "firefox": _firefox}[engine](start, Path(home), environment), display)


def _stop(process):
    with process, suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGTERM)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


_ROUTES = {
    "Navigate": "get",
    "ExecuteScript": "w3cExecuteScript",
    "PerformActions": "actions",
    "SetWindowRect": "setWindowRect",
}


def _webkit(start, home, environment):
    from selenium.webdriver import Remote, WebKitGTKOptions
    from selenium.webdriver.common.proxy import Proxy, ProxyType
    from selenium.webdriver.remote.client_config import ClientConfig
    from selenium.webdriver.remote.remote_connection import RemoteConnection

    port, options = _free_port(), WebKitGTKOptions()
    environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # imitating a GPU is slower than drawing without
    start("WebKitWebDriver", f"--port={port}")
    until(lambda: _listens(port), "WebKitWebDriver")
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    direct = ClientConfig(f"http://127.0.0.1:{port}", proxy=Proxy({"proxyType": ProxyType.DIRECT}), timeout=SECONDS)
    driver = Remote(RemoteConnection(client_config=direct), options=options)
    return lambda command, parameters: driver.execute(_ROUTES[command], parameters)["value"]


def _firefox(start, home, environment):
    from marionette_driver.marionette import Marionette

    port = _free_port()
    (home / "user.js").write_text(f'{_SETTINGS["user.js"]} user_pref("marionette.port", {port});')
    start("firefox-esr", "--marionette", "--profile", str(home), "--no-remote")
    until(lambda: _listens(port), "Firefox")
    driver = Marionette(port=port)
    driver.start_session()
    return lambda command, parameters: driver._send_message(f"WebDriver:{command}", parameters).get("value")
