"""Telling the Bees kills a reader who ignores its warnings, and spares one who heeds them.

Each reader takes the first open choice of those that he likes, and otherwise one at random. Disciplines and
equipment are drawn by lot, and the dice are the game's own.
"""

import random
import shutil
from pathlib import Path

import pytest

from tests.session.toll_road import resumed
from turnto.rules import Action, Verb, actions, apply, finish_hero, new_game
from turnto.session import open_book

OLD_SAVES = Path(__file__).parent / "samples" / "format-1" / "telling-the-bees"
WEAK, STRONG = (10, 20), (19, 29)

# Each section's choices, best first. The careful reader follows the text's advice, and stays for each telling.
CAREFUL = {
    **{1: [72], 91: [82], 82: [43, 74], 43: [125], 125: [90, 81, 79], 60: [95], 95: [41, 48], 48: [135, 111]},
    **{111: [103, 129], 29: [16], 16: [46, 51], 151: [119, 25], 119: [25], 25: [155], 155: [149, 150]},
    **{106: [53, 161, 73], 77: [8], 93: [108], 108: [147, 154], 154: [44], 17: [114], 96: [56], 56: [32]},
    **{148: [50], 50: [9, 20], 20: [36], 134: [115, 109, 59], 54: [76], 131: [30], 30: [15], 15: [145], 99: [12]},
}
# The careless reader takes the bold or the quick way wherever there is one, but nothing that is plain suicide.
CARELESS = {
    **{91: [82, 125], 82: [47], 43: [167, 125], 125: [69], 67: [126], 48: [172, 107], 111: [163, 68], 84: [63]},
    **{152: [170, 102], 106: [11], 77: [165, 124], 127: [26], 26: [174, 104], 104: [168, 65], 108: [132]},
    **{50: [136], 128: [7], 105: [52], 134: [162, 59], 131: [169, 35], 30: [117], 99: [143], 143: [49, 88]},
}
CURES = {"Queen’s Milk": 10, "Comfrey Salve": 5}
WORTH_TAKING = {*CURES, "Meal", "Honeycomb", "Veil", "Sheepskin", "Provost’s Sword"}


def next_action(context, likes, chance):
    """Both readers eat, take what is useful and see to their wounds. Only the careful one runs from a fight."""
    open_now = [offered for offered in actions(context) if offered.enabled]
    by_verb = {offered.action.verb: offered.action for offered in open_now}
    health = context.hero.scores["endurance"]
    for offered in open_now:
        if offered.action.verb is Verb.TAKE and offered.subject in WORTH_TAKING:
            return offered.action
        if offered.action.verb is Verb.USE and CURES.get(offered.subject, 99) <= health.initial - health.current:
            return offered.action
    for verb in (*([Verb.EVADE] if likes is CAREFUL else []), Verb.FIGHT, Verb.ROLL, Verb.EAT, Verb.STARVE):
        if verb in by_verb:
            return by_verb[verb]
    turns = {offered.action.number: offered.action for offered in open_now if offered.action.verb is Verb.TURN}
    liked = [to for to in likes.get(context.game.visit.section, []) if to in turns]
    return turns[liked[0] if liked else chance.choice(sorted(turns))]


def play(loaded, likes, scores, seed):
    context, chance = new_game(loaded.book, loaded.rules, seed), random.Random(seed)
    for name, score in zip(("combat_skill", "endurance"), scores, strict=True):
        apply(context, Action(Verb.SET, name, (score, score)))
    finish_hero(context)
    while not context.game.ending:
        apply(context, next_action(context, likes, chance))
    return context.game


@pytest.mark.parametrize(
    ("likes", "scores", "least", "most"),
    [
        pytest.param(CAREFUL, WEAK, 28, 40, id="careful and weak"),
        pytest.param(CAREFUL, STRONG, 38, 40, id="careful and strong"),
        pytest.param(CARELESS, WEAK, 0, 2, id="careless and weak"),
        pytest.param(CARELESS, STRONG, 0, 8, id="careless and strong"),
    ],
)
def test_care_counts_for_more_than_the_opening_throws(likes, scores, least, most):
    loaded, _ = open_book("telling-the-bees")
    assert least <= sum(play(loaded, likes, scores, seed).status == "won" for seed in range(40)) <= most


@pytest.mark.parametrize(
    ("danger", "warnings"),
    [
        (11, {151: "keep off the green"}),
        (69, {125: "three prize medals"}),
        (126, {67: "Half a boar spear"}),
        (132, {93: "the fencing prize"}),
        (162, {96: "don’t kill one"}),
        (163, {111: "Don’t lean on anything"}),
        (164, {151: "take no supper"}),
        (167, {113: "kept really cold", 142: "kept really cold"}),
        (168, {133: "don’t splash"}),
        (169, {96: "never on the brown"}),
        (170, {152: "DO NOT TOUCH THE CAP"}),
        (172, {48: "a sack folded ready"}),
        (174, {151: "don’t trust sweet air"}),
    ],
)
def test_every_way_to_a_danger_passes_a_warning(danger, warnings):
    sections = open_book("telling-the-bees")[0].book.sections
    assert all(words in sections[number].text for number, words in warnings.items())
    unwarned, waiting = set(), [1]
    while waiting:
        number = waiting.pop()
        if number not in unwarned and number not in warnings:
            unwarned.add(number)
            waiting += [choice.to for choice in sections[number].choices]
    assert danger not in unwarned


def test_saves_made_when_it_had_160_sections_open_where_they_were(home):
    shutil.copytree(OLD_SAVES, home / "saves")
    in_the_mine, in_the_bog, on_the_bridge = resumed("at26"), resumed("roll11"), resumed("fight132")
    assert (in_the_mine.section, in_the_mine.do("174").section) == (26, 174)
    assert (in_the_bog.section, in_the_bog.open) == (11, [77])
    assert (on_the_bridge.section, on_the_bridge.foes, on_the_bridge.health) == (132, [23], 15)
    assert on_the_bridge.do("fight").fight["round"] == 2
