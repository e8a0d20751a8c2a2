"""The items, Meals and gold that a section offers, and the kit that a hero starts with."""

import pytest

from tests.player import Player
from turnto import api

RULES = "Roll one die and add 6 for your SKILL. Roll two dice and add 12 for your STAMINA."
FRENCH = "Vous êtes dans la forêt et vous avez une longue route devant vous. Rendez-vous au {}."
ITALIAN = "Sei nel bosco e non hai tempo per una sosta, che è un lusso. Vai al {}."
ENGLISH = "You are in the wood, and it is a long way to the inn. Turn to {}."


def book_of(intro, second, link=ENGLISH, first=""):
    return f"{intro}\n\n1\n\n{first} {link.format(2)}\n\n2\n\n{second}\n\n{link.format(3)}\n\n3\n\n{link.format(1)}\n"


def listing(names, gold):
    counted = [name if names.count(name) == 1 else f"{names.count(name)} {name}" for name in dict.fromkeys(names)]
    return ", ".join([*counted, *([f"{gold} gold"] if gold else [])])


def offered(section):
    offers = [step.offer for step in section.do if step.offer]
    return listing([name for offer in offers for name in offer.items], sum(offer.gold for offer in offers))


def kit_of(book):
    steps = book.hero.kit
    return listing([name for step in steps for name in step.gives], sum(s.change["gold"] for s in steps if s.change))


OFFERS = {
    "In the trunk you find a Rope and a Whistle. You may take either or both.": "Rope, Whistle",
    "You find a coil of rope, a small, rusty key and twenty-five gold pieces.": "Rope, Rusty Key, 25 gold",
    "You find a sock holding 7 Gold Pieces (add 7 Gold Pieces to your purse).": "7 gold",
    "You find a gold ring and a gold coin.": "Gold Ring, 1 gold",
    "You find a ruby worth 20 Gold Pieces.": "Ruby",
    "You find 3 grey pearls in the mud, and a dagger lying beside them.": "3 Grey Pearl, Dagger",
    "You find a vial filled with a strange blue liquid.": "Vial of Blue Liquid",
    "Add the weathercock to your Equipment List.": "Weathercock",
    "Note the HORN OF THE MARSH on your Adventure Sheet.": "Horn of the Marsh",
    "She hands you a potion of strength and enough food for two meals.": "Potion of Strength, 2 Meal",
    "The abbot rewards you with a hundred Gold Pieces.": "100 gold",
    "You are given 3 Provisions.": "3 Meal",
    "You pocket the brass compass.": "Brass Compass",
    "A silver flute hangs on a nail. You may take it if you wish.": "Silver Flute",
    "On the shelf are a lantern and an iron spike. Take whatever you want.": "Lantern, Iron Spike",
    "A search of the body turns up 4 Gold Pieces and a bone whistle.": "Bone Whistle, 4 gold",
    "Inside is a Moon Thimble.": "Moon Thimble",
    "The chest contains:\n\nA helmet\n\n12 Gold Pieces\n\nA jar of bees": "Helmet, Jar of Bees, 12 gold",
    "You may take any of the following:\n\n- Grappling iron\n\n- 2 Meals": "Grappling Iron, 2 Meal",
    "You find an iron key. You put the key in your backpack.": "Iron Key",
    "If you win, you find 5 Gold Pieces.": "5 gold",
    "He holds out a copper bracelet. If you accept, add it to your Adventure Sheet.": "Copper Bracelet",
    "He drops a shield, which you may take.": "Shield",
    "The imp has 2 Gold Pieces and a copper key, which you take.": "Copper Key, 2 gold",
    "You find a stuffed parrot, which you may take with you.": "Stuffed Parrot",
    "You can take any of the following items: a hammer, a brass bell, 6 Gold Pieces.": "Hammer, Brass Bell, 6 gold",
    "A sword lies on the altar. Its edge is cold. You take it.": "Sword",
    "If you wish to take the ring, add it to your Equipment List and turn to 1.": "Ring",
    "You have found the Eye of the Heron!": "Eye of the Heron",
    "Gain 1 LUCK point and 5 Gold Pieces.": "5 gold",
    "A lamp hangs over a stair. You may take this path.": "",
    "You find the key does not fit.": "",
    "You put the key in the lock.": "",
    "You find a Giant Spider waiting.": "",
    "You see the miller, who is carrying an Axe.": "",
    "You see a sword on the wall.": "",
    "You find a door, and beyond it a stair.": "",
    "You find yourself in a room with a lamp.": "",
    "You find a dead man with a knife in his back.": "",
    "You find a rope bridge.": "",
    "You find a ring of standing stones.": "",
    "You do not find a key.": "",
    "He gives you a long look.": "",
    "You take the lantern from your backpack.": "",
    "You may take the left path.": "",
    "You pick up your sword.": "",
    "If you want to take the silver cup, turn to 1.": "",
    "He offers you a dagger for 3 Gold Pieces.": "",
    "You may buy any of the following:\n\nRope 2 Gold Pieces\n\nLamp 3 Gold Pieces": "",
    "Add 2 to your LUCK on your Adventure Sheet.": "",
    "Note the codeword HERON on your Adventure Sheet.": "",
    "Note on your Adventure Sheet that the eel wore a ring.": "",
    "Cross the Rope off your Adventure Sheet.": "",
    "It will cost you 5 Gold Pieces.": "",
    "'Bring me his head and I will give you 50 Gold Pieces.'": "",
}
OTHER_OFFERS = [
    (FRENCH, "Vous trouvez une petite clé d'argent et 5 Pièces d'Or.", "Clé d'argent, 5 gold"),
    (FRENCH, "Il vous tend une épée rouillée. Ajoutez l'épée à votre Feuille d'Aventure.", "Épée rouillée"),
    (FRENCH, "Une lanterne pend au mur. Vous pouvez la prendre.", "Lanterne"),
    (FRENCH, "Vous trouvez une porte. Vous ne trouvez pas de clé.", ""),
    (ITALIAN, "Trovi una vecchia chiave di ferro e 5 monete d'oro.", "Chiave di ferro, 5 gold"),
    (ITALIAN, "Ti porge un'ascia e due razioni.", "Ascia, 2 Meal"),
    (ITALIAN, "Sul tavolo c'è un pugnale. Puoi prenderlo.", "Pugnale"),
    (ITALIAN, "Ti trovi in una stanza. Non trovi una chiave.", ""),
]
KITS = {
    "You begin your adventure with a sword, a lantern and 12 Gold Pieces. You also have 4 Provisions.": (
        "Sword, Lantern, 4 Meal, 12 gold"
    ),
    "You are armed with a sword and are dressed in leather armour. You have a backpack to hold your Provisions.": (
        "Sword, Leather Armour, Backpack"
    ),
    "You start with enough Provisions for ten meals. You may never carry more than 12 Provisions.": "10 Meal",
    "Your backpack contains enough food for 5 meals.": "5 Meal",
    "You start the game with the following:\n\nA sword\n\nA tinderbox\n\n20 Gold Pieces": "Sword, Tinderbox, 20 gold",
    "Equipment: Sword, Shield, 3 Provisions, 8 Gold Pieces": "Sword, Shield, 3 Meal, 8 gold",
    "EQUIPMENT\n\nDagger\n\nRope\n\nGold: 15": "Dagger, Rope, 15 gold",
    "You set out with very little: a knife and two meals.": "Knife, 2 Meal",
    "Your only possessions are your trusty axe and a purse of 6 Gold Pieces.": "Axe, 6 gold",
    "You may eat at any time, and you start with 6 Provisions.": "6 Meal",
    "You carry a sword and wear leather armour.": "Sword, Leather Armour",
    "You begin with the following items: Sword, Lamp, Provisions (10).": "Sword, Lamp, 10 Meal",
    "You have a sword, and may find a shield or a bow.": "Sword",
    "You have no weapon. You may find a sword or a shield later.": "",
    "For example, if you have a sword and 3 Provisions, you may eat one.": "",
    "You have a long road ahead, and you have the king to thank.": "",
    "You start with one of the following:\n\nA bow\n\nA spear": "",
}
OTHER_KITS = [
    (FRENCH, "Vous commencez l'aventure avec une épée, une lanterne et 10 Repas.", "Épée, Lanterne, 10 Meal"),
    (FRENCH, "Votre équipement se compose d'une dague et de 5 Pièces d'Or.", "Dague, 5 gold"),
    (ITALIAN, "Inizi l'avventura con una spada, uno scudo e 10 monete d'oro.", "Spada, Scudo, 10 gold"),
    (ITALIAN, "Sei armato di un pugnale. Nello zaino hai 3 pasti.", "Pugnale, 3 Meal"),
]


