"""A book's own scores, and printed scores that are no foe's."""

import shutil

import pytest

from tests.importers.printed.test_offers import ENGLISH, FRENCH, ITALIAN, RULES, book_of
from tests.player import Player
from turnto import api, paths

FEAR = "Roll one die and add 6. This is your FEAR score. To Test your Fear, roll two dice."
COUNTED = {"dice": 0, "uncapped": True}


@pytest.mark.parametrize(
    ("link", "told", "story", "wanted"),
    [
        (ENGLISH, FEAR, "Test your Fear.", {"fear": {"plus": 6, "test_dice": 2}}),
        (ENGLISH, "Roll two dice. Add 3 and enter the total in the FAITH box.", "", {"faith": {"dice": 2, "plus": 3}}),
        (ENGLISH, "SEA LEGS roll 1 d6 add 4", "Test your SEA LEGS.", {"sea_legs": {"plus": 4, "test_dice": 2}}),
        (ENGLISH, "MAGIC: 2d6+6", "Lose 1 MAGIC point.", {"magic": {"dice": 2, "plus": 6}}),
        (ENGLISH, "Your TIME score starts at zero.", "Add 1 to your TIME.", {"time": COUNTED}),
        (ENGLISH, "You begin with 3 Honour points.", "Gain 1 Honour point.", {"honour": COUNTED | {"plus": 3}}),
        (ENGLISH, "You have an honour score, which starts at 2.", "Lose 1 honour.", {"honour": COUNTED | {"plus": 2}}),
        (
            ENGLISH,
            "Your initial FAITH is 1. It can never exceed 6.",
            "Gain 1 FAITH.",
            {"faith": {"dice": 0, "plus": 1, "most": 6}},
        ),
        (
            ENGLISH,
            "Roll one die and add 6. This is your FEAR score, the most that you can bear. Your FEAR starts at 0.",
            "Add 2 FEAR points.",
            {"fear": {"plus": 6, "from_zero": True}},
        ),
        (
            ENGLISH,
            "Roll one die and add 5 for your NERVE. Each time you Test your Nerve, deduct 1 point from it.",
            "Test your Nerve.",
            {"nerve": {"plus": 5, "test_dice": 2, "test_cost": 1}},
        ),
        (ENGLISH, "Add your SKILL score to get your Attack Strength score.", "You test your footing.", {}),
        (ENGLISH, "Now roll two dice and add 3. Lose 1d6 STAMINA.", "Now you lose heart.", {}),
        (ENGLISH, "You ride to Gull Point.", "At Gull Point you rest. Gull Point is cold, Gull Point is wet.", {}),
        (
            FRENCH,
            "Lancez un dé et ajoutez 6. C'est votre total de PEUR.",
            "Testez votre Peur.",
            {"peur": {"plus": 6, "test_dice": 2}},
        ),
        (ITALIAN, "Inizi con 4 punti di Onore.", "Perdi 1 punto di Onore.", {"onore": COUNTED | {"plus": 4}}),
    ],
)
def test_own_scores(imported, link, told, story, wanted):
    book = imported(book_of(f"{RULES}\n\n{told}", story, link), rules="fighting-fantasy").book
    assert {
        key: rule.model_dump(exclude_defaults=True, exclude={"name"}) for key, rule in book.scores.items()
    } == wanted


@pytest.fixture
def haunted(tmp_path):
    told = f"{RULES} {FEAR} Your TIME score starts at 0."
    (path := tmp_path / "tale.txt").write_text(book_of(told, "Add 3 to your TIME score. Test your Fear."))
    return path


def test_own_scores_are_played_under_the_familys_rules(haunted):
    player = Player(api.play(str(haunted), seed=1, quick=True)).do("turn 2", "set fear 8 10", "change fear +5")
    player.do("choose 2", "change time +20", "dice 1 2", "test fear")
    assert player.chart["stats"]["fear"] == {"current": 10, "initial": 10}
    assert (player.chart["stats"]["time"]["current"], player.reply["rules"]) == (23, "fighting-fantasy")


def test_the_stored_book_opens_by_itself_with_its_scores(haunted, tmp_path):
    api.play(str(haunted), seed=1)
    copy = shutil.copy(paths.books() / "tale.toml", tmp_path / "copy.toml")
    assert {"fear", "time"} < Player(api.play(str(copy), seed=1, quick=True)).chart["stats"].keys()


@pytest.mark.parametrize(
    ("link", "text", "foes"),
    [
        (ENGLISH, "A drover agrees to join you. Make a note of his scores:\n\nSKILL 8 STAMINA 14", []),
        (ENGLISH, "She is worth her fee. These are her attributes:\n\nSKILL 8 STAMINA 14", []),
        (ENGLISH, "Brom will fight by your side.\n\nBROM SKILL 8 STAMINA 14", []),
        (ENGLISH, "Brom joins you.\n\nBROM SKILL 8 STAMINA 14\n\nA rat attacks.\n\nRAT SKILL 5 STAMINA 4", [5]),
        (ENGLISH, "RAT SKILL 5 STAMINA 4\n\nYOUR DOG SKILL 7 STAMINA 6\n\nIf you win, go on.", [5]),
        (ENGLISH, "You are a toad. Your new scores are:\n\nSKILL 2 STAMINA 3", []),
        (ENGLISH, "For example, you might meet this:\n\nRAT SKILL 5 STAMINA 4", []),
        (ENGLISH, "Your companion flees.\n\nRAT SKILL 5 STAMINA 4", [5]),
        (ENGLISH, "Brom joins you as the rat leaps.\n\nRAT SKILL 5 STAMINA 4", [5]),
        (
            ENGLISH,
            "The rat is too quick for Brom to come with you.\n\nRAT SKILL 5 STAMINA 4\n\nIf you win, go on.",
            [5],
        ),
        (ENGLISH, "Your companion Brom turns on you.\n\nBROM SKILL 8 STAMINA 14", [8]),
        (ENGLISH, "The knight will join you if you beat him.\n\nKNIGHT SKILL 8 STAMINA 14", [8]),
        (FRENCH, "Le nain se joint à vous.\n\nNAIN HABILETÉ 8 ENDURANCE 14", []),
        (ITALIAN, "Il nano si unisce a te.\n\nNANO ABILITÀ 8 RESISTENZA 14", []),
    ],
)
def test_only_foes_start_a_fight(imported, link, text, foes):
    section = imported(book_of("", text, link), rules="fighting-fantasy").book.sections[2]
    assert [foe.skill for foe in section.foes] == foes


def test_a_tip_says_how_to_fight_an_ally(section):
    assert "`enemy 8 14 BROM`" in section("Brom joins you.\n\nBROM SKILL 8 STAMINA 14\n\nTurn to 3.").tip


def test_a_save_follows_a_book_whose_own_scores_are_edited(haunted):
    Player(api.play(str(haunted), seed=1, quick=True)).do("turn 2")
    stored = paths.books() / "tale.toml"
    stored.write_text(stored.read_text().replace("[scores.time]", "[scores.days]").replace("time = 3", "days = 3"))
    assert Player(api.resume()).chart["stats"].keys() == {"skill", "stamina", "luck", "fear", "days"}
