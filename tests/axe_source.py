"""axe-core, from the copy that a PyPI package bundles, so that the tests need no Node."""

from functools import cache
from importlib.resources import files


@cache
def axe_source() -> str:
    """The script that defines `window.axe`. Give it to `page.evaluate`: the page's policy refuses a script tag."""
    return files("axe_playwright_python").joinpath("axe.min.js").read_text(encoding="utf-8")
