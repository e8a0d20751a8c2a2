"""Choices that use a thing from elsewhere in the book, and offers of things that the book asks for."""

import pytest

INTRO = "You begin with a short sword and a lantern."


@pytest.fixture
def third(imported):
    def run(text):
        sections = [
            "The road is long. Turn to 2.",
            "You find a silver mirror, a lantern, a runic sword and a rope. Turn to 3.",
            text,
            "If you have two gold thimbles, turn to 5. If you have an iron key, turn to 1.",
            "You are home.",
        ]
        book = "".join(f"\n\n{number}\n\n{words}" for number, words in enumerate(sections, 1))
        return imported(INTRO + book, rules="fighting-fantasy").book.sections[3]

    return run


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        ("To hold up a mirror", "Mirror"),
        ("If you strike at it with the runic sword", "Runic sword"),
        ("To lower your rope", "Rope"),
        ("To try the iron key", "Iron key"),
        ("To show him a gold thimble", "Gold thimble"),
        ("To strike with your sword", ""),
        ("To raise your lantern", ""),
        ("To hold up a turnip", ""),
        ("To buy a silver mirror", ""),
        ("To look at the mirror", ""),
        ("To take the bag with the rope", ""),
        ("A mirror hangs here. To try the mirror", ""),
        ("To hold up a bronze mirror", ""),
    ],
)
def test_a_choice_needs_what_it_puts_to_use(third, words, hint):
    section = third(f"{words}, turn to 4. To run, turn to 5.")
    assert [choice.hint for choice in section.choices] == [hint, ""]


@pytest.mark.parametrize(
    ("text", "hints"),
    [
        ("You try the iron key in vain. Turn to 4.", [""]),
        ("Which will you hold as you go in?\n\nA turnip? Turn to 4\n\nNothing? Turn to 5", ["Turnip", ""]),
        ("Do you wear a fur hat? If so, turn to 4. If not, turn to 5.", ["Fur hat", ""]),
        ("If you posess a fur hat, turn to 4. If not, turn to 5.", ["Fur hat", ""]),
    ],
)
def test_other_ways_of_asking(third, text, hints):
    assert [choice.hint for choice in third(text).choices] == hints


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("You find a small gold inlaid ring.", ["Gold Inlaid Ring"]),
        ("You find a gold thimble.", ["Gold Thimble"]),
        ("Under the mat is an iron key.", ["Iron Key"]),
        ("A spade leans on the fence, which you take.", ["Spade"]),
        ("You find a jade comb. You may take this odd trinket.", ["Jade Comb"]),
        ("You find a tin box and a whistle.", ["Whistle"]),
        ("It is a pine cone. You may take it.", ["Pine Cone"]),
        ("The mace is well made. You may take it.", ["Mace"]),
        ("She unhooks a horn and hands it to you.", ["Horn"]),
        ("You see a bell on a cord, and a flute. You may take both.", ["Bell", "Flute"]),
        ("You find a long bow.", ["Long Bow"]),
        ("You find a bent compass, which is useless.", []),
    ],
)
def test_an_offer_names_the_thing_itself(third, text, items):
    offers = [step.offer for step in third(f"{text} Turn to 4.").do]
    assert [(list(offer.items), offer.gold) for offer in offers] == ([(items, 0)] if items else [])


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("You sink to your knees and die.", "death"),
        ("You will make a tasty snack for her brood.", "death"),
        ("You are his servant for all eternity.", "death"),
        ("If you are lucky, you will be fed. Your quest ends here.", "death"),
        ("You have failed to save the mill, but the town cheers you.", None),
    ],
)
def test_plain_deaths(third, text, ending):
    assert third(text).ending == ending


@pytest.mark.parametrize("words", ["Roll on die", "Ro11 one die"])
def test_a_misspelt_throw(third, words):
    section = third(f"{words}. If you roll 1-3, turn to 4. If you roll 4-6, turn to 5.")
    assert [step.roll.dice for step in section.steps() if step.roll] == [1]
