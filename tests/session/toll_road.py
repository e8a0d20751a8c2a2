"""A tiny book with a branch, a fight, a roll, a loop and two endings."""

from pathlib import Path

from tests.player import Player
from turnto import api

TOLL_ROAD = """\
title = "The Toll Road"
rules = "lone-wolf"
intro = "The café at the crossroads is shut."

[hero]
kit = [{ give = ["Axe", "Meal"] }, { change = { gold = 5 } }]

[sections.1]
text = "A milestone leans at the fork."
footnotes = ["It is *very* old."]
pictures = [{ file = "stone.png", caption = "The milestone" }]
choices = [{ to = 2, text = "Take the bridge." }, { to = 3, text = "Take the ford." }, { to = 6, text = "Wander." }]

[sections.2]
text = "The tollman lowers his pike."
do = [{ fight = [{ name = "Tollman", skill = 15, health = 30 }] }]
choices = [{ to = 5 }]

[sections.3]
text = "The water is cold and quick."
do = [{ roll = true }]
choices = [{ to = 4, if = { roll = "0-2" } }, { to = 5, if = { roll = "3-9" } }]

[sections.4]
text = "The weir has you."
ending = "death"

[sections.5]
text = "The lamps of the town come on."
ending = "victory"

[sections.6]
text = "A sheep track bends back on itself."
choices = [{ to = 1 }]
"""


def write(folder, text=TOLL_ROAD, name="toll.toml"):
    path = Path(folder) / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def begin(folder, text=TOLL_ROAD, **options):
    return Player(api.play(write(folder, text), seed=1, quick=True, **options))


def resumed(save=None):
    return Player(api.resume(save))


def standing(player):
    return {key: player.reply[key] for key in ("book", "section", "status", "chart", "fight", "actions")}


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")