@pytest.mark.parametrize(("link", "text", "wanted"), [*((ENGLISH, *case) for case in OFFERS.items()), *OTHER_OFFERS])
def test_offers(imported, link, text, wanted):
    assert offered(imported(book_of("", text, link), rules="fighting-fantasy").book.sections[2]) == wanted


@pytest.mark.parametrize(("link", "text", "wanted"), [*((ENGLISH, *case) for case in KITS.items()), *OTHER_KITS])
def test_kits(imported, link, text, wanted):
    assert kit_of(imported(book_of(text, "", link), rules="fighting-fantasy").book) == wanted


def test_a_thing_that_the_book_asks_for_is_offered(imported):
    found, asked = "You find a weathercock.", "If you have a weathercock, turn to 3."
    assert offered(imported(book_of(RULES, found)).book.sections[2]) == ""
    assert offered(imported(book_of(RULES, found, first=asked)).book.sections[2]) == "Weathercock"


def test_the_first_section_may_list_the_kit_and_then_does_not_offer_it(imported):
    first = "You pack your belongings (note a Lamp and 9 Gold Pieces on your Adventure Sheet). You find a key."
    book = imported(book_of(RULES, "", first=first)).book
    assert (kit_of(book), offered(book.sections[1]), book.sections[1].options) == ("Lamp, 9 gold", "Key", ())


def test_an_offer_is_taken_only_when_asked_once_and_after_the_fight_before_it(tmp_path):
    text = "He hands you a spear.\n\nRAT SKILL 0 STAMINA 1\n\nIf you win, you find 7 Gold Pieces."
    (path := tmp_path / "tale.txt").write_text(book_of(f"{RULES} You start with a lamp.", text))
    player = Player(api.play(str(path), seed=1, quick=True)).do("turn 2")
    assert player.items == ["Lamp"]
    player.do("take spear").refused("take gold")
    player.do("dice 1 1 6 6", "fight", "take gold", "goto 2", "dice 1 1 6 6", "fight")
    assert player.refused("take gold") and player.refused("take spear") and player.refused("choose 1")
    assert (player.items, player.chart["gold"]) == (["Lamp", "Spear"], 7)
