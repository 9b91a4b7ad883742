"""Long checks run scaled down, and whole under `scripts/test --full`."""

import os

FULL = os.environ.get("KRAMPUS_FULL") == "1"


def scaled(quick, full):
    return full if FULL else quick
