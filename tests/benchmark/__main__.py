"""`python -m tests.benchmark`: times the real program through a pty, turn about with a bare Textual app."""

import os
import shutil
import sys
from argparse import ArgumentParser
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.benchmark.install import Install

STARTS_IN_A_ROUND = 3


class Ratio(NamedTuple):
    title: str
    sample: str
    baseline: str
    limit: float | None = None

    def value(self, samples):
        """Of neighbours in time, as a shared machine's speed drifts from second to second."""
        return median(one / other for one, other in zip(samples[self.sample], samples[self.baseline], strict=True))

    def figures(self, samples):
        one, other = (median(samples[name]) * 1000 for name in (self.sample, self.baseline))
        return f"{self.value(samples):4.2f}x ({one:.1f} ms; {other:.1f} ms)"


class Memory(NamedTuple):
    title: str
    sample: str
    limit: float

    def value(self, samples):
        return median(samples[self.sample])

    def figures(self, samples):
        return f"{self.value(samples):.1f} MiB (bare: {median(samples['bare memory']):.1f})"


MEASURES = [
    Ratio("resume to first paint / bare app", "short start", "bare start", limit=1.7),
    Ratio("  after 2,000 sections / bare app", "long start", "bare start", limit=1.8),
    Ratio("key press to paint / bare app", "short key", "bare key", limit=1.5),
    Ratio("key after 2,000 sections / after 200", "long key", "short key", limit=1.3),
    Memory("memory in play", "short memory", limit=60),
    Memory("  after 2,000 sections", "long memory", limit=60),
    Ratio("undo / turning a page", "long undo", "long key"),
    Ratio("fight round with odds / turning a page", "round", "short key"),
    Ratio("full library to first paint / resume", "library start", "short start"),
    Ratio("key in the full library / turning a page", "library key", "short key"),
    Ratio("opening 200 saves / turning a page", "saves", "short key"),
    Ratio("continuing from the library / turning a page", "continue", "short key", limit=5),
]


def parse_arguments():
    parser = ArgumentParser(prog="python -m tests.benchmark", description=__doc__)
    parser.add_argument("--against", metavar="PYTHON", help="the Python of another install, to measure turn about")
    parser.add_argument("--rounds", metavar="N", type=int, default=11, help="11 by default")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be 1 or more")
    if options.against and not shutil.which(options.against):
        parser.error(f"--against: {options.against} is not a program")
    return options


def time_round(installs):
    for _ in range(STARTS_IN_A_ROUND):
        for install in installs:
            install.time_starts()
    for install in installs:
        install.time_keys()


def report(installs):
    """Prints a column for each install, and returns whether the first met its limits."""
    names = ["this", "against"][: len(installs)]
    for name, install in zip(names, installs, strict=True):
        print(f"{name}: {install.source}")
    print_row("", names)
    all_met = True
    for measure in MEASURES:
        cells = [measure.figures(install.samples) for install in installs]
        if measure.limit:
            met = measure.value(installs[0].samples) <= measure.limit
            cells.append(f"must {measure.limit}: {'met' if met else 'MISSED'}")
            all_met = all_met and met
        print_row(measure.title, cells)
    return all_met


def print_row(title, cells):
    print((title.ljust(46) + "".join(cell.ljust(32) for cell in cells)).rstrip())


def main():
    options = parse_arguments()
    with TemporaryDirectory() as scratch:
        installs = [Install(sys.executable, os.environ, Path(scratch, "this"))]
        if options.against:
            # PYTHONPATH could put this checkout's code in place of the other install's.
            environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
            python = Path(shutil.which(options.against)).absolute()
            installs.append(Install(python, environment, Path(scratch, "that")))
        for number in range(options.rounds):
            time_round(installs if number % 2 == 0 else installs[::-1])
    return 0 if report(installs) else 1


if __name__ == "__main__":
    sys.exit(main())
