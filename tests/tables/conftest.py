from contextlib import closing

import pytest

from tests.tables.hosting import Host


@pytest.fixture
def host():
    with closing(Host()) as host:
        yield host
