"""Marks that run a test of one screen on the static edition as well as on a server."""

import pytest

from tests.scale import scaled

both_hosts = pytest.mark.parametrize("host", ["server", "site"])
# Each visit to the site starts Python anew, which takes seconds.
both_hosts_if_full = pytest.mark.parametrize("host", scaled(["server"], ["server", "site"]))
