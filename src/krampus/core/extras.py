"""The optional dependencies, and what to say when one is missing."""

import platform
import shlex
import subprocess
import sys
from importlib.util import find_spec

from krampus.core.errors import MissingExtraError


def require(extra: str, feature: str, *modules: str) -> None:
    """Raises, with the command that installs `extra`, unless all the modules are there. It imports none of them."""
    if not all(map(find_spec, modules)):
        raise MissingExtraError(f"{feature} needs the '{extra}' extra. Install it with: {_install_command(extra)}")


def require_typst() -> None:
    """Raise unless Typst is installed. Where it cannot be, the message does not suggest the `lab` extra."""
    unmade = sys.platform == "emscripten" or (sys.platform, platform.machine()) == ("win32", "ARM64")
    if unmade and not find_spec("typst"):
        raise MissingExtraError("Printing needs Typst, which is not made for this system. Print from another computer.")
    require("lab", "Printing", "typst")


def _install_command(extra: str) -> str:
    """The command that installs an extra into the running Python, which need not be the one on the PATH."""
    python = subprocess.list2cmdline([sys.executable]) if sys.platform == "win32" else shlex.quote(sys.executable)
    installer = f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"
    return f'{installer} "krampusnacht[{extra}]"'
