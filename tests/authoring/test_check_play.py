"""The faults that ruin a book: no route wins, a hero is trapped, or the words and the steps disagree."""

import pytest

from turnto.authoring.check import check_file, winning


@pytest.fixture
def faults(write_book):
    """Checks a book of sections 1, 2 and so on. Section 8 is a death and 9 the victory."""

    def check(*sections, head="", rules="proteus"):
        body = "".join(f"[sections.{number}]\n{text}\n" for number, text in enumerate(sections, 1))
        death = '[sections.8]\nending = "death"\n' if "to = 8" in body else ""
        return check_file(write_book(f'{body}{death}[sections.9]\nending = "victory"', rules, head)).faults

    return check


def to(*choices, do="", text=""):
    return f"text = '''{text}'''\ndo = [{do}]\nchoices = [{', '.join(f'{{ to = {one} }}' for one in choices)}]"


KEY, FLAG = 'if = { has = "Key" }', 'if = { flag = "told" }'
GIVE_KEY = '{ give = "Key" }'


def gold(amount):
    return f"{{ change = {{ gold = {amount} }} }}"


@pytest.mark.parametrize("rules", ["proteus", "lone-wolf"])
@pytest.mark.parametrize(
    ("sections", "section", "words"),
    [
        (
            [to(2), to(f"3, {KEY}", 8), to(9, do=GIVE_KEY)],
            2,
            "to 3 can never open. It needs Key, but ‘Key’ comes only from section 3",
        ),
        (
            [to(f"2, {FLAG}", 8), to(9, do='{ flag = "told" }')],
            1,
            "the flag ‘told’, but ‘told’ comes only from section 2",
        ),
        ([to(2, do=GIVE_KEY), to(3, do='{ lose = "Key" }'), to(f"9, {KEY}", 8)], 3, "lost on the way, in section 2"),
        ([to(2, do=gold(3)), to(1, "9, pay = 5", 8)], 2, "can have only 3 there"),
        ([to(2, 3), to(4, do=gold(3)), to(4, do=gold(4)), to("9, pay = 5", 8)], 4, "can have only 4 there"),
        ([to("2, pay = 2", 8, do=gold(6)), to("9, pay = 5", 8)], 2, "can have only 4 there"),
        ([to("9, if = { at_least = { days = 2 } }", 8, do="{ change = { days = 1 } }")], 1, "`days` at least 2"),
        ([to(2, do=GIVE_KEY), to('9, if = { lacks = "Key", has = "Key" }', 8)], 2, "to 9 can never open"),
    ],
)
def test_no_route_wins(faults, rules, sections, section, words):
    [fault] = faults(*sections, head='counters = "days"', rules=rules)
    assert (fault.section, fault.is_error) == (section, True)
    assert fault.message.startswith("No route wins") and words in fault.message


@pytest.mark.parametrize(
    ("least", "do", "most"), [(24, "", None), (25, "", 24), (23, "{ change = { strength = -2 } }", 22)]
)
def test_a_score_that_no_hero_has(faults, least, do, most):
    found = faults(to(f"9, if = {{ at_least = {{ strength = {least} }} }}", 8, do=do))
    assert [f"only {most} there" in fault.message for fault in found] == ([True] if most else [])


def test_a_kit_that_kills(faults):
    [fault] = faults(to(9), head="hero.kit = [{ change = { strength = -99 } }]")
    assert fault.message.startswith("No route wins")


def test_a_lost_point_of_a_score_is_not_taken_for_no_route(faults):
    def tiring(points):
        return f"{{ change = {{ dexterity = -{points} }} }}"

    last = to("9, if = { at_least = { dexterity = 10 } }", 8, do=tiring(2))
    for fork in (to(f"2, do = [{tiring(1)}]", 6), to(6, f"2, do = [{tiring(1)}]")):
        assert faults(fork, to(3), to(4), to(5), last, to(2)) == []


def test_a_fight_that_cannot_be_won(faults):
    [fault] = faults(to(2), to(9, do='{ fight = [{ name = "God", skill = 99, health = 99 }] }'))
    assert (fault.section, fault.message.startswith("No route wins")) == (2, True)


