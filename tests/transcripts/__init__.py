"""Recorded games, which hold the promise that the same seed and commands give the same game.

A transcript has a line for each command: the command, a checksum of the state after it, and what the referee said.
A line that begins with `#` starts a game.
"""

import json
import zlib
from pathlib import Path

from turnto import api

FOLDER = Path(__file__).parent
# Later versions may add keys to a reply, and things to do with the kit, so those are not compared.
_REPLY_KEYS = ("book", "section", "status", "refereed", "record")
_CHART_KEYS = ("stats", "disciplines", "rank", "weapons", "wielded", "has_backpack", "backpack", "special", "states")
_CHART_KEYS += ("safekeeping", "gold")
_KIT_VERBS = ("wield", "drop", "swap")
_FIGHT_KEYS = ("round", "ratio", "win_chance", "expected_loss", "target", "outcome", "enemies")


def start(heading, skeletons):
    """The game that a heading such as `# paper proteus 3` or `# play 01fftd.xml 3` names. The number is the seed."""
    _, command, name, seed = heading.split()
    book = skeletons / name if name.endswith(".xml") else name
    return getattr(api, command)(book, seed=int(seed), autosave=False)


def line_for(command, reply):
    offered = [action for action in reply["actions"] if not action["command"].startswith(_KIT_VERBS)]
    state = [
        [reply[key] for key in _REPLY_KEYS],
        [reply["chart"][key] for key in _CHART_KEYS],
        reply["fight"] and [reply["fight"][key] for key in _FIGHT_KEYS],
        [[action["command"], action["reason"], action.get("input")] for action in offered],
    ]
    said = " ".join(reply["events"]) if reply["ok"] else f"Refused: {reply['error']}"
    return f"{command} | {zlib.crc32(json.dumps(state).encode()):08x} | {said}".rstrip()


def replayed(lines, skeletons):
    """The transcript that today's turnto gives for the same commands."""
    for line in lines:
        command = line.partition(" | ")[0]
        if command.startswith("#"):
            game = start(command, skeletons)
            yield line_for(command, game.reply)
        else:
            yield line_for(command, game.send(command))
