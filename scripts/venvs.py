"""The virtual environments that the scripts make for themselves, in .venvs/.

It uses only the standard library, and only syntax that an old Python can read, so that it can look for a newer one.
"""

import contextlib
import hashlib
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
from pathlib import Path
from typing import Iterator, List, NoReturn, Optional, Sequence

CHECKOUT = Path(__file__).resolve().parent.parent
OLDEST = (3, 11)
WINDOWS = sys.platform == "win32"
_OPTIONAL = {"numba": "the sleigh race's coach and expert bot go by an estimate", "typst": "games cannot be printed"}


def say(news: str) -> None:
    """On stderr, as stdout belongs to the command that the script runs."""
    print(news, file=sys.stderr, flush=True)


def fail(problem: str) -> NoReturn:
    sys.exit(f"error: {problem}")


def succeeds(command: Sequence[str], cwd: Optional[Path] = None) -> bool:
    """Whether a command exists and exits with 0. It runs in silence."""
    try:
        quiet = subprocess.DEVNULL
        return subprocess.call(command, cwd=cwd, stdin=quiet, stdout=quiet, stderr=quiet, timeout=60) == 0
    except (OSError, subprocess.TimeoutExpired):
        return False


def become(command: Sequence[str]) -> NoReturn:
    """Hand the terminal, Ctrl+C and the exit status over to a command."""
    if WINDOWS:  # which has no real exec, and sends Ctrl+C to both processes
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execvp(command[0], list(command))


def newer_python() -> Optional[List[str]]:
    """The command for a Python that is new enough, if the machine has one."""
    versions = [f"3.{minor}" for minor in range(OLDEST[1], OLDEST[1] + 10)]
    commands = [["py", f"-{version}"] if WINDOWS else [f"python{version}"] for version in versions]
    is_new_enough = ["-c", f"import sys; sys.exit(sys.version_info < {OLDEST})"]
    return next((command for command in [*commands, ["python"]] if succeeds(command + is_new_enough)), None)


def require_python() -> None:
    """On an old Python, start the script again on a newer one."""
    if sys.version_info < OLDEST:
        command = newer_python()
        if command is None:
            fail(
                f"Krampusnacht needs Python {OLDEST[0]}.{OLDEST[1]} or newer, and this is {sys.version.split()[0]}. "
                "Install one from https://www.python.org/downloads/ and run this again."
            )
        become(command + sys.argv)