@pytest.mark.parametrize(
    "sections",
    [
        [to(2, f"9, {KEY}"), to(1, do=GIVE_KEY)],
        [to(2, "9, pay = 5"), to(1, do="{ change = { gold = 1 }, again = true }")],
        [to("9, if = { below = { dexterity = 8 } }", 8)],
        [to(2, 3), to(3, do=GIVE_KEY), to(f"9, {KEY}", '8, if = { lacks = "Key" }')],
        [to(2, 3), to(3, do=GIVE_KEY), to(f"4, {KEY}", 8), to(5), to(f"9, {KEY}")],
        [to(2, do=gold(5)), to("9, pay = 5")],
        [to('1, if = { roll = "1-5" }', "9, if = { roll = 6 }", do="{ roll = true }")],
    ],
)
def test_a_sound_book(faults, sections):
    assert faults(*sections) == []


def test_a_search_that_gives_up_only_warns(faults, monkeypatch):
    monkeypatch.setattr(winning, "MOST_STEPS", 50)
    [fault] = faults(to(1, "9, pay = 900", 8, do="{ change = { gold = 1 }, again = true }"))
    assert not fault.is_error and "gave up" in fault.message and "choice to 9" in fault.message


@pytest.mark.parametrize(
    ("sections", "section", "words"),
    [
        ([to(2, 9), to(3), to(4), to(5), to(4)], 4, "go round between it and 5"),
        ([to(2, 9), to(2)], 2, "turn to it again"),
        (
            [to(2, 3), to(3, do=GIVE_KEY), to(f"9, {KEY}")],
            3,
            "comes by 1 can be left with no way out: the choice to 9 needs Key",
        ),
        ([to(2, do='{ offer = "Key" }'), to(f"9, {KEY}")], 2, "no way out"),
        ([to(3, "2, pay = 1", do=gold(5)), to(3), to("9, pay = 5")], 3, "needs 5 Gold"),
        ([to(2, 3), to(3, do='{ flag = "told" }'), to(4), to(3, f"9, {FLAG}")], 4, "go round sections 3 and 4"),
        ([to("9, if = { lucky = true }", do='{ test = "fate" }')], 1, "no way out"),
        ([to("9, if = { above = { dexterity = 7 } }")], 1, "no way out"),
    ],
)
def test_a_place_that_cannot_be_left(faults, sections, section, words):
    [fault] = [fault for fault in faults(*sections) if fault.is_error]
    assert (fault.section, words in fault.message) == (section, True), fault


def test_one_fault_hides_no_other(faults):
    start = to(2, 4, 7, text="Lose 3 Strength points.")
    found = faults(start, to(f"3, {KEY}", 8), to(9, do=GIVE_KEY), to(5, do='{ restore = "luck" }'), to(4))
    expected = ("The words say", "leads to 7", "No route wins", "‘luck’", "go round")
    assert [words in fault.message for words, fault in zip(expected, found, strict=True)] == [True] * 5


@pytest.mark.parametrize(
    ("text", "do", "words"),
    [
        ("Lose 3 Strength points.", "", "Add { change = { strength = -3 } }"),
        ("You *lose three*\nStrength points.", "{ change = { strength = -2 } }", "the steps say to lose 2 Strength"),
        ("Gain 1 Fate point.", "{ change = { fate = -1 } }", "the steps say to lose 1 Fate"),
        ("Lose 1 Dexterity and 2 Strength.", "{ change = { strength = -2 } }", "lose 1 Dexterity, but no step"),
        ("You find 5 gold pieces.", gold(4), "the steps say to gain 4 Gold"),
        ("You find two Meals.", "", 'give = "Meal", count = 2'),
        ("Lose 3 Strength points.", "{ change = { strength = -3 } }", None),
        ("Lose 3 Strength.", "{ change = { strength = -1 } }, { change = { strength = -2 } }", None),
        ("You find 5 gold and two Meals.", '{ offer = { items = ["Meal", "Meal"], gold = 5 } }', None),
        ('"Pay me 5 gold," he says. You do not lose 2 Strength.', "", None),
    ],
)
def test_words_without_their_step(faults, text, do, words):
    found = faults(to(9, do=do, text=f"A hall.\n\n{text}"))
    assert [(fault.is_error, fault.line, words in fault.message) for fault in found] == [(False, 7, True)][
        : bool(words)
    ]


def test_words_may_tell_of_the_choice_before(faults):
    assert faults(to("2, pay = 2", do=gold(2)), to(9, text="You hand over 2 gold.")) == []
