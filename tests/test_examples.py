"""Every example in the README and the docs runs, page by page, in a folder of its own. Long ones are scaled down."""

import argparse
import doctest
import re
import runpy
import shlex
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path

import pytest

from krampus import read_record
from krampus.lab.tune import run as tuning
from krampus.mall.pack import load_pack
from tests.command import krampus
from tests.manual import PAGES, ROOT, examples
from tests.scale import FULL
from tests.serving import Server

SAMPLES = ROOT / "tests" / "samples"
# Added after an example's own flags, which they overrule.
SMALLER = {
    "simulate": ["--games", "2", "--max-turns", "200"],
    "balance": ["--games", "1"],
    "tune": ["--games", "100", "--players", "2"],
}
# By how they begin, with the tests that run them.
RUN_ELSEWHERE = {
    "scripts/play": "test_scripts.py",
    "scripts/site": "static_site/test_build.py",
    "python3 -m http.server": "static_site/, on the same server",
    "uvx --from git+": "test_packaging.py",
    "scripts/test": "this very run",
    "server {": "test_hosting_examples.py",
    "python3 -c ": "test_hosting_examples.py",
    "pip install": "test_packaging.py",
    "import json\nimport random\nimport sys\nimport time": "server/test_process.py",
    "python examples/train_sleigh.py": "library/test_training.py",
    "python examples/train_ppo.py": "adapters/test_stable_baselines.py",
    "from sb3_contrib": "adapters/test_stable_baselines.py",
    **({} if FULL else dict.fromkeys(("dask ", "krampus balance --cluster"), "lab/test_cluster.py, and a full run")),
}


