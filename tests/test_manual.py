"""The docs lead somewhere, and say the truth about the public surface."""

import inspect
import re
from itertools import chain

import pytest
import typer

import krampus
from krampus.cli import app
from krampus.server.routes import api, socket
from tests.manual import PAGES, ROOT

SURFACE = PAGES["docs/public-surface.md"]


def anchors(text):
    headings = re.findall(r"(?m)^#+ (.*)$", re.sub(r"(?ms)^```.*?^```$", "", text))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for link in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"(?ms)^```.*?^```$", "", PAGES[page])):
        if not link.startswith("https://"):
            name, _, anchor = link.partition("#")
            target = (ROOT / page).parent / name if name else ROOT / page
            assert target.exists(), link
            assert not anchor or anchor in anchors(target.read_text(encoding="utf-8")), link


def test_the_readme_leads_to_every_page():
    assert [page for page in PAGES if page != "README.md" and f"]({page})" not in PAGES["README.md"]] == []


def test_the_surface_lists_just_the_packages_names():
    rows = SURFACE.split("| In `krampus` | Names |")[1].split("\n\n")[0]
    assert sorted(re.findall(r"`(\w+)`", rows)) == sorted(krampus.__all__)


@pytest.mark.parametrize("kind", [krampus.Game, krampus.State, krampus.Record])
def test_the_reference_lists_just_a_types_public_members(kind):
    section = PAGES["docs/library.md"].split(f"### `{kind.__name__}`")[1].split("\n### ")[0]
    listed = re.findall(r"`(\w+)", "".join(re.findall(r"(?m)^\| `[^|]*", section)))
    assert sorted(listed) == [name for name in dir(kind) if not name.startswith("_")]


@pytest.mark.parametrize("function", [krampus.bot, krampus.play, krampus.simulate, krampus.read_record])
def test_the_reference_has_each_functions_true_signature(function):
    signature = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    written = str(signature.replace(parameters=bare, return_annotation=signature.empty)).replace("'", '"')
    assert f"`{function.__name__}{written}`" in PAGES["docs/library.md"]


def test_the_surface_lists_just_the_commands():
    def names(prefix, command):
        within = getattr(command, "commands", None)
        return (
            [prefix] if within is None else chain(*(names(f"{prefix} {name}", each) for name, each in within.items()))
        )

    listed = re.findall(r"`(krampus [a-z ]+)`", SURFACE.split("## Python")[0])
    assert sorted(listed) == sorted(names("krampus", typer.main.get_command(app)))


def test_the_promised_routes_exist_and_are_those_of_the_apis_manual():
    promised = set(re.findall(r"`((?:GET|POST|WS) /\S+)`", SURFACE))
    assert promised == set(
        re.findall(r"(?m)^\| `((?:GET|POST|WS) /\S+)`", PAGES["docs/api.md"].split("## A new table")[0])
    )
    served = {
        f"{method} {route.path.replace('{table}', '{id}')}"
        for router in (api.router, socket.router)
        for route in router.routes
        for method in getattr(route, "methods", ["WS"])
    }
    assert {route for route in promised if " /api/" in route} <= served


def test_every_page_that_the_code_names_exists():
    folders = ("src", "benchmarks", "scripts", "examples", "tests")
    files = [path for folder in folders for kind in ("py", "js", "toml") for path in (ROOT / folder).rglob(f"*.{kind}")]
    named = {
        (page, path.name)
        for path in files
        if "released" not in path.parts
        for page in re.findall(r"docs/[\w/-]+\.md", path.read_text(encoding="utf-8"))
    }
    assert named and [(page, name) for page, name in named if page not in PAGES] == []
