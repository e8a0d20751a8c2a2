"""turnto as a process of its own."""

import json
import os
import subprocess
import sys

import pytest

TURNTO = [sys.executable, "-m", "turnto"]
PATIENCE = 60
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")
WITH_A_BUG = [
    sys.executable,
    "-c",
    """
import sys
from turnto.cli import main
from turnto.rules import choices

def arrive(play, number, visit=None, real=choices.arrive):
    return 1 / 0 if number == 1 and not play.game.creation else real(play, number, visit)

choices.arrive = arrive
sys.exit(main())
""",
]


def run(*arguments, typed="", program=TURNTO, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([*program, *arguments], input=typed, encoding="utf-8", timeout=PATIENCE, **options)


class Running:
    """A game in `--json` that stays open until the block ends."""

    def __init__(self, *arguments, program=TURNTO, **options):
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([*program, *arguments, "--json"], stdin=pipe, stdout=pipe, **options)
        self.reply = json.loads(self.process.stdout.readline())

    def __enter__(self):
        return self

    def __exit__(self, *problem):
        self.process.__exit__(*problem)

    def type(self, *commands):
        self.process.stdin.write("".join(f"{command}\n" for command in commands).encode())
        self.process.stdin.flush()

    def send(self, *commands):
        for command in commands:
            self.type(command)
            self.reply = json.loads(self.process.stdout.readline())
            assert self.reply["ok"], self.reply["error"]
        return self.reply
