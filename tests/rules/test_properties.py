"""Seeded runs of random actions, through the bundled books and through books made at random."""

import random

import pytest
import tomli_w

from turnto import session as sessions
from turnto.book.loading import load_book, load_rules
from turnto.errors import Refused
from turnto.rules import Action, Verb, actions, apply, new_game
from turnto.rules.chance import roll_odds
from turnto.rules.combat.odds import fight_odds
from turnto.rules.validity import breaches
from turnto.storage import saves

THINGS = ["Meal", "Laumspur", "Axe", "Bow", "Backpack", "Helmet", "Tent", "Fever", "Alether", "Egg", "Rope (long)"]
GROUPS = ["weapons", "backpack_items", "special_items", "special_weapons", "food", "wielded"]
WORDS = [*THINGS, "", "all", "1", "2", "-3", "gold", "gold 7", "9 4 Imp", "won", "Weaponskill", "Axe for Bow", "{}"]


class Author:
    """Writes books that fit the format and make no sense."""

    def __init__(self, chance, rules):
        self.chance, self.rules, self.one = chance, rules, chance.choice

    def some(self, make, most):
        return [make() for _ in range(self.chance.randint(0, most))]

    def keys(self, **table):
        return {key.rstrip("_"): value for key, value in table.items() if self.chance.random() < 0.25}

    def condition(self):
        thing = self.one(THINGS)
        return self.one([{"has": thing}, {"lacks": thing}, {"roll": "0-4"}, {"at_least": {"gold": 3}}, {"lucky": True}])

    def fight(self):
        modifier = self.keys(
            skill="-round", hero_loss=1, foe_loss_times=2, unarmed=True, rounds=2, if_=self.condition()
        )
        keys = self.keys(together=True, evade_after=1, stop_after=2, venom=1, lethal=False, continues=[1, 2, 3])
        return {"foes": self.some(lambda: {"name": "Rat", "skill": 8, "health": 4}, 3), "modifiers": [modifier], **keys}

    def step(self):
        score, things = self.one(list(self.rules.scores)), self.some(lambda: self.one(THINGS), 4)
        verbs = {
            self.one(["change", "set"]): {self.one([score, "gold", "n"]): self.one([-3, 4, 40, "-roll", "n"])},
            "change_initial": {score: self.one([-2, 2])},
            "give": things,
            "offer": {"items": things, **self.keys(pick=1, gold=30, in_exchange_for=self.one(GROUPS))},
            "shop": {"sells": dict.fromkeys(things, 1), "buys": {self.one(THINGS): 9}, **self.keys(stock=1)},
            self.one(["lose", "lose_all"]): [*things, self.one([*GROUPS, "gold"])],
            "give_up": {"from": self.one(GROUPS), "count": self.one([1, 2])},
            self.one(["meal", "roll", "bet", "ask"]): True,
            self.one(["test", "restore"]): score,
            self.one(["reclaim", "wield"]): "Axe",
            "fight": self.fight(),
        }
        verb = self.one(list(verbs))
        return {verb: verbs[verb], **self.keys(if_=self.condition(), stash="Axe", keep="Meal", after="any", again=True)}

    def section(self):
        def choice():
            keys = self.keys(if_=self.condition(), pay=2, do=[self.step()], instead=True, hidden=True, forced=True)
            return {"to": self.one([1, 2, 3, 4]), **keys}

        options = self.some(lambda: {"text": "Try", "do": [self.step(), self.step()], **self.keys(once=True)}, 2)
        choices = [*self.some(choice, 2), {"to": self.one([1, 2, 3]), "after": "any", "always": True}]
        return {"do": self.some(self.step, 4), "options": options, "choices": choices, **self.keys(by_hand=True)}

    def book(self):
        items = {
            "Bow": {"kind": "weapon", "skill": -4},
            "Tent": {"slots": 3},
            "Egg": {"food": True, "use": [self.step()]},
            "Fever": {"kind": "state", "blocks": self.one(THINGS), "each_section": [self.step()], "cured_by": "Egg"},
        }
        hero = {"kit": self.some(self.step, 2), "picks": 2, "safekeeping": True}
        hero["equipment"] = self.some(lambda: {"items": [self.one(THINGS), self.one(THINGS)]}, 3)
        sections = {str(number): self.section() for number in (1, 2, 3)}
        sections["4"] = {"do": self.some(self.step, 2), "ending": "victory"}
        return {"title": "Random", "rules": self.rules.id, "items": items, "hero": hero, "sections": sections}


def line_for(offered, chance):
    return offered.command + (f" {chance.randint(*offered.input)}" if offered.input else "")


def assert_sound(context):
    assert not list(breaches(context))
    if context.game.status in ("creating", "playing"):
        ways_on = [offered for offered in actions(context) if offered.place in ("prompt", "choice", "setup")]
        assert any(offered.enabled for offered in ways_on)


@pytest.mark.parametrize("seed", range(40))
def test_no_command_in_any_book_crashes_breaks_a_limit_or_leaves_no_way_on(tmp_path, seed):
    chance = random.Random(seed)
    rules = load_rules(chance.choice(["lone-wolf", "lone-wolf", "proteus", "fighting-fantasy"]))
    (tmp_path / "random.toml").write_text(tomli_w.dumps(Author(chance, rules).book()))
    book = load_book(tmp_path / "random.toml")
    context = new_game(book, rules, seed)
    for turn in range(120):
        open_ = [offered for offered in actions(context) if offered.enabled]
        if context.game.ending and (not open_ or chance.random() < 0.3):
            context = new_game(book, rules, turn)
            continue
        offered = chance.random() < 0.7
        line = (
            line_for(chance.choice(open_), chance) if offered else f"{chance.choice(list(Verb))} {chance.choice(WORDS)}"
        )
        after = context.copy()
        assert after.game == context.game
        try:
            apply(after, Action.parse(line))
        except Refused as refusal:
            assert not offered, f"`{line}` was on offer, and was refused: {refusal}"
            continue
        context = after
        assert_sound(context)
        if turn % 10 == 0:
            odds, outcomes = fight_odds(context), roll_odds(context)
            assert odds is None or 0 <= odds.win <= odds.survive + 1e-9
            assert not outcomes or sum(outcome.chance for outcome in outcomes) == pytest.approx(1)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("book", ["telling-the-bees", "the-widows-silver", "random"])
def test_every_state_survives_an_undo_and_a_save(tmp_path, book, seed):
    chance = random.Random(seed)
    if book == "random":
        book = tmp_path / "random.toml"
        book.write_text(tomli_w.dumps(Author(chance, load_rules("lone-wolf")).book()))
    session = sessions.start(sessions.open_book(str(book))[0], sessions.GameOptions(seed, autosave=False))
    for _ in range(50):
        if session.game.ending:
            break
        before = session.game.model_dump()
        line = line_for(chance.choice([offered for offered in session.actions() if offered.enabled]), chance)
        session.do(Action.parse(line))
        after = session.game.model_dump()
        assert_sound(session.context)
        if after != before:
            session.do(Action.parse("undo"))
            assert session.game.model_dump() == before
            session.do(Action.parse(line))
        session.do(Action.parse("save here"))
        assert sessions.resume(saves.find("here"), autosave=False).game.model_dump() == after
