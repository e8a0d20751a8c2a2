"""Runs a terminal program in a pty and times what it paints (POSIX only)."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import termios
import time
from pathlib import Path

FRAME_GAP = 0.002
"""Output that pauses for this many seconds has finished a frame."""


class Terminal:
    def __init__(self, command, home=None, size=(80, 24), environment=os.environ):
        self._master, slave = os.openpty()
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        env = {name: value for name, value in environment.items() if name not in ("COLUMNS", "LINES", "NO_COLOR")}
        env |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "TURNTO_HOME": str(home)}
        self._started = time.perf_counter()
        self._process = subprocess.Popen(
            command, stdin=slave, stdout=slave, stderr=slave, env=env, start_new_session=True
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        os.close(self._master)

    def _read(self, timeout):
        return os.read(self._master, 1 << 16) if select.select([self._master], [], [], timeout)[0] else b""

    def _painted(self, text):
        """When the last byte came of the frame that shows `text`."""
        seen = b""
        while text.encode() not in seen:
            chunk = self._read(30)
            if not chunk:
                raise TimeoutError(f"{text!r} was never painted. The last output: {seen[-2000:]!r}")
            seen += chunk
        done = time.perf_counter()
        while self._read(FRAME_GAP):
            done = time.perf_counter()
        return done

    def first_paint(self, text):
        return self._painted(text) - self._started

    def press(self, keys):
        """Waits until the program is idle, then sends the keys. Returns when."""
        while self._read(0.05):
            pass
        sent = time.perf_counter()
        os.write(self._master, keys.encode())
        return sent

    def key_to_paint(self, key, text):
        sent = self.press(key)
        return self._painted(text) - sent

    def resident_mib(self):
        statm = Path(f"/proc/{self._process.pid}/statm")
        if statm.exists():
            return int(statm.read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self._process.pid)])) / 1024
