"""Choices that need an item, and sections that end the story."""

import pytest

from tests.importers.printed.wordings import FRENCH, ITALIAN
from turnto.book.loading import load_rules
from turnto.importers.printed.language import language_of
from turnto.importers.printed.links import link_style_of
from turnto.importers.printed.sections import SectionMaker


def made(text, **place):
    maker = SectionMaker(load_rules("fighting-fantasy"), link_style_of(text), language_of(text))
    return maker.make(text, text.split("\n"), None, **place)


@pytest.mark.parametrize(
    ("text", "hints"),
    [
        ("If you have a Brass Key, turn to 2. If you do not have a Brass Key, turn to 3.", {2: "Brass Key"}),
        ("If you have a net, turn to 2. If you lack a net, or if you do not care to throw it, turn to 3.", {2: "Net"}),
        ("Do you have a lamp? If so, turn to 2. If not, turn to 3.", {2: "Lamp"}),
        ("Do you own a lamp? If not, turn to 3. If you do, turn to 2.", {2: "Lamp"}),
        ("Have you got any salt with you?\nYes: turn to 2\nNo: turn to 3", {2: "Salt"}),
        ("Are you carrying a coil of rope? Turn to 2. Otherwise, turn to 3.", {2: "Coil of rope"}),
        (
            "Did you pick up the tin whistle earlier? If you did, turn to 2. If you didn't, turn to 3.",
            {2: "Tin whistle"},
        ),
        ("If you are wearing the Fox Mask turn to 2, otherwise turn to 3.", {2: "Fox Mask"}),
        ("If you picked up a bone and wish to throw it, turn to 2. To run, turn to 3.", {2: "Bone"}),
        ("If you have found a hammer and a chisel, turn to 2.", {2: "Hammer and a chisel"}),
        ("If you have a bow and arrows, turn to 2.", {2: "Bow and arrows"}),
        ("If you've still got the map, turn to 2. If you have lost it, turn to 3.", {2: "Map"}),
        ("If you have garlic, turn to 2. If you have a Potion of Luck, turn to 3.", {2: "Garlic", 3: "Potion of Luck"}),
        ("Should you possess a mirror, turn to 2; should you not, turn to 3.", {2: "Mirror"}),
        ("Turn to 2 if you have a torch, or to 3 if you do not.", {2: "Torch"}),
        ("If you don't have a torch, turn to 3. Otherwise, turn to 2.", {2: "Torch"}),
        ("If you have no torch, turn to 3. If you do, turn to 2.", {2: "Torch"}),
        ("Will you throw a net, if you have one (turn to 2), or run (turn to 3)?", {2: "Net"}),
        ("Will you run (turn to 3) or use a net (if you have one) (turn to 2)?", {2: "Net"}),
        ("The lock needs a square key. If you have one, turn to 2. If not, turn to 3.", {2: "Square key"}),
        ("You will need the moon stone. If you have it, turn to 2. If not, turn to 3.", {2: "Moon stone"}),
        ("Will you use:\nA comb? Turn to 2\nSome soap? Turn to 3\nNone of these? Turn to 4", {2: "Comb", 3: "Soap"}),
        (
            "Do you have any of the following?\nComb (turn to 2)\nSoap (turn to 3)\nIf not, turn to 4.",
            {2: "Comb", 3: "Soap"},
        ),
        ("Will you try a Potion of:\nSleep? Turn to 2\nPower? Turn to 3", {2: "Potion of Sleep", 3: "Potion of Power"}),
        ("If you have a comb, turn to 2, or a brush, turn to 3. If neither, turn to 4.", {2: "Comb", 3: "Brush"}),
        ("To drink a Potion of Sleep, turn to 2. To use the stairs, turn to 3.", {2: "Potion of Sleep"}),
        ("If you have a pole, you vault across. Turn to 2. If not, you swim. Turn to 3.", {2: "Pole"}),
        ("If you have a pole, you vault across. Turn to 2. If you would rather swim, turn to 3.", {2: "Pole"}),
        ("If there is a candle in your backpack, turn to 2. If not, turn to 3.", {2: "Candle"}),
        ("If you have the Sun Disc in your possession, turn to 2.", {2: "Sun Disc"}),
        ("If you have holy water, turn to 2.", {2: "Holy water"}),
        ("Will you:\nUse the Ice Wand? Turn to 2\nThrow the Dwarf a coin? Turn to 3", {2: "Ice Wand"}),
        ("If you did not buy the lamp, turn to 3. If you did, turn to 2.", {2: "Lamp"}),
        ("If you have any Provisions left, turn to 2.", {2: "Meal"}),
        ("If you have 2 or more pearls, turn to 2.", {2: "Pearls"}),
        (f"{FRENCH}Si vous possédez une clé d'argent, rendez-vous au 2. Sinon, rendez-vous au 3.", {2: "Clé d'argent"}),
        (
            f"{FRENCH}Avez-vous une corde ? Si oui, rendez-vous au 2. Si vous n'en avez pas, rendez-vous au 3.",
            {2: "Corde"},
        ),
        (f"{ITALIAN}Se hai una Fune e vuoi usarla, vai al 2. Se non hai una Fune, vai al 3.", {2: "Fune"}),
        (f"{ITALIAN}Possiedi l'anello di rame? Se sì, vai al 2, altrimenti vai al 3.", {2: "Anello di rame"}),
    ],
)
def test_the_choice_that_needs_an_item_has_a_hint(text, hints):
    assert {choice.to: choice.hint for choice in made(text).choices if choice.hint} == hints


