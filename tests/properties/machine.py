"""A player who may type anything, as a Hypothesis state machine. A failure prints the commands that led to it."""

import tomllib
from functools import cache

import pytest
from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from tests.properties.random_books import THINGS, either
from turnto import api, paths
from turnto.book.loading import load_rules

rules_named = cache(load_rules)
REPLY_KEYS = ("book", "section", "status", "text", "actions", "chart", "fight", "odds", "refereed")


def lines(*words):
    return st.tuples(*words).map(lambda parts: " ".join(map(str, parts)))


scores = either("gold", "combat_skill", "endurance", "dexterity", "strength", "fate", "skill", "stamina", "luck")
BY_HAND = st.one_of(
    lines(either("set", "change"), scores, st.integers(-5, 99)),
    lines(either("set gold", "change gold"), st.integers(30, 99)),
    lines(st.just("set"), scores, st.integers(0, 40), st.integers(0, 40)),
    lines(either("add", "remove"), either(*THINGS, "Horn as special", "Club as weapon")),
    lines(either("learn", "forget"), either("Healing", "Hunting", "Mindblast", "Weaponskill", "Weaponskill Axe")),
    lines(st.just("enemy"), st.integers(0, 30), st.integers(1, 30), st.just("Imp")),
    lines(st.just("doses"), either(*THINGS), st.integers(0, 3)),
    lines(st.just("effect"), either(*THINGS), either(": restore endurance", ": strength -4", ": initial luck +1")),
    either("meal", "meal 2 no hunting", "ignore hero", "ignore foe 2", "ignore none"),
    either("bonus 2", "bonus -3", "together", "apart", "test luck", "end dead", "end won", "ways own-dice"),
)
VERBS = """pick unpick random start store reclaim turn roll test choose answer bet fight evade target together apart
take drop use wield buy sell swap eat starve dice next retry rewind note load set change add remove learn forget
goto enemy bonus ignore meal effect doses end split look chart odds timeline map recap summary search xyzzy"""
WORDS = [*THINGS, "", "all", "1", "2", "-3", "gold", "gold 7", "9 4 Imp", "won", "Weaponskill", "Axe for Bow", "{}"]
NONSENSE = lines(either(*VERBS.split()), either(*WORDS) | st.text(max_size=6))
# What takes a game on, as opposed to sorting the pack or giving up.
ONWARD = {"turn", "roll", "fight", "evade", "test", "answer", "bet", "eat", "starve", "pick", "random", "start"}
SIDELINES = {"drop", "wield", "swap", "store", "unpick", "end"}
GOING_BACK = either("undo", "retry", "restart") | lines(st.just("rewind step"), st.integers(1, 4))


def shown(game):
    return {key: game.reply[key] for key in REPLY_KEYS}


def state_of(game):
    """All of a game: what a reply shows, and what only a save holds, such as the dice and the waiting steps."""
    assert game.send("save probe")["ok"], game.reply["error"]
    # The history comes last, and is slow to parse.
    head = (paths.saves() / "probe.toml").read_text(encoding="utf-8").partition("\n[history]")[0]
    return shown(game) | {"saved": tomllib.loads(head)["game"]}


def verb_of(action):
    return action["command"].split()[0]


