"""Refuses every connection that is not to loopback. The tests run this, and so does each Python that they start."""

import sys

LOOPBACK = {"127.0.0.1", "::1", "localhost"}


def refuse_other_hosts(event, arguments):
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host not in LOOPBACK:
        raise RuntimeError(f"a test tried to reach {host}, which is not loopback")


sys.addaudithook(refuse_other_hosts)
