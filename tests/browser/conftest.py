import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.family import seeded_server
from tests.browser.visitor import Visitor, launch
from tests.server.client import bearer
from tests.static_site.hosting import Site
from tests.static_site.visitor import SiteVisitor

expect.set_options(timeout=30_000)


# Not for the whole session: Playwright keeps an event loop running, which other tests could not start beside.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """Starting a server and its bots takes longer than most tests do."""
    with seeded_server(tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.fixture
def server(shared_server):
    """With no tables, and with its dice at their start."""
    http, owner, before = shared_server.http, bearer(shared_server.owner_key), shared_server.errors()
    yield shared_server
    while tables := http.get("/api/tables", headers=owner).json()["tables"]:
        for table in tables:
            http.delete(f"/api/tables/{table['id']}", headers=owner).raise_for_status()
    assert shared_server.errors() == before


@pytest.fixture(scope="module")
def lasting_server(tmp_path_factory):
    """For a module whose tests change the server's network settings."""
    with seeded_server(tmp_path_factory.mktemp("data")) as server:
        yield server
        assert server.errors() == ""


@pytest.fixture
def site():
    yield (site := Site())
    site.stop()


@pytest.fixture
def host():
    """The fixture that `visit` goes to. The marks in `hosts.py` run a test on the site too."""
    return "server"


@pytest.fixture
def visit(browser, host, request):
    """Makes visitors. Any console error, or request to another host, fails the test."""
    visitors, place = [], request.getfixturevalue(host)
    kind = SiteVisitor if host == "site" else Visitor

    # Still by default: with no GPU, the portal's swirl alone keeps a core busy.
    def visit(size="laptop", reduced_motion="reduce", **context):
        visitors.append(kind(browser, place, size, reduced_motion=reduced_motion, **context))
        return visitors[-1]

    yield visit
    complaints = [complaint for visitor in visitors for complaint in visitor.complaints]
    for visitor in visitors:
        visitor.context.close()
    assert complaints == []
