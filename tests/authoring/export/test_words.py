"""Every key that changes play has words for a reader."""

import pytest

from turnto.authoring.export.words.choices import choice_terms
from turnto.authoring.export.words.conditions import clause
from turnto.authoring.export.words.fights import modifier_words
from turnto.authoring.export.words.items import item_words
from turnto.authoring.export.words.steps import in_one_line, step_notes
from turnto.book import script
from turnto.book.loading import load_rules
from turnto.book.model import Book, Choice, Item, Section
from turnto.book.script import Condition, Modifier, Step
from turnto.rules.creation import new_game

ROPE = {"has": "Rope"}
HURT = [{"change": {"endurance": -1}}]
RAT = {"name": "Rat", "skill": 5, "health": 4}


def context(rules="magnakai", **items):
    book = Book(id="a", title="A", rules=rules, counters=["alarm"], items=items, sections={})
    return new_game(book, load_rules(rules), 0, own_dice=True)


def condition(keys):
    return clause(context(), Condition.model_validate(keys))


def step(keys, rules="magnakai"):
    return in_one_line(step_notes(context(rules), [Step.model_validate(keys)]))


def inside(verb, **needed):
    return lambda keys: step({verb: needed | keys})


def fight(keys):
    return step({"fight": {"foes": [RAT, RAT]} | keys}, "proteus")


def choice(keys):
    first, last = Choice(to=1, forced=True), Choice(to=3)
    own = Choice.model_validate({"to": 2} | keys)
    return choice_terms(context(), Section(choices=(first, own, last)), own)


def each(keys, value):
    return dict.fromkeys(keys.split(), value)


# For each model: how it is worded, a value for each key, and what else a key needs before it counts.
MODELS = {
    Condition: (
        condition,
        each("has lacks wielding weapon_kind has_weapon fought_with discipline circle rank flag", "Axe")
        | each("came_from visited looted roll", 3)
        | each("at_least at_most above below equal", {"alarm": 2})
        | each("any all", [ROPE])
        | {"not": ROPE, "lucky": False, "answered": "wrong"},
        {},
    ),
    Step: (
        step,
        each("change change_initial set", {"endurance": 2})
        | each("flag unflag give offer lose lose_all give_up reclaim wield enchant keep stash why", "Axe")
        | each("suspend meal roll bet ask again make_room", True)
        | each("restore test", "endurance")
        | each("pay count places", 2)
        | each("then else", HURT)
        | {"shop": {}, "fight": [RAT], "end": "death", "if": ROPE, "after": "evaded"},
        each("if after why again count make_room", {"give": "Rope"})
        | each("keep stash", {"lose_all": "weapons"})
        | {"else": {"if": ROPE, "give": "Rope"}, "places": {"lose": "weapons"}},
    ),
    Modifier: (
        lambda keys: fight({"modifiers": [keys]}),
        each("rounds first_wounds foe skill power strike_dice hero_loss_times foe_loss_times hero_loss foe_loss", 2)
        | each("hero_loss_over foe_loss_over hero_wound foe_wound foe_wound_above drain drain_for_life", 2)
        | each("against with_power why immune barred lent", "Axe")
        | each("unarmed no_weapon wounds_for_life", True)
        | {"if": ROPE},
        {"foe_wound_above": {"foe_wound": 1}},
    ),
    Item: (
        lambda keys: item_words(context(Thing=Item.model_validate(keys)), "Thing"),
        each("slots adds_slots skill health doses boost", 2)
        | each("stacks bound missile food until_first_round expires", True)
        | each("counts_as weapon worn blocks cured_by", "Axe")
        | each("use after_fight each_section", HURT)
        | {"kind": "special", "holds": {"Arrow": 6}, "modifiers": [{"skill": 1}], "use_if": ROPE},
        each("use_if until_first_round", {"use": HURT}),
    ),
    Choice: (
        choice,
        each("forced always instead during", True)
        | {"if": ROPE, "pay": 2, "coin": "lune", "accepts": "kika", "do": HURT, "after": "lost", "way": "up"},
        each("coin accepts", {"pay": 2}),
    ),
    script.Encounter: (
        fight,
        each("points foe_health evade_after win_at_foe_health stop_after stop_at_foe_health stop_at_health", 2)
        | each("stop_on_pick venom continues", 2)
        | each("together double stop_on_wound", True)
        | each("lethal potions", False)
        | {"foes": [RAT], "tags": "undead", "modifiers": [{"skill": 1}], "evade_if": ROPE},
        {"evade_if": {"evade_after": 0}},
    ),
    script.Foe: (lambda keys: fight({"foes": [RAT | keys]}), {"name": "Cat"} | each("skill health damage", 7), {}),
    script.Roll: (
        inside("roll"),
        {"dice": 2, "zero_is_ten": True, "kind": "bow", "bonuses": [{"add": 1}], "as": "leap", "double_as": "pair"},
        {},
    ),
    script.Bonus: (
        lambda keys: step({"roll": {"bonuses": [{"add": 1} | keys]}}),
        {"add": 2, "if": ROPE, "why": "z"},
        {},
    ),
    script.Offer: (
        inside("offer", items="Rope"),
        {"items": "Axe", "gold": 2, "pick": 1, "in_exchange_for": "food"},
        {},
    ),
    script.Shop: (
        inside("shop", sells={"Axe": 1}, buys={"Axe": 1}),
        each("sells buys sells_in buys_in", {"Axe": 2}) | each("coin accepts", "lune") | {"refuses": "Axe", "stock": 1},
        {},
    ),
    script.GiveUp: (inside("give_up", **{"from": "food"}), {"from": "weapons", "count": 2}, {}),
    script.Meal: (inside("meal"), {"hunger": 1, "hunting": False, "not_by": "Hunting"}, {}),
    script.Bet: (inside("bet"), each("min max", 2) | each("coin accepts", "lune"), {}),
    script.Payment: (inside("pay", price=1), {"price": 2} | each("coin accepts", "lune"), {}),
    script.Ask: (inside("ask"), each("min max", 2) | {"until_right": True}, {}),
    script.Sum: (
        lambda keys: step({"set": {"alarm": {"of": "roll"} | keys}}),
        {"of": "gold"} | each("times plus over min max", 2),
        {},
    ),
}
# These are printed as they stand, are worded with the whole section, or mean nothing without a referee.
WORDED_ELSEWHERE = {
    Item: {"about"},
    Choice: {"to", "text", "answer", "reason", "hidden", "hint", "go"},
    script.Encounter: {"printed"},
    script.Roll: {"auto"},
}


