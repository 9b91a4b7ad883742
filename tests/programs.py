"""The system's programs that some tests need."""

import os
import shutil

import pytest


def require(*programs):
    """A skip that the summary announces, or under `scripts/test --with-programs`, a failure."""
    for program in programs:
        if not shutil.which(program):
            report = pytest.fail if os.environ.get("KRAMPUS_REQUIRE_PROGRAMS") == "1" else pytest.skip
            report(f"{program} is not installed, so the tests that need it were not run")
