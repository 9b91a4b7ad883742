"""Finding a Chromium or Chrome that Playwright can drive, or else installing one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Iterator, Optional

from programs import can_use_apt, install_with_apt
from venvs import fail, say, succeeds

SETTING = "KRAMPUS_CHROMIUM"

# The shell is the same engine without a window, whose address bar the whole browser loads anew for every visitor.
_SHELL = "chromium-headless-shell"
_COMMANDS = (_SHELL, "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_MAC_APPS = ("Chromium", "Google Chrome")
_WINDOWS_APPS = ("Chromium/Application/chrome.exe", "Google/Chrome/Application/chrome.exe")
_WITH_PLAYWRIGHT = "import sys, playwright.sync_api as api\nwith api.sync_playwright() as it: "


def provide(python: str) -> str:
    """The path of a browser that starts. `python` is one that has Playwright."""
    chosen = os.environ.get(SETTING)
    if chosen:
        path = os.path.abspath(shutil.which(chosen) or chosen)  # noqa: PTH100 (resolving a snap's link breaks it)
        if not starts(python, path):
            fail(f"{SETTING} is {chosen!r}, which does not start as a Chromium. Correct it, or unset it.")
        return path
    found = find(python)
    for install in (_install_with_apt, _install_with_playwright):
        if found is None:
            install(python)
            found = find(python)
    if found is None:
        fail(
            "the browser tests need Chromium or Chrome, and none could be found or installed. "
            f"Install one, and if it is in an unusual place, set {SETTING} to its path."
        )
    return found


def find(python: str) -> Optional[str]:
    return next((path for path in _places(python) if Path(path).is_file() and starts(python, path)), None)


def starts(python: str, path: str) -> bool:
    """Being there is not enough: it may lack a library, or be Ubuntu's stand-in for a snap."""
    return succeeds([python, "-c", _WITH_PLAYWRIGHT + "it.chromium.launch(executable_path=sys.argv[1]).close()", path])


def _places(python: str) -> Iterator[str]:
    yield from filter(None, map(shutil.which, _COMMANDS))
    if sys.platform == "darwin":
        for folder in ("/Applications", Path.home() / "Applications"):
            yield from (f"{folder}/{app}.app/Contents/MacOS/{app}" for app in _MAC_APPS)
    for root in filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"))):
        yield from (str(Path(root, app)) for app in _WINDOWS_APPS)
    ask = [python, "-X", "utf8", "-c", _WITH_PLAYWRIGHT + "print(it.chromium.executable_path)"]
    yield subprocess.run(ask, capture_output=True, encoding="utf-8").stdout.strip()


def _install_with_apt(python: str) -> None:
    if can_use_apt():
        say("No Chromium was found. Installing it with apt-get.")
        install_with_apt(_SHELL, "fonts-liberation")


def _install_with_playwright(python: str) -> None:
    say("No Chromium was found. Downloading Playwright's own.")
    libraries = ["--with-deps"] if can_use_apt() else []
    subprocess.call([python, "-m", "playwright", "install", *libraries, "--no-shell", "chromium"])