@pytest.mark.parametrize("model", MODELS, ids=lambda model: model.__name__)
def test_every_key_has_words_of_its_own(model):
    words, samples, needs = MODELS[model]
    keys = {field.alias or name for name, field in model.model_fields.items()}
    assert samples.keys() == keys - WORDED_ELSEWHERE.get(model, set())
    for key, value in samples.items():
        without = needs.get(key, {})
        told = words(without | {key: value})
        assert told and "_" not in told and "None" not in told, key
        if model is not Step or without:
            assert told != words(without), key


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"has": ["Meal", "Meal", "Rope"]}, "you have Meal ×2 and Rope"),
        ({"lacks": ["Axe", "Rope"]}, "you do not have Axe or Rope"),
        ({"not": {"has": ["Axe", "Rope"]}}, "you do not have Axe or you do not have Rope"),
        ({"not": {"any": [ROPE, {"flag": "seen"}]}}, "you do not have Rope and you have not noted ‘seen’"),
        ({"any": [ROPE, {"has": "Axe"}], "lucky": True}, "you are lucky and (you have Rope or Axe)"),
        ({"not": {"at_least": {"gold": 5}}}, "you have less than 5 Gold Crowns"),
        ({"above": {"endurance": "alarm"}}, "your ENDURANCE is more than your Alarm count"),
        ({"visited": [3, "4:84"]}, "you have visited section 3 or section 84 of book 4"),
        ({"equal": {"answer": 42}}, "your number times 7, plus 13, makes 307"),
    ],
)
def test_a_condition_keeps_its_logic(keys, words):
    assert condition(keys) == words


@pytest.mark.parametrize(
    ("amount", "words"),
    [
        (-2, "Lose 2 ENDURANCE."),
        ("-roll", "Lose ENDURANCE equal to your roll."),
        ({"of": "roll", "times": -2, "plus": -1}, "Lose ENDURANCE equal to your roll times 2, plus 1."),
        ({"of": "-roll", "min": -5}, "Lose ENDURANCE equal to your roll, but no more than 5."),
        ({"of": "roll", "plus": -5}, "Change your ENDURANCE by your roll minus 5 (a result below 0 is a loss)."),
    ],
)
def test_an_amount_keeps_its_sign(amount, words):
    assert step({"change": {"endurance": amount}}) == words


def test_a_modifier_says_when_and_what():
    modifier = Modifier.model_validate({"if": ROPE, "rounds": "2 or more", "skill": -2, "hero_loss_times": 0})
    assert modifier_words(context(), modifier) == (
        "if you have Rope, from round 2 on, deduct 2 from your COMBAT SKILL; the foe’s blows do you no harm"
    )


def test_what_follows_a_fight_that_can_be_evaded_is_only_for_a_winner():
    steps = [Step.model_validate({"fight": {"foes": [RAT], "evade_after": 1}}), Step(give=("Rope",))]
    assert step_notes(context(), steps)[-1].text == "If you win, take Rope."
