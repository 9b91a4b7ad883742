"""The `krampus` command, run in this process. Any exception that would have been a traceback fails the test."""

import io
import json
import signal
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

import pytest

from krampus.cli import main


class Result(NamedTuple):
    code: int
    out: str
    err: str


def krampus(*words):
    out, err = io.StringIO(), io.StringIO()
    argv = patch.object(sys, "argv", ["krampus", *map(str, words)])
    with argv, redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as leaving:
        main()
    return Result(leaving.value.code, out.getvalue(), err.getvalue())


def as_json(*words):
    code, out, err = krampus(*words, "--json")
    assert code == 0, err
    return json.loads(out)


def refusal(*words):
    code, out, err = krampus(*words)
    assert (code, out) == (2, "")
    return err


def hear_ctrl_c():
    """As a `preexec_fn`. A run in a shell's background ignores Ctrl+C, and would pass that on."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
