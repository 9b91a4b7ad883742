"""The scripts' own set-up, tried on a toy project that installs without a network."""

import importlib
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.command import hear_ctrl_c

SCRIPTS = Path(__file__).parents[1] / "scripts"

TOY = {
    "constraints.txt": "",
    "pyproject.toml": '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n',
    "backend.py": """
import os, zipfile

def build_editable(folder, config_settings=None, metadata_directory=None):
    with zipfile.ZipFile(f"{folder}/toy-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("toy.pth", os.path.abspath("src"))
        wheel.writestr("toy-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: toy\\nVersion: 1\\n")
        wheel.writestr("toy-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
        wheel.writestr("toy-1.dist-info/RECORD", "")
    return "toy-1-py3-none-any.whl"
""",
    "src/krampus/__init__.py": "",
    "src/krampus/__main__.py": """
import json, os, sys

try:
    print(json.dumps([os.getcwd(), *sys.argv[1:]]), flush=True)
    sys.stdin.read()
except KeyboardInterrupt:
    sys.exit(42)
sys.exit(7)
""",
}


@pytest.fixture
def venvs(monkeypatch):
    monkeypatch.syspath_prepend(SCRIPTS)
    return importlib.import_module("venvs")


@pytest.fixture
def chromium(venvs, monkeypatch):
    """With no setting and no installer, so that nothing here can change the machine."""
    module = importlib.import_module("chromium")
    monkeypatch.delenv(module.SETTING, raising=False)
    for installer in ("_install_with_apt", "_install_with_playwright"):
        monkeypatch.setattr(module, installer, lambda python: None)
    return module


@pytest.fixture
def toy(tmp_path):
    checkout = tmp_path.resolve() / "a checkout"
    shutil.copytree(SCRIPTS, checkout / "scripts")
    for name, text in TOY.items():
        (checkout / name).parent.mkdir(parents=True, exist_ok=True)
        (checkout / name).write_text(text, encoding="utf-8")
    return checkout


def start(checkout, *arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, checkout / "scripts" / "play", *arguments]
    hear = None if sys.platform == "win32" else hear_ctrl_c
    return subprocess.Popen(command, cwd=checkout.parent, text=True, preexec_fn=hear, **pipes)


def test_play_sets_up_once_and_then_only_when_something_changes(toy, venvs):
    venv = venvs.Venv(checkout=toy)
    venv.bin.mkdir(parents=True)
    Path(venv.python).write_text("left by a run that was killed")

    runs = [start(toy, "replay", "my game.json") for _ in range(2)]
    outputs = [run.communicate() for run in runs]
    assert [run.returncode for run in runs] == [7, 7], outputs
    assert [json.loads(out) for out, _ in outputs] == [[str(toy.parent), "replay", "my game.json"]] * 2
    assert sum("Setting up" in errors for _, errors in outputs) == 1
    assert sum("Numba is not made" in errors and "cannot be printed" in errors for _, errors in outputs) == 1
    assert start(toy).communicate()[1] == ""

    if sys.platform != "win32":  # where Ctrl+C cannot be sent to one process
        run = start(toy)
        run.stdout.readline()
        run.send_signal(signal.SIGINT)
        assert (run.communicate()[1], run.returncode) == ("", 42)

    for file in (toy / "constraints.txt", toy / "pyproject.toml", venv.stamp, next(venv.folder.rglob("toy.pth"))):
        assert venv.is_ready()
        content = file.read_bytes()
        file.write_bytes(b"# changed\n")
        assert not venv.is_ready(), file
        file.write_bytes(content)

    # A copy's environment still runs, but it runs the original's code.
    copy = shutil.copytree(toy, toy.with_name("a copy"), symlinks=True)
    assert not venvs.Venv(checkout=copy).is_ready()


def test_a_failed_install_says_why_and_is_not_trusted(toy, venvs):
    (toy / "backend.py").write_text("raise SystemExit('the elves are on strike')")
    run = start(toy)
    output, errors = run.communicate()
    assert (run.returncode, output) == (1, "")
    assert "the elves are on strike" in errors
    assert errors.splitlines()[-1] == "error: installing the packages failed, as shown above."
    assert not venvs.Venv(checkout=toy).stamp.exists()


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("ERROR: No matching distribution found for tinsel>=2", "no suitable tinsel for Python 3."),
        ("    toy depends on tinsel>=2\n    The user requested (constraint) tinsel==2.1", "no suitable tinsel for"),
        ("Retrying after connection broken by 'NewConnectionError'\nNo matching distribution found for a", "reached"),
        ("connection broken by 'SSLError([SSL: CERTIFICATE_VERIFY_FAILED])'", "certificate"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
    ],
)
def test_a_failed_install_is_put_down_to_its_true_cause(venvs, output, cause):
    assert cause in venvs.cause_of(output)