class Reader:
    """Follows one page, with a saved game and a pack at hand unless the page makes its own."""

    def __init__(self, page, monkeypatch, stack):
        self.monkeypatch, self.stack, self.names = monkeypatch, stack, {"__name__": "manual"}
        shutil.copy(SAMPLES / "mall-won.json", "game.json")
        Path("benchmarks").mkdir()
        shutil.copy(ROOT / "benchmarks" / "planted.toml", "benchmarks")
        if "krampus pack new mine.toml" not in "".join(text for _, text in examples(page)):
            shutil.copy(SAMPLES / "pack.toml", "mine.toml")
        if not FULL:  # fewer games than the command would take
            monkeypatch.setattr(tuning, "tune", lambda *given, tune=tuning.tune: tune(*given[:3], 4, *given[4:]))
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = str(free.getsockname()[1])

    def python(self, example):
        if example.file:
            Path(example.file).write_text(example.text, encoding="utf-8")
        else:
            exec(example.text, self.names)

    def pycon(self, example):
        test, report = doctest.DocTestParser().get_doctest(example.text, self.names, "example", None, 0), []
        result = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(
            test, out=report.append, clear_globs=False
        )
        assert result.attempted and not result.failed, "".join(report)
        self.names.update(test.globs)

    def json(self, example):
        Path("example.json").write_text(example.text, encoding="utf-8")
        assert read_record("example.json").steps

    def toml(self, example):
        """A whole pack loads. A card is added to the pack. Other lines are each a way to give a card its field."""
        if example.text.startswith("format"):
            Path("expansion.toml").write_text(example.text, encoding="utf-8")
            load_pack(Path("expansion.toml"))
            return
        pack, card = Path("mine.toml"), '[[items]]\nid = "x"\nname = "X"\neffect = "dash"\n'
        additions = (
            [example.text] if example.text.startswith("[[") else [card + line for line in example.text.splitlines()]
        )
        before = pack.read_text(encoding="utf-8")
        for addition in additions:
            pack.write_text(f"{before}\n{addition}", encoding="utf-8")
            assert len(load_pack(pack).items) == before.count("\n[[items]]") + 1

    def sh(self, example):
        for line in example.text.splitlines():
            if line and not line.startswith(tuple(RUN_ELSEWHERE)):
                line = line.replace("HOST", "127.0.0.1").replace("8786", self.port).replace("CORES", "1")
                program, *words = shlex.split(
                    line.replace("scripts/speed", "python benchmarks/speed.py"), comments=True
                )
                getattr(self, f"run_{Path(program).name}")(words)

    def run_krampus(self, words):
        if words[:1] in ([], ["serve"]):
            flags = [word.replace("1225", "0") for word in words[1:]]
            with Server(Path("data"), flags=flags) as server:
                assert "Krampusnacht" in server.http.get("/").text
            return
        alone = ["--workers", "1"] * (words[0] in SMALLER and "--cluster" not in words)
        code, _, err = krampus(*words, *SMALLER.get(words[0], ()), *alone)
        assert code in ((0, 1) if words[0] == "tune" else (0,)), err  # so few games may miss a target
        assert "--out" not in words or Path(words[words.index("--out") + 1]).stat().st_size

    def run_dask(self, words):
        own = ["--port", self.port] if words[0] == "scheduler" else ["--no-nanny", "--host", "127.0.0.1"]
        command = [sys.executable, "-m", "dask", *words, *own, "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        self.stack.callback(self.stack.enter_context(subprocess.Popen(command)).kill)

    def run_python(self, words):
        """A benchmark or a fit takes many minutes, so it stops once it has loaded and taken its flags."""
        script, *flags = [words[1].replace(".", "/") + ".py", *words[2:]] if words[0] == "-m" else words
        if "fit_mall" in script and not find_spec("jax"):
            compile((ROOT / script).read_text(encoding="utf-8"), script, "exec")  # its extra is not installed
            return
        parse = argparse.ArgumentParser.parse_args
        with self.monkeypatch.context() as patch:
            patch.chdir(ROOT)
            patch.setattr(sys, "argv", [script, *flags])
            patch.setattr(argparse.ArgumentParser, "parse_args", lambda parser: sys.exit(parse(parser) and "parsed"))
            main = runpy.run_path(str(ROOT / script))["main"]
            if "parse_args" in (ROOT / script).read_text(encoding="utf-8"):
                with pytest.raises(SystemExit, match="parsed"):
                    main()
            else:
                assert not flags


@pytest.mark.parametrize("page", [page for page in PAGES if page != "CONTRIBUTING.md" and examples(page)])
def test_a_pages_examples_run(page, tmp_path, monkeypatch, solved_gifts):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    with ExitStack() as stack:
        reader = Reader(page, monkeypatch, stack)
        for example in examples(page):
            is_picture = example.language == "text" or page.startswith("docs/rules/")
            if not is_picture and not (example.language != "sh" and example.text.startswith(tuple(RUN_ELSEWHERE))):
                getattr(reader, example.language)(example)


def test_the_contributors_recipes_work_on_a_copy_of_the_package(tmp_path):
    shutil.copytree(ROOT / "src" / "krampus", tmp_path / "src" / "krampus", ignore=shutil.ignore_patterns("web"))
    checks = [f"import sys; sys.path[:0] = [{str(tmp_path / 'src')!r}, {str(ROOT)!r}]"]
    for example in examples("CONTRIBUTING.md"):
        if example.language == "diff":
            for name, hunk in re.findall(r"(?m)^# (\S+)\n((?:[ +-].*\n)+)", example.text):
                patch(tmp_path / name, hunk.splitlines())
        elif example.file:
            (tmp_path / example.file).write_text(example.text, encoding="utf-8")
        else:
            checks.append(example.text)
    assert len(checks) == 4
    done = subprocess.run(
        [sys.executable, "-c", "\n".join(checks)], cwd=tmp_path, capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, done.stderr) == (0, "")


def patch(file, hunk):
    old, new = ("\n".join(line[1:] for line in hunk if line[0] in kept) for kept in (" -", " +"))
    text = file.read_text(encoding="utf-8")
    assert text.count(old) == 1, f"{file.name} no longer has just one {old!r}"
    file.write_text(text.replace(old, new), encoding="utf-8")
