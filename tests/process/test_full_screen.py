import os
import select
import signal
import subprocess
import time

import pytest

from tests.process.running import PATIENCE, TURNTO, WITH_A_BUG
from tests.session.toll_road import begin, resumed

termios = pytest.importorskip("termios")
fcntl = pytest.importorskip("fcntl")
ALTERNATE_SCREEN, CURSOR, MOUSE = b"\x1b[?1049", b"\x1b[?25", b"\x1b[?1000"


class Terminal:
    def __init__(self, program, term):
        self.keyboard, self.line = os.openpty()
        termios.tcsetwinsize(self.line, (24, 80))
        self.modes, self.shown = termios.tcgetattr(self.line), b""
        self.process = subprocess.Popen(
            [*program, "resume"],
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.line),
            env=os.environ | {"TERM": term},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def until(self, done):
        deadline = time.monotonic() + PATIENCE
        while (ready := select.select([self.keyboard], [], [], 0.05)[0]) or not done():
            assert time.monotonic() < deadline, self.shown[-2000:]
            self.shown += os.read(self.keyboard, 1 << 16) if ready else b""

    def press(self, keys, then):
        os.write(self.keyboard, keys)
        self.until(lambda: then in self.shown)

    def status(self):
        self.until(lambda: self.process.poll() is not None)
        return self.process.returncode

    def is_as_it_was(self):
        last = {mode: self.shown.rpartition(mode)[2][:1] for mode in (ALTERNATE_SCREEN, CURSOR, MOUSE)}
        return (
            last == {ALTERNATE_SCREEN: b"l", CURSOR: b"h", MOUSE: b"l"} and termios.tcgetattr(self.line) == self.modes
        )


@pytest.fixture
def at_the_track(tmp_path):
    """Resumes a game in a terminal, and turns to section 6."""
    begin(tmp_path)
    opened = []

    def start(program=TURNTO, term="xterm-256color"):
        opened.append(terminal := Terminal(program, term))
        terminal.press(b"", then=b"milestone")
        terminal.press(b"6\r", then=b"sheep")
        return terminal

    yield start
    for terminal in opened:
        terminal.process.kill()
        terminal.process.wait()
        for end in filter(None, (terminal.keyboard, terminal.line)):
            os.close(end)


def test_a_byte_that_is_not_utf_8_is_skipped(at_the_track):
    terminal = at_the_track()
    terminal.shown = b""
    terminal.press(b"\xe9\xff1\r", then=b"milestone")
    assert terminal.process.poll() is None


def test_sigterm_restores_the_terminal(at_the_track):
    terminal = at_the_track()
    terminal.process.send_signal(signal.SIGTERM)
    assert terminal.status() == 0 and terminal.is_as_it_was()
    assert resumed().section == 6


@pytest.mark.parametrize("term", ["xterm-256color", "dumb"])
def test_closing_the_terminal_leaves_no_process(at_the_track, term):
    terminal = at_the_track(term=term)
    assert (b"\x1b" in terminal.shown) == (term != "dumb")
    os.close(terminal.keyboard)
    terminal.keyboard = None
    terminal.process.wait(PATIENCE)
    assert resumed().section == 6


def test_a_bug_restores_the_terminal_and_says_that_the_game_is_saved(at_the_track, home):
    terminal = at_the_track(WITH_A_BUG)
    terminal.press(b"1\r", then=b"already saved")
    assert terminal.status() == 1 and terminal.is_as_it_was() and b"Traceback" not in terminal.shown
    assert b"ZeroDivisionError: division by zero)" in terminal.shown
    assert "in arrive" in (home / "bug-report.txt").read_text(encoding="utf-8")
    assert resumed().section == 6
