"""The README and the docs, as pages of fenced examples."""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
}


class Example(NamedTuple):
    language: str
    text: str

    @property
    def file(self):
        """The name in its first line, if it is a file to be saved."""
        named = re.match(r"# (\S+\.py)\n", self.text)
        return named and named[1]


def examples(page):
    return [Example(*found) for found in re.findall(r"(?ms)^```(\w*)\n(.*?)^```$", PAGES[page])]
