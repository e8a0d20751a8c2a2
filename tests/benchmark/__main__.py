"""`python -m tests.benchmark`: times the real program through a pty, turn about with a bare Textual app."""

import compileall
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import turnto
from tests.benchmark import fixtures
from tests.benchmark.terminal import Terminal

ROUNDS = 11
STARTS = 3
KEYS = 20
FLOOR = [sys.executable, str(Path(__file__).with_name("floor_app.py"))]
TURNTO = [sys.executable, "-m", "turnto"]


def starts(times, folder):
    """Each straight after the other, so that a slow spell of the machine falls on all alike."""
    resume = [*TURNTO, "resume"]
    for name, command in (("short", resume), ("bare", FLOOR), ("long", resume), ("library", TURNTO)) * STARTS:
        with Terminal(command, folder / name) as terminal:
            times[f"{name} start"].append(terminal.first_paint("Continue" if name == "library" else "MARK"))


def bare_app(times):
    with Terminal(FLOOR) as terminal:
        terminal.first_paint("MARK0X")
        times["bare key"] += [terminal.key_to_paint("n", f"MARK{turn}X") for turn in range(1, KEYS + 1)]
        times["bare memory"].append(terminal.resident_mib())


def pages(times, name, home, section):
    """Turns pages, and takes them back, so that every round starts from the same game."""
    with Terminal([*TURNTO, "resume"], home) as terminal:
        terminal.first_paint(f"MARK{section}X")
        route = [section]
        for _ in range(KEYS):
            route.append(fixtures.following(route[-1]))
            times[f"{name} key"].append(terminal.key_to_paint("\r", f"MARK{route[-1]}X"))
        times[f"{name} memory"].append(terminal.resident_mib())
        times[f"{name} undo"] += [terminal.key_to_paint("u", f"MARK{number}X") for number in reversed(route[:-1])]


def fight(times, home):
    with Terminal([*TURNTO, "resume"], home) as terminal:
        terminal.first_paint("to survive")
        for _ in range(3):
            times["round"] += [terminal.key_to_paint(" ", f"Round {number},") for number in (1, 2, 3)]
            for _ in range(3):
                terminal.key_to_paint("u", "to survive")


def library(times, home, section):
    with Terminal(TURNTO, home) as terminal:
        terminal.first_paint("Continue")
        times["library key"] += [terminal.key_to_paint("\x1b[B", "▶") for _ in range(KEYS)]
        times["saves"].append(terminal.key_to_paint("s", "autosave"))
        terminal.key_to_paint("q", "Library")
        times["continue"].append(terminal.key_to_paint("c", f"MARK{section}X"))


def main():
    # An install compiles the bare app's libraries ahead, so the same is done for a checkout's own code.
    compileall.compile_dir(Path(turnto.__file__).parent, quiet=1)
    samples = defaultdict(list)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        book = fixtures.write_book(folder, "Benchmark")
        short, long = fixtures.played(folder / "short", book, 200), fixtures.played(folder / "long", book, 2000)
        fixtures.played(folder / "fight", book, 0, "set endurance 35 35", f"goto {fixtures.ARENA}")
        shelved = fixtures.full_library(folder / "library", book)
        for _ in range(ROUNDS):
            starts(samples, folder)
            times = defaultdict(list)
            bare_app(times)
            pages(times, "short", folder / "short", short)
            pages(times, "long", folder / "long", long)
            fight(times, folder / "fight")
            library(times, folder / "library", shelved)
            for name, values in times.items():
                samples[name].append(median(values))
    return report(samples)


def report(samples):
    medians = {name: median(values) for name, values in samples.items()}

    def ratio(title, name, against, must=None):
        """Of neighbours in time, as a shared machine's speed drifts from second to second."""
        value = median(ours / theirs for ours, theirs in zip(samples[name], samples[against], strict=True))
        return title, f"{value:4.2f}x ({medians[name] * 1000:.1f} ms; {medians[against] * 1000:.1f} ms)", value, must

    def memory(title, name, must):
        return title, f"{medians[name]:6.1f} MiB (bare: {medians['bare memory']:.1f})", medians[name], must

    rows = [
        ratio("resume to first paint / bare app", "short start", "bare start", 2.0),
        ratio("  after 2,000 sections / bare app", "long start", "bare start", 2.0),
        ratio("key press to paint / bare app", "short key", "bare key", 2.0),
        ratio("key after 2,000 sections / after 200", "long key", "short key", 1.3),
        memory("memory in play", "short memory", 70),
        memory("  after 2,000 sections", "long memory", 70),
        ratio("undo / turning a page", "long undo", "long key"),
        ratio("fight round with odds / turning a page", "round", "short key"),
        ratio("full library to first paint / resume", "library start", "short start"),
        ratio("key in the full library / turning a page", "library key", "short key"),
        ratio("opening 200 saves / turning a page", "saves", "short key"),
        ratio("continuing from the library / turning a page", "continue", "short key"),
    ]
    for title, figures, value, must in rows:
        verdict = "" if must is None else f"must {must}: {'met' if value <= must else 'MISSED'}"
        print(f"{title:<46}{figures:<34}{verdict}")
    return int(any(must is not None and value > must for _, _, value, must in rows))


if __name__ == "__main__":
    sys.exit(main())
