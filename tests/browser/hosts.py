"""A mark that runs a test of one screen on the static edition as well as on a server."""

import pytest

both_hosts = pytest.mark.parametrize("host", ["server", "site"])
