"""The guard is tried with the announcement that Python makes before a connection, so no socket is ever opened."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    "event", [("socket.connect", None, ("elsewhere.invalid", 80)), ("socket.getaddrinfo", "elsewhere.invalid", 80)]
)
def test_another_host_is_refused_here_and_in_a_child_process(event):
    with pytest.raises(RuntimeError, match="not loopback"):
        sys.audit(*event)
    child = subprocess.run([sys.executable, "-c", f"import sys; sys.audit(*{event})"], capture_output=True, text=True)
    assert "not loopback" in child.stderr
