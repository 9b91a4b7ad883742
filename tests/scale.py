"""Long checks run scaled down, and whole under `scripts/test --full`."""

import os

import pytest

FULL = os.environ.get("KRAMPUS_FULL") == "1"

only_if_full = pytest.mark.only_if_full


def scaled(quick, full):
    return full if FULL else quick
