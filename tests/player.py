"""A player for tests: line commands in, the JSON reply's facts out."""

from turnto import api

PLAIN_HERO = {"combat_skill": 15, "endurance": 25, "dexterity": 9, "strength": 20, "fate": 9}
PLAIN_HERO |= {"skill": 9, "stamina": 20, "luck": 9}


class Player:
    def __init__(self, game: api.Game):
        self.game = game

    def do(self, *commands):
        """Sends commands that must work."""
        for command in commands:
            reply = self.game.send(command)
            assert reply["ok"], f"`{command}` was refused: {reply['error']}"
        return self

    def refused(self, command):
        """Sends a command that must be refused and change nothing, and returns the reason."""
        before, after = self.reply, self.game.send(command)
        assert not after["ok"], f"`{command}` was accepted"
        assert all(before[key] == after[key] for key in ("section", "status", "chart", "fight", "actions"))
        return after["error"]

    def become(self, disciplines=(), items=(), gold=0, **scores):
        """Empties the chart by hand and fills it in. A score is a number or (current, initial)."""
        self.do(*(f"forget {name}" for name in self.chart["disciplines"]), *(f"remove {item}" for item in self.items))
        for name in self.chart["stats"].keys() & (PLAIN_HERO | scores).keys():
            score = (PLAIN_HERO | scores)[name]
            current, initial = score if isinstance(score, tuple) else (score, score)
            self.do(f"set {name} {current} {initial}")
        return self.do(
            *(f"learn {name}" for name in disciplines), f"set gold {gold}", *(f"add {item}" for item in items)
        )

    @property
    def reply(self):
        return self.game.reply

    @property
    def chart(self):
        return self.reply["chart"]

    @property
    def section(self):
        return self.reply["section"]

    @property
    def status(self):
        return self.reply["status"]

    @property
    def events(self):
        return " ".join(self.reply["events"])

    @property
    def gold(self):
        return self.chart["gold"]

    @property
    def items(self):
        return self.chart["weapons"] + self.chart["backpack"] + self.chart["special"]

    def score(self, name):
        """(current, initial)"""
        return self.chart["stats"][name]["current"], self.chart["stats"][name]["initial"]

    @property
    def health(self):
        """Current ENDURANCE, Strength or Stamina."""
        return next(self.score(name)[0] for name in ("endurance", "strength", "stamina") if name in self.chart["stats"])

    @property
    def can(self):
        return [action["command"] for action in self.reply["actions"] if action["enabled"]]

    @property
    def open(self):
        return sorted({int(command[5:]) for command in self.can if command.startswith("turn ")})

    @property
    def fight(self):
        return self.reply["fight"]

    @property
    def ratio(self):
        return self.fight["ratio"]

    @property
    def foes(self):
        """Each foe's health."""
        return [foe["health"] for foe in self.fight["enemies"]]
