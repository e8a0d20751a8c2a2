"""The books and saves that the benchmark plays.

Each install runs this file to write its own homes, so it uses only the command line and `turnto.api`.
"""

import compileall
import json
import os
import subprocess
import sys
from pathlib import Path

from tests.benchmark.floor_app import passage
from turnto import api

SECTIONS = 350
ARENA = SECTIONS


def following(number):
    return number % (SECTIONS - 1) + 1


def write_book(folder, title):
    """The bare app's own passages, with a gain, a loss or a condition in every section. The last is a hard fight."""
    parts = [f'title = "{title}"\nrules = "lone-wolf"\n[hero]\nkit = [{{ give = ["Axe", "Meal", "Rope"] }}]']
    for number in range(1, SECTIONS):
        change = "gold = 1" if number % 3 else f"endurance = {-1 if number % 2 else 2}"
        parts.append(f"""[sections.{number}]
text = "{passage(number)}"
do = [{{ change = {{ {change} }}, why = "the road" }}]
choices = [
  {{ to = {following(number)}, text = "Follow the old road past the tower, and on into the hills." }},
  {{ to = {following(number + 7)}, text = "Look for the crows' own path.", if = {{ discipline = "Tracking" }} }},
  {{ to = {ARENA}, text = "Go down to the water." }},
]""")
    foes = ", ".join(f'{{ name = "Crow {place}", skill = 16, health = 24 }}' for place in (1, 2, 3))
    parts.append(f"""[sections.{ARENA}]
text = "{passage(ARENA)}"
do = [{{ fight = {{ foes = [{foes}], modifiers = [{{ skill = -2, rounds = "1-3", why = "cold" }}] }} }}]
ending = "victory"
""")
    path = folder / f"{title}.toml"
    path.write_text("\n".join(parts), encoding="utf-8")
    return path


def played(home, book, turns, *commands):
    """A home with one game in it, that many sections on. Returns the section that it is in."""
    os.environ["TURNTO_HOME"] = str(home)
    game = api.play(book, seed=1, quick=True)

    def do(command):
        assert game.send(command)["ok"], game.reply["error"]

    for _ in range(turns):
        do(f"turn {following(game.reply['section'])}")
    for command in commands:
        do(command)
    return game.reply["section"]


def full_library(home, book):
    """29 books (the real ones, if TURNTO_AON names them) and 200 saves. Returns the last game's section."""
    os.environ["TURNTO_HOME"] = str(home)
    real = os.environ.get("TURNTO_AON")
    files = [Path(real)] if real else [write_book(book.parent, f"Volume {number}") for number in range(1, 30)]
    add = [sys.executable, "-m", "turnto", "add", "--json", *files]
    added = json.loads(subprocess.run(add, check=True, capture_output=True).stdout)
    for number in range(199):
        api.play(added[number % len(added)]["id"], seed=number, quick=True)
    return played(home, book, 10)


def write_homes(folder):
    """Returns the section that each home's latest game is in."""
    book = write_book(folder, "Benchmark")
    return {
        "short": played(folder / "short", book, 200),
        "long": played(folder / "long", book, 2000),
        "fight": played(folder / "fight", book, 0, "set endurance 35 35", f"goto {ARENA}"),
        "library": full_library(folder / "library", book),
    }


if __name__ == "__main__":
    # An install compiles the bare app's libraries ahead, so the same is done for a checkout's own code.
    compileall.compile_dir(Path(api.__file__).parent, quiet=2)
    print(json.dumps({"source": str(Path(api.__file__).parent), "sections": write_homes(Path(sys.argv[1]))}))
