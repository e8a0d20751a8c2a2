"""One install of turnto, with homes that it wrote itself, and the things that are timed in it."""

import json
import subprocess
from collections import defaultdict
from pathlib import Path
from statistics import median

from tests.benchmark.fixtures import following
from tests.benchmark.terminal import Terminal

KEYS = 20
FLOOR = Path(__file__).with_name("floor_app.py")
CHECKOUT = Path(__file__).parents[2]


PAGE_DOWN = "\x1b[6~"


def turn_to(terminal, number):
    """Times the Enter that takes a choice. Its number is typed first, or Enter would only read on."""
    terminal.press(str(number))
    return terminal.key_to_paint("\r", f"MARK{number}X")


class Install:
    def __init__(self, python, environment, folder):
        self.python, self.environment, self.folder = python, environment, folder
        self.samples = defaultdict(list)
        folder.mkdir()
        write_homes = [python, "-m", "tests.benchmark.fixtures", folder]
        written = json.loads(subprocess.check_output(write_homes, cwd=CHECKOUT, env=environment))
        self.source, self.sections = written["source"], written["sections"]

    def turnto(self, home, *arguments):
        return Terminal([self.python, "-m", "turnto", *arguments], self.folder / home, environment=self.environment)

    def bare_app(self):
        return Terminal([self.python, FLOOR], environment=self.environment)

    def record(self, name, times):
        """A round gives one sample of each kind of key."""
        self.samples[name].append(median(times))

    def time_starts(self):
        """Each straight after the other, so that a slow spell of the machine falls on all alike."""
        with self.turnto("short", "resume") as terminal:
            self.samples["short start"].append(terminal.first_paint("MARK"))
        with self.bare_app() as terminal:
            self.samples["bare start"].append(terminal.first_paint("MARK"))
        with self.turnto("long", "resume") as terminal:
            self.samples["long start"].append(terminal.first_paint("MARK"))
        with self.turnto("library") as terminal:
            self.samples["library start"].append(terminal.first_paint("Continue"))

    def time_keys(self):
        self.time_bare_keys()
        self.time_pages("short")
        self.time_pages("long")
        self.time_fight()
        self.time_library()

    def time_bare_keys(self):
        with self.bare_app() as terminal:
            terminal.first_paint("MARK0X")
            self.record("bare key", [terminal.key_to_paint("n", f"MARK{turn}X") for turn in range(1, KEYS + 1)])
            self.samples["bare memory"].append(terminal.resident_mib())

    def time_pages(self, home):
        """Turns pages, and takes them back, so that every round starts from the same game."""
        route = [self.sections[home]]
        for _ in range(KEYS):
            route.append(following(route[-1]))
        with self.turnto(home, "resume") as terminal:
            terminal.first_paint(f"MARK{route[0]}X")
            self.record(f"{home} key", [turn_to(terminal, number) for number in route[1:]])
            self.samples[f"{home} memory"].append(terminal.resident_mib())
            way_back = reversed(route[:-1])
            self.record(f"{home} undo", [terminal.key_to_paint("u", f"MARK{number}X") for number in way_back])

    def time_fight(self):
        times = []
        with self.turnto("fight", "resume") as terminal:
            terminal.first_paint("MARK")
            for _ in range(3):
                terminal.press(PAGE_DOWN)
            for _ in range(3):
                times += [terminal.key_to_paint(" ", f"Round {number},") for number in (1, 2, 3)]
                for _ in range(3):
                    terminal.key_to_paint("u", "to survive")
        self.record("round", times)

    def time_library(self):
        with self.turnto("library") as terminal:
            terminal.first_paint("Continue")
            self.record("library key", [terminal.key_to_paint("\x1b[B", "▶") for _ in range(KEYS)])
            self.samples["saves"].append(terminal.key_to_paint("s", "autosave"))
            terminal.key_to_paint("q", "Library")
            self.samples["continue"].append(terminal.key_to_paint("c", f"MARK{self.sections['library']}X"))
