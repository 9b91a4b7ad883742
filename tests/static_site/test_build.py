"""`scripts/site`, and what it writes."""

import gzip
import io
import json
import re
import sys
import sysconfig
from pathlib import Path

import pytest
from packaging.utils import canonicalize_name
from PIL import Image

from krampus.core.errors import KrampusError
from scripts.static_site import __main__ as command
from scripts.static_site import runtime
from tests.static_site.hosting import SUB_PATH, parts, published

CHECKOUT = Path(__file__).parents[2]


def pins(path):
    found = re.findall(r"^([\w.-]+)==([\w.]+)", path.read_text(encoding="utf-8"), re.M)
    return {canonicalize_name(name): version for name, version in found}


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


WHEELS = pins(runtime.HERE / "wheels.txt")


@pytest.fixture
def build(monkeypatch, capsys):
    """Runs the command with the slow parts ready made, and gives its status and all that it said."""

    def build(*arguments):
        monkeypatch.setattr(sys, "argv", ["site", *map(str, arguments)])
        try:
            command.main()
        except SystemExit as stop:
            return stop.code, capsys.readouterr().err
        return 0, capsys.readouterr().out

    monkeypatch.setattr(command, "build_parts", parts)
    return build


@pytest.fixture(scope="module")
def files():
    return contents(published(1) / SUB_PATH[1:])


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ([], "--out"),
        (["--out", "index.html"], "index.html is not a folder"),
        (["--out", "index.html/site"], "index.html is not a folder"),
        (["--out", "."], "holds another site"),
        (["--out", "app"], "holds another site"),
        (["--out", "new", "--source", "javascript:alert(1)"], "must be a web address"),
    ],
)
def test_a_refusal_comes_before_the_build_and_changes_nothing(build, tmp_path, monkeypatch, arguments, reason):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(command, "build_parts", lambda: pytest.fail("it was built first"))
    Path("app/static").mkdir(parents=True)
    for name in ("index.html", "app/index.html", "app/service-worker.js", "app/static/photo.jpg"):
        Path(name).write_text("mine")
    before = contents(tmp_path)
    status, said = build(*arguments)
    assert status == 2 and reason in said
    assert contents(tmp_path) == before


def test_building_again_replaces_the_build_and_only_that(build, tmp_path, monkeypatch):
    out = tmp_path / "my site" / "é"
    assert build("--out", out, "--source", "https://example.org/krampus")[0] == 0
    (out / "CNAME").write_text("example.org")
    first = contents(out)
    (edition,) = (name for name in first if name.endswith("/edition.js"))
    assert b"https://example.org/krampus" in first[edition]

    status, said = build("--out", out)
    second = contents(out)
    assert status == 0 and f"Wrote {len(second) - 1} files" in said
    assert len(second) == len(first) and edition not in second and second["CNAME"] == b"example.org"
    assert {name for name in first if name.startswith("files/")} < set(second)

    def offline():
        raise KrampusError("Fetching Pyodide failed")

    monkeypatch.setattr(command, "build_parts", offline)
    status, said = build("--out", out)
    assert status == 2 and "error: Fetching Pyodide failed" in said
    assert contents(out) == second


def test_a_build_that_was_cut_off_can_be_run_again(build, tmp_path, monkeypatch):
    write_bytes = Path.write_bytes

    def fill_the_disk(path, data):
        if path.suffix == ".wasm":
            raise OSError("No space left on device")
        write_bytes(path, data)

    parts()
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", fill_the_disk)
        assert build("--out", tmp_path)[0] == 2
    assert build("--out", tmp_path)[0] == 0


def test_the_browser_runs_the_versions_that_are_tested():
    tested = pins(CHECKOUT / "constraints.txt")
    assert {name for name, version in WHEELS.items() if tested[name] != version} == {"numpy"}


def test_every_wheel_and_the_runtime_have_their_licences(files):
    titles = re.findall(r"^={80}\n(.+)\n={80}\n\n\s*\S", files["licences.txt"].decode(), re.M)
    assert set(WHEELS) <= {canonicalize_name(title.partition("-")[0]) for title in titles}
    assert {"Krampusnacht", *json.loads((runtime.HERE / "runtime_licences.json").read_bytes())} <= set(titles)


def test_the_manifest_stays_under_the_sub_path_and_its_icons_are_as_large_as_it_says(files):
    manifest = json.loads(files["manifest.json"])
    assert (manifest["name"], manifest["start_url"], manifest["scope"]) == ("Krampusnacht", "./", "./")
    sizes = {icon["src"]: icon["sizes"] for icon in manifest["icons"]}
    sizes[re.search(r'"apple-touch-icon" href="(.*?)"', files["index.html"].decode())[1]] = "180x180"
    assert sorted(sizes.values()) == ["180x180", "192x192", "512x512"]
    for name, size in sizes.items():
        assert "{}x{}".format(*Image.open(io.BytesIO(files[name])).size) == size


def test_nothing_names_a_folder_of_the_machine_that_built_it(files):
    places = [str(CHECKOUT / "src"), str(runtime.DOWNLOADS), str(runtime.HERE), sysconfig.get_path("purelib")]
    folders = re.compile("|".join([*map(re.escape, places), r"tmp\w{8}.packages"]).encode())
    for name, data in files.items():
        content = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
        assert folders.findall(content) == [], name