@pytest.mark.parametrize(
    "asked",
    [
        "If you have already been here,",
        "If you have more than 6 STAMINA,",
        "If you have a SKILL of 9 or more,",
        "If you have 3 Gold Pieces,",
        "If you have had enough,",
        "If you have killed the troll,",
        "If you have the codeword Heron,",
        "If you have the Fire spell,",
        "If you have a better idea,",
        "If you have any STAMINA left,",
        "If you have found the secret door,",
        "If you took the left path,",
        "If you have to run,",
        "If you have no torch,",
        "If you carry on north,",
        "If you hold your breath,",
        "Have you met the ferryman? If so,",
        "If you have a shield, it takes the blow. Either way,",
        "If you have a shield, lose only 1 STAMINA. Now",
        "If you have a lamp, it breaks. If you wish to go on,",
        f"{FRENCH}Si vous avez déjà visité la tour, rendez-vous au 4.",
        f"{ITALIAN}Se hai la parola chiave Airone, vai al 4.",
    ],
)
def test_what_needs_no_item_has_no_hint(asked):
    choices = made(f"{asked} turn to 2.").choices
    assert choices
    assert not any(choice.hint for choice in choices)


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("The roof falls in. Your adventure ends here.", "death"),
        ("Your quest has come to a soggy end.", "death"),
        ("The water closes over you, and you drown.", "death"),
        ("The ship sails without you. You have failed.", "failure"),
        ("The bell rings again. Congratulations!", "victory"),
        ("Your adventure ends in victory.", "victory"),
        (f"{FRENCH}Votre aventure s'achève ici.", "death"),
        (f"{ITALIAN}La tua avventura finisce qui.", "death"),
        ("The room is quiet.", None),
        ("Turn to the section with the number on the key, or your adventure ends here.", None),
        ("If you know the answer, you know where to go. If not, you die.", None),
        ("You have won! Go back to the paragraph you came from.", None),
        ("Your adventure ends here, unless you turn to 3.", None),
        ("You are richly rewarded as a hero, and your quest is over.", None),
        ("EEL SKILL 5 STAMINA 4\nIt means to kill you.", None),
    ],
)
def test_only_a_plain_ending_is_marked(text, ending):
    assert made(text).ending == ending


def test_the_last_section_is_the_victory_where_it_reads_like_one():
    assert made("You are richly rewarded as a hero, and your quest is over.", is_last=True).ending == "victory"
    assert made("No hero could escape this. You are dead.", is_last=True).ending != "victory"
    assert made("The dog has you. Your adventure ends here.", is_last=True).ending == "death"
    assert made("You walk home. The End.", is_last=True).ending is None
