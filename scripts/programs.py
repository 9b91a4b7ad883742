"""Installing the system's programs that the tests use, from Debian's packages."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import List, Optional

from venvs import CHECKOUT, say, succeeds

UNPACKED = CHECKOUT / ".venvs" / "programs"
# WebKit and Firefox, and a display for them.
_PACKAGES = {"WebKitWebDriver": "webkit2gtk-driver", "firefox-esr": "firefox-esr", "Xvfb": "xvfb", "evilwm": "evilwm"}
_APT = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=120"]


def can_use_apt() -> bool:
    return bool(shutil.which("apt-get")) and _as_root() is not None


def install_with_apt(*packages: str) -> None:
    _apt("update")
    _apt("install", "--no-install-recommends", *packages)


def provide() -> None:
    """Put them on PATH if that can be done. The tests report any that is still missing."""
    os.environ["PATH"] = os.pathsep.join([os.environ["PATH"], "/usr/sbin", str(UNPACKED / "usr" / "sbin")])
    missing = [package for program, package in _PACKAGES.items() if not shutil.which(program)]
    if missing and can_use_apt():
        say(f"Installing {', '.join(missing)} with apt-get.")
        install_with_apt(*missing)
    if not shutil.which("nginx") and can_use_apt():
        say(f"No nginx was found. Unpacking its package in {UNPACKED}.")
        _unpack("nginx")  # installing it would start a web server on port 80


def _unpack(package: str) -> None:
    _apt("update")
    UNPACKED.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.call([*_APT, "download", package], cwd=folder)
        for archive in Path(folder).glob("*.deb"):
            subprocess.call(["dpkg-deb", "--extract", str(archive), str(UNPACKED)])


def _apt(*job: str) -> None:
    subprocess.call([*_as_root(), *_APT, *job], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)


def _as_root() -> Optional[List[str]]:
    """What to put before a command to run it as root, if that needs no password."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        return []
    return ["sudo", "-n"] if succeeds(["sudo", "-n", "true"]) else None