class AnyCommands(RuleBasedStateMachine):
    """The checks follow each command, and are no `@invariant`, as one rule may send many."""

    def __init__(self, new_games, sections):
        """`new_games` is a strategy for an `api.Game`. `goto` is tried with numbers up to `sections`."""
        super().__init__()
        self.new_games, self.sections = new_games, sections
        self.game = self.kept = None

    @initialize(data=st.data())
    def begin(self, data):
        self.game = data.draw(self.new_games)
        library = api.books()
        self.rules_of = {entry["id"]: rules_named(entry["rules"]) for entry in library if entry["refereed"]}
        self.rules_of["paper"] = rules_named(state_of(self.game)["saved"]["rules"])
        self.past = [self.position()]

    def position(self):
        return [self.game.reply[key] for key in ("book", "section", "status")], self.game.reply["chart"] | {"notes": []}

    def open_actions(self):
        return [action for action in self.game.reply["actions"] if action["enabled"]]

    def draw_offered(self, data, leave_out=frozenset()):
        actions = self.open_actions()
        action = data.draw(st.sampled_from([one for one in actions if verb_of(one) not in leave_out] or actions))
        if limits := action.get("input"):
            return f"{action['command']} {data.draw(st.integers(limits['min'], limits['max']))}"
        return action["command"]

    def send(self, command):
        """Returns the error, if the command was refused."""
        note(f"> {command}")
        error = self.game.send(command)["error"]
        self.past.append(self.position())
        self.check_limits()
        self.check_way_on()
        self.check_odds()
        return error

    def do(self, command):
        """Sends a command that must work, unless it waits for the player's own dice."""
        error = self.send(command)
        assert error is None or "Enter `dice " in error, f"`{command}` was refused: {error}"

    def attempt(self, command):
        before = state_of(self.game)
        if self.send(command):
            assert state_of(self.game) == before, "a refusal changed the game"

    @rule(data=st.data(), times=st.integers(5, 20))
    def play_on(self, data, times):
        for _ in range(times):
            if self.game.reply["status"] in ("creating", "playing"):
                self.do(self.draw_offered(data, leave_out=SIDELINES))
            elif self.send("retry") and self.send("restart"):
                return

    @rule(data=st.data())
    def jump_and_play_on(self, data):
        self.attempt(f"goto {data.draw(st.integers(1, self.sections))}")
        self.play_on(data, times=5)

    @precondition(lambda self: self.open_actions())
    @rule(data=st.data())
    def undo_and_redo(self, data):
        before = state_of(self.game)
        command = self.draw_offered(data, leave_out=data.draw(either(SIDELINES, set())))
        self.do(command)
        after = state_of(self.game)
        if after != before:
            self.do("undo")
            assert state_of(self.game) == before, "undo was not exact"
            self.do(command)
            assert state_of(self.game) == after, "the same command gave another game"

    @rule(command=BY_HAND)
    def meddle(self, command):
        self.attempt(command)

    @rule(item=either(*THINGS))
    def hoard(self, item):
        """Takes the hero to the limits, which chance alone seldom does."""
        self.send("change gold 45")
        for _ in range(9):
            if self.send(f"add {item}"):
                return

    @rule(commands=st.lists(NONSENSE, min_size=1, max_size=3))
    def type_nonsense(self, commands):
        for command in commands:
            self.attempt(command)

    @rule(faces=st.lists(st.integers(0, 9), min_size=1, max_size=4))
    def queue_dice(self, faces):
        self.attempt(f"dice {' '.join(map(str, faces))}")

    @rule(command=GOING_BACK)
    def go_back(self, command):
        self.attempt(command)
        assert self.past[-1] in self.past[:-1], "it went back to where it never was"

    @rule()
    def save_or_load(self):
        """Turn about, so that other rules come between the two."""
        if self.kept:
            self.do("load kept")
            loaded = state_of(self.game)
            # Notes belong to the player, and outlive a load.
            self.kept["chart"] |= {"notes": loaded["chart"]["notes"]}
            assert loaded == self.kept, "loading did not give the game that was saved"
            self.kept = None
        else:
            self.do("save kept")
            self.kept = state_of(self.game)

    @rule(data=st.data())
    def resume_and_play_on(self, data):
        """A field that no save holds would show only in what happens next."""
        self.do("save aside")
        resumed = api.resume("aside", autosave=False)
        assert state_of(resumed) == state_of(self.game), "resuming did not give the game that was saved"
        for _ in range(3):
            command = self.draw_offered(data, leave_out=SIDELINES) if self.open_actions() else "undo"
            assert self.send(command) == resumed.send(command)["error"], "the resumed game went another way"
        assert state_of(resumed) == state_of(self.game), "the resumed game went another way"

    def teardown(self):
        """Opening a save checks it against all that the rules allow."""
        if self.game:
            self.game.send("save last")
            api.resume("last", autosave=False)

    def check_limits(self):
        chart = self.game.reply["chart"]
        assert all(0 <= one["current"] <= one["initial"] for one in chart["stats"].values()), "a score is out of range"
        assert chart["gold"] >= 0, "the hero is in debt"
        assert chart["wielded"] in (None, *chart["weapons"], *chart["special"]), "the weapon in hand is not carried"
        if rules := self.rules_of.get(self.game.reply["book"]):
            for what, amount, limit in (
                ("gold", chart["gold"], rules.max_gold),
                ("weapons", len(chart["weapons"]), rules.max_weapons),
                ("backpack", len(chart["backpack"]), rules.backpack_slots),
            ):
                assert limit is None or amount <= limit, f"the limit on {what} is broken"

    def check_way_on(self):
        """On paper the book gives the way on. Dropping is one only where the story demands an item."""
        reply = self.game.reply
        if reply["status"] in ("creating", "playing") and reply["book"] != "paper":
            verbs = set(map(verb_of, self.open_actions()))
            if not verbs & ONWARD:
                visit = state_of(self.game)["saved"]["visit"]
                waiting = (visit.get("aside") or visit.get("todo") or [{}])[0]
                assert "drop" in verbs and "give_up" in waiting, "there is no way on"

    def check_odds(self):
        reply = self.game.reply
        if outcomes := reply["odds"]:
            assert sum(one["chance"] for one in outcomes) == pytest.approx(1), "a roll's chances do not add up"
        if reply["fight"] and (odds := self.game.send("odds")["data"]["fight"]):
            assert 0 <= odds["win"] <= odds["survive"] + 1e-9 <= 1 + 2e-9, "a fight's chances are impossible"
