"""The books and saves that the benchmark plays."""

import os
from pathlib import Path

from tests.benchmark.floor_app import passage
from turnto import session as sessions
from turnto.rules import Action
from turnto.storage import adding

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
    session = sessions.start(sessions.open_book(str(book))[0], sessions.GameOptions(seed=1, quick=True))
    for _ in range(turns):
        session.do(Action.parse(f"turn {following(session.game.visit.section)}"))
    for command in commands:
        session.do(Action.parse(command))
    return session.game.visit.section


def full_library(home, book):
    """29 books (the real ones, if TURNTO_AON names them) and 200 saves. Returns the last game's section."""
    os.environ["TURNTO_HOME"] = str(home)
    real = os.environ.get("TURNTO_AON")
    files = [Path(real)] if real else [write_book(book.parent, f"Volume {number}") for number in range(1, 30)]
    added = adding.add_all(files, None).added
    for number in range(199):
        sessions.start(added[number % len(added)].loaded, sessions.GameOptions(seed=number, quick=True))
    return played(home, book, 10)