class Venv:
    """The checkout, installed editable at the pinned versions, with one extra: `lab` unless another is named."""

    def __init__(self, extra: Optional[str] = None, checkout: Path = CHECKOUT) -> None:
        self.extra, self.checkout = extra, checkout
        self.folder = checkout / ".venvs" / (extra or "play")
        self.bin = self.folder / ("Scripts" if WINDOWS else "bin")
        self.python = str(self.bin / ("python.exe" if WINDOWS else "python"))
        self.stamp = self.folder / "made-from"

    def recipe(self) -> str:
        """A digest of all that the environment depends on, its place included: one cannot be moved."""
        files = [(self.checkout / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
        return hashlib.sha256(ascii([str(self.checkout), sys.version_info[:2], files]).encode()).hexdigest()

    def is_ready(self) -> bool:
        is_current = self.stamp.is_file() and self.stamp.read_bytes() == self.recipe().encode()
        return is_current and succeeds([self.python, "-P", "-c", "import krampus"])

    def prepare(self) -> "Venv":
        require_python()
        try:
            if not self.is_ready():
                self.folder.parent.mkdir(exist_ok=True)
                with _lock(self.folder.with_suffix(".lock")):
                    if not self.is_ready():  # another run may have made it while this one waited
                        self._make()
        except OSError as problem:
            fail(f"cannot set up {self.folder}: {problem}")
        except KeyboardInterrupt:
            say("Set-up was stopped. The next run starts it again.")
            sys.exit(130)
        return self

    def put_on_path(self) -> None:
        os.environ["PATH"] = f"{self.bin}{os.pathsep}{os.environ['PATH']}"

    def _make(self) -> None:
        """From nothing, and stamped last, so that a half-made one is never trusted."""
        if not succeeds([sys.executable, "-c", "import venv, ensurepip"]):
            fail(
                f"{sys.executable} lacks its venv or ensurepip module. On Debian or Ubuntu, run "
                f"`sudo apt install python3.{sys.version_info[1]}-venv`, and then run this again."
            )
        say(f"Setting up {self.folder}. This is done once, and needs the internet.")
        recipe = self.recipe()
        with contextlib.suppress(FileNotFoundError):
            self.stamp.unlink()
        if self.folder.exists():
            shutil.rmtree(self.folder)
        # Not sys.executable, which lies in the folder just removed if that environment was active.
        self._run("making a virtual environment", [sys._base_executable, "-m", "venv", str(self.folder)])
        pip = [self.python, "-m", "pip", "install", "--no-user", "--no-input", "--disable-pip-version-check"]
        if self.extra == "dev":  # most of the tools' modules are never imported
            pip.append("--no-compile")
        if self.extra is None:  # a package with no wheel would fail later and less clearly, for want of a compiler
            pip.append("--only-binary=:all:")
        project = f".[{self.extra or 'lab'}]"
        wanted = ["--constraint", "constraints.txt", "--editable", project]
        if not (self.extra == "dev" and self._install_with_uv(pip, wanted)):
            self._run("installing the packages", [*pip, *wanted])
        self.stamp.write_bytes(recipe.encode())
        for module, loss in _OPTIONAL.items() if self.extra is None else ():
            if not succeeds([self.python, "-c", f"import importlib.util as u; assert u.find_spec({module!r})"]):
                say(f"{module.title()} is not made for this kind of computer, so {loss}. All else works.")

    def _install_with_uv(self, pip: List[str], wanted: List[str]) -> bool:
        """It saves a minute on the tools. It does not read pip's settings, so where it fails, pip has the last word."""
        uv = [self.python, "-m", "uv", "pip", "install", "--python", self.python]
        return succeeds([*pip, *wanted[:2], "uv"], self.checkout) and succeeds([*uv, *wanted], self.checkout)

    def _run(self, job: str, command: Sequence[str]) -> None:
        done = subprocess.run(command, cwd=self.checkout, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        if done.returncode:
            output = done.stdout.decode(errors="replace")
            say("\n".join(output.splitlines()[-25:]))
            fail(f"{job} failed, as shown above. {cause_of(output)}".strip())


def provide_node() -> None:
    """Put Node 20 or newer on the PATH, from a wheel if the machine has none."""
    if not (shutil.which("npm") and succeeds(["node", "-e", "process.exit(+(parseInt(process.versions.node) < 20))"])):
        Venv("node").prepare().put_on_path()


def cause_of(output: str) -> str:
    """What pip's output shows to be wrong, if anything. With no connection, pip also says that nothing matches."""
    if re.search("No space left|not enough space|Disk quota", output):
        return "The disk is full. Make room, and run this again."
    if "CERTIFICATE_VERIFY_FAILED" in output:
        return "The package index's certificate was not trusted. Check the computer's date, and any proxy."
    if re.search("connection broken|ConnectionError|ProxyError|timed out|IncompleteRead|HTTP error 5", output):
        return "The package index could not be reached. Check the connection, and run this again."
    lacking = re.search(r"(?:No matching distribution found for|The user requested \(constraint\)) ([\w.-]+)", output)
    if lacking:
        return (
            f"The package index has no suitable {lacking[1]} for Python {platform.python_version()} on "
            f"{sysconfig.get_platform()}. The README lists the systems and Pythons that have all the packages."
        )
    return ""


@contextlib.contextmanager
def _lock(path: Path) -> Iterator[None]:
    """Held by one run at a time. The system lets go of it when its holder dies."""
    with path.open("ab") as file:
        if not _try_to_lock(file.fileno()):
            say("Waiting for another run to finish setting up.")
            while not _try_to_lock(file.fileno()):
                time.sleep(0.2)
        yield


def _try_to_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
