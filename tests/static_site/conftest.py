import pytest

from tests.browser.conftest import browser, server, shared_server, site, visit  # noqa: F401


@pytest.fixture
def host():
    return "site"
