"""Runs the `turnto` command inside the test's own process."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from turnto.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        """The last object printed."""
        return json.loads(self.out.splitlines()[-1])


def turnto(*arguments, typed=""):
    out, err = io.StringIO(), io.StringIO()
    stdin = io.StringIO(typed) if isinstance(typed, str) else typed
    with patch("sys.stdin", stdin), redirect_stdout(out), redirect_stderr(err):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as leaving:
            status = leaving.code
    return Result(status, out.getvalue(), err.getvalue())


def refusal(*arguments):
    """Runs a command that must fail with one plain message, and returns it."""
    status, _, err = turnto(*arguments)
    assert status == 1 and err.startswith("turnto: ") and err.count("\n") == 1 and "met a bug" not in err, err
    return err