def test_a_python_without_ensurepip_is_told_what_to_install(toy, tmp_path, monkeypatch):
    (tmp_path / "ensurepip.py").write_text("raise ImportError")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    run = start(toy)
    assert f"apt install python3.{sys.version_info.minor}-venv" in run.communicate()[1]
    assert run.returncode == 1


def test_an_old_python_hands_over_to_a_newer_one_or_says_what_is_needed(venvs, monkeypatch):
    minor, started = sys.version_info.minor + 1, []
    monkeypatch.setattr(venvs, "OLDEST", (3, minor))
    monkeypatch.setattr(venvs, "become", started.append)
    monkeypatch.setattr(venvs, "succeeds", lambda command: f"3.{minor + 2}" in " ".join(command))
    venvs.require_python()
    newer = ["py", f"-3.{minor + 2}"] if venvs.WINDOWS else [f"python3.{minor + 2}"]
    assert started == [newer + sys.argv]

    monkeypatch.setattr(venvs, "succeeds", lambda command: False)
    with pytest.raises(SystemExit, match=rf"needs Python 3\.{minor} or newer"):
        venvs.require_python()


def test_a_chosen_browser_that_does_not_start_is_an_error(chromium, monkeypatch, tmp_path):
    monkeypatch.setenv("KRAMPUS_CHROMIUM", str(tmp_path / "nothing"))
    with pytest.raises(SystemExit, match=r"KRAMPUS_CHROMIUM is .*nothing.*does not start"):
        chromium.provide(sys.executable)


def test_a_browser_is_installed_only_when_none_starts_and_never_done_without(chromium, monkeypatch, tmp_path):
    broken, good, installs = tmp_path / "broken", tmp_path / "good", []
    broken.touch()
    monkeypatch.setattr(chromium, "_places", lambda python: [str(broken), str(good)])
    monkeypatch.setattr(chromium, "starts", lambda python, path: path == str(good))
    with pytest.raises(SystemExit, match="none could be found or installed"):
        chromium.provide(sys.executable)

    monkeypatch.setattr(chromium, "_install_with_apt", lambda python: installs.append("apt"))
    monkeypatch.setattr(chromium, "_install_with_playwright", lambda python: (installs.append("own"), good.touch()))
    assert [chromium.provide(sys.executable) for _ in range(2)] == [str(good)] * 2
    assert installs == ["apt", "own"]


@pytest.mark.parametrize(
    ("flags", "settings"), [([], [None, None]), (["--full"], ["1", None]), (["--with-programs"], [None, "1"])]
)
def test_the_test_script_hands_pytest_its_settings(toy, flags, settings):
    """Its set-up is replaced by this environment, and the toy's one test fails, to show the exit status."""
    with (toy / "scripts" / "venvs.py").open("a") as module:
        module.write("\nVenv.prepare = lambda self: vars(self).update(python=sys.executable) or self\n")
    (toy / "scripts" / "chromium.py").write_text("SETTING = 'KRAMPUS_CHROMIUM'\nprovide = lambda python: 'found'")
    (toy / "scripts" / "programs.py").write_text("provide = lambda: None")
    names = ["KRAMPUS_CHROMIUM", "KRAMPUS_FULL", "KRAMPUS_REQUIRE_PROGRAMS"]
    (toy / "test_toy.py").write_text(f"import os\ndef test(): raise Exception(*map(os.getenv, {names}))")
    environment = {name: value for name, value in os.environ.items() if not name.startswith("KRAMPUS_")}
    command = [sys.executable, toy / "scripts" / "test", *flags, "-n0", "test_toy.py"]
    done = subprocess.run(command, cwd=toy.parent, env=environment, capture_output=True, text=True)
    assert done.returncode == 1
    assert f"Exception: {('found', *settings)}" in done.stdout
