"""`python -m tests.transcripts NAME`: records that transcript afresh, for when its book has been changed."""

import os
import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.skeleton import write_skeletons
from tests.transcripts import FOLDER, line_for, start
from turnto.book import series
from turnto.book.loading import rule_set_ids

SEEDS = (1,)
COMMANDS_IN_A_GAME = 120
BY_HAND = [
    *("enemy 8 9 Troll", "enemy 14 20 Ogre", "bonus 2", "add Meal", "add Sword", "add Shield", "add Healing Potion"),
    *("add Horn as special", "remove Meal", "set gold 30", "change gold -2", "change strength -3", "set stamina 9 14"),
    *("change endurance -3", "learn Mindblast", "learn weaponskill sword", "forget Healing", "test luck", "dice 2 3"),
]
AT_ANY_TIME = ["undo", "undo", "evade", "take moon", "turn 999", "eat", "rewind step 2", "fight all"]


def headings(name):
    if name == "paper":
        return [f"# paper {rules} 1" for rules in rule_set_ids() if not rules[-1].isdigit()]
    volume = series.volume(name)
    return [f"# play {f'{volume.code}.xml' if volume else name} {seed}" for seed in SEEDS]


def next_command(reply, chance):
    """Mostly goes on with the story, and now and then meddles."""
    if reply["status"] == "dead":
        return chance.choice(["retry", "retry", "retry", "undo", "restart"])
    on_paper, luck = reply["book"] == "paper", chance.random()
    if luck < 0.05:
        return chance.choice(AT_ANY_TIME)
    if luck < (0.4 if on_paper else 0.09):
        return chance.choice(BY_HAND)
    if luck < (0.5 if on_paper else 0.13):
        return f"{'turn' if on_paper else 'goto'} {chance.randint(1, 160)}"
    open_actions = [action for action in reply["actions"] if action["enabled"] and action["command"] != "next"]
    onward = [action for action in open_actions if not action["command"].startswith(("drop", "wield", "store", "end"))]
    if not onward or reply["status"] == "won":
        return "restart"
    action = chance.choice(open_actions if luck < 0.2 else onward)
    limits = action.get("input")
    return f"{action['command']} {chance.randint(limits['min'], limits['max'])}" if limits else action["command"]


def record(name, skeletons):
    for heading in headings(name):
        game, chance = start(heading, skeletons), random.Random(heading)
        yield line_for(heading, game.reply)
        for _ in range(COMMANDS_IN_A_GAME):
            command = next_command(game.reply, chance)
            yield line_for(command, game.send(command))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        os.environ["TURNTO_HOME"] = f"{scratch}/home"
        skeletons = write_skeletons(Path(scratch))
        for name in sys.argv[1:]:
            (FOLDER / f"{name}.txt").write_text("\n".join(record(name, skeletons)) + "\n", encoding="utf-8")
