"""Throws that pick a section or set a loss, as the importer reads them and the referee plays them."""

import pytest

from tests.importers.printed.wordings import FRENCH, ITALIAN
from tests.player import Player
from turnto import api
from turnto import session as sessions
from turnto.book.loading import load_rules
from turnto.importers.printed import import_printed
from turnto.storage.library import LoadedBook


@pytest.fixture
def play(tmp_path):
    """Starts a hero with Skill 8, Stamina 20 and Luck 9 in a first section with that text."""

    def run(text, last="Dawn comes."):
        link = "Rendez-vous au 5." if FRENCH in text else "Vai al 5." if ITALIAN in text else "Turn to 5."
        filler = FRENCH if FRENCH in text else ITALIAN if ITALIAN in text else "You walk on. "
        rest = "".join(f"\n\n{number}\n\n{filler}{link}" for number in (2, 3, 4))
        path = tmp_path / "tale.txt"
        path.write_text(f"1\n\n{text}{rest}\n\n5\n\n{last}\n", encoding="utf-8")
        loaded = LoadedBook(import_printed(path, "fighting-fantasy").book, load_rules("fighting-fantasy"))
        options = sessions.GameOptions(seed=1, quick=True, autosave=False)
        player = Player(api.Game(sessions.start_named(loaded, options, None), []))
        player.do("set skill 8 8", "set stamina 20 20", "set luck 9 9")
        return player

    return run


def after(player, faces):
    """The sections that are open, and the Stamina lost, after a throw of those faces."""
    before = player.health
    player.do("goto 1", f"dice {faces}", "roll")
    return "".join(map(str, player.open)), before - player.health


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        (
            "Roll one die. If you roll a 1 or 2, turn to 2. If you roll 3-5, turn to 3. On a 6, turn to 4.",
            "2 2 3 3 3 4",
        ),
        ("Throw a dice: on a roll of 1, 3 or 6 turn to 2; on a roll of 2, 4, or 5 turn to 3.", "2 3 2 3 3 2"),
        ("Roll 1d6. If the result is odd, turn to 2. If even, turn to 3.", "2 3 2 3 2 3"),
        ("Roll a die. If you roll an even number, you slip. Turn to 2. Otherwise you cross. Turn to 3.", "3 2 3 2 3 2"),
        ("Roll a six-sided die.\n\n1-2: Turn to 2\n\n3 to 4: Turn to 3\n\n5 or 6: Turn to 4", "2 2 3 3 4 4"),
        ("Roll one die. Turn to 2 if you roll four or less, or to 3 if you roll higher.", "2 2 2 2 3 3"),
        ("Roll one die and add 2. If the total is less than 6, turn to 2. If not, turn to 3.", "2 2 2 3 3 3"),
        ("Roll a die and add your SKILL. If the total is 13+, turn to 2. If it is lower, turn to 3.", "3 3 3 3 2 2"),
        (
            "Roll the dice. If you get a six, turn to 2. If you get a 1, turn to 3. Anything else, turn to 4.",
            "3 4 4 4 4 2",
        ),
        ("Roll a die. If it is between 2 and 5, turn to 2. If you roll any other number, turn to 3.", "3 2 2 2 2 3"),
        ("Roll one die. If you roll 1 or 2, 3 rats bite you: turn to 2. If you don't, turn to 3.", "2 2 3 3 3 3"),
        ("Roll one die. 1-3, turn to 2, 4-6, turn to 3.", "2 2 2 3 3 3"),
        ("Roll one die. Odds? Turn to 2. Evens? Turn to 3.", "2 3 2 3 2 3"),
        (
            "Roll one die. A roll of 5 or more means that it holds (turn to 2). Less than 5 and it snaps (turn to 3).",
            "3 3 3 3 2 2",
        ),
        (
            "Roll a die. On a 6, turn to 2. On 1-5 you hide. Will you go left (turn to 3) or right (turn to 4)?",
            "34 34 34 34 34 2",
        ),
        (
            "To go home, turn to 4. Or roll a die. On a 1, turn to 2. If you do not roll a 1, turn to 3.",
            "24 34 34 34 34 34",
        ),
        ("Roll one die. If you roll 1-2, turn to 2. If you roll 5-6, turn to 3.", "2 2 23 23 3 3"),
        (
            f"{FRENCH}Lancez un dé. Si vous obtenez de 1 à 4, rendez-vous au 2. "
            "Si vous faites un 5 ou un 6, rendez-vous au 3.",
            "2 2 2 2 3 3",
        ),
        (
            f"{FRENCH}Jetez un dé : si le résultat est pair, rendez-vous au 2 ; s'il est impair, rendez-vous au 3.",
            "3 2 3 2 3 2",
        ),
        (f"{ITALIAN}Lancia un dado: se esce 1 o 2, vai al 2. Se il risultato è 3 o più, vai al 3.", "2 2 3 3 3 3"),
        (f"{ITALIAN}Tira 1d6. Se il risultato è pari, vai al 2, altrimenti vai al 3.", "3 2 3 2 3 2"),
        (f"{ITALIAN}Tira un dado. Se ottieni da 1 a 3 sei salvo: vai al 2. Con 4-6 vai al 3.", "2 2 2 3 3 3"),
    ],
)
def test_one_die_picks_the_way(play, text, ways):
    player = play(text)
    assert " ".join(after(player, face)[0] for face in range(1, 7)) == ways


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        ("Roll two dice. If the total is 7 or less, turn to 2. If the total is 8 or more, turn to 3.", "233"),
        ("Roll two dice. Is the total higher than your SKILL? If so, turn to 3. If not, turn to 2.", "223"),
        ("Roll two dice. If the numbers match, turn to 2. If they are different, turn to 3.", "323"),
        ("Roll 2 dice. If you roll a double, turn to 2. If not, turn to 3.", "323"),
        ("Roll two dice. If you roll the same number on both dice, turn to 2. Otherwise, turn to 3.", "323"),
        (
            "Throw two dice. If the sum is less than your SKILL, turn to 2. If that is the same or greater, go to 3.",
            "233",
        ),
        (
            "Roll 2d6. If the total is less than or equal to your current SKILL score, turn to 2. "
            "If it is higher, turn to 3.",
            "223",
        ),
        (
            "Roll two dice and compare the total with your SKILL. If it is higher, turn to 3. Otherwise, turn to 2.",
            "223",
        ),
        ("Roll two dice. If your SKILL is greater than the total, turn to 2. If not, turn to 3.", "233"),
        ("Roll two dice and add 1. If this exceeds your LUCK, turn to 3. If it does not, turn to 2.", "223"),
        ("Roll a pair of dice. If you roll more than 7 but less than 9, turn to 2. Otherwise turn to 3.", "323"),
        (
            "Roll two dice and add the numbers together. If you score 2-8, turn to 2. If you score 9-12, turn to 3.",
            "223",
        ),
        (
            f"{FRENCH}Lancez deux dés. Si le total est inférieur ou égal à votre HABILETÉ, rendez-vous au 2. "
            "S'il est supérieur, rendez-vous au 3.",
            "223",
        ),
        (
            f"{ITALIAN}Lancia due dadi. Se il totale è inferiore alla tua Abilità, vai al 2. "
            "Se è uguale o superiore, vai al 3.",
            "233",
        ),
    ],
)
def test_two_dice_pick_the_way(play, text, ways):
    player = play(text)
    assert "".join(after(player, faces)[0] for faces in ("3 4", "4 4", "4 5")) == ways
    assert player.score("luck") == (9, 9)


@pytest.mark.parametrize(
    ("text", "faces", "loss"),
    [
        ("Roll one die and lose that many STAMINA points.", "5", 5),
        ("Roll two dice and deduct the total from your STAMINA.", "2 5", 7),
        ("Roll one die. This is the number of STAMINA points you lose.", "5", 5),
        ("Roll a die to see how much STAMINA you lose.", "5", 5),
        ("Roll one die and reduce your STAMINA by the number rolled.", "5", 5),
        ("Lose 1d6 STAMINA.", "5", 5),
        ("Lose 1d6 + 1 STAMINA points.", "5", 6),
        ("Lose 1d6-1 STAMINA points.", "5", 4),
        ("Lose 1d3 STAMINA.", "5", 3),
        ("You take 1D6+2 damage.", "5", 7),
        ("Lose 1-6 STAMINA points (roll one die).", "5", 5),
        ("Lose one die's worth of STAMINA.", "5", 5),
        ("Roll one die, add 2, and lose this many STAMINA points.", "5", 7),
        ("Roll one die and subtract 2. Deduct the result from your STAMINA.", "1", 0),
        ("Roll one die and halve the result, rounding up. Lose that many STAMINA points.", "5", 3),
        ("Roll one die and lose half that many STAMINA points, rounding down.", "5", 2),
        ("Roll one die, halve it and add 1. You lose that much STAMINA.", "5", 4),
        (
            "Roll one die. This is the number of darts that hit you. Each dart causes 2 STAMINA points of damage.",
            "5",
            10,
        ),
        ("Roll one die for the number of bees that sting you, and lose 1 STAMINA point for each sting.", "5", 5),
        ("Roll a die. On a 1-3, lose 4 STAMINA points. On a 4-6, lose 1 STAMINA point.", "5", 1),
        ("Roll a die. If you roll 5 or 6, a stone hits you: lose 3 STAMINA points.", "5", 3),
        (f"{FRENCH}Lancez un dé et retranchez le résultat de votre total d'ENDURANCE. Rendez-vous au 2.", "5", 5),
        (f"{ITALIAN}Lancia un dado e perdi altrettanti punti di Resistenza. Vai al 2.", "5", 5),
    ],
)
def test_the_dice_set_a_loss(play, text, faces, loss):
    player = play(text if text.endswith(" 2.") else f"{text} If you are still alive, turn to 2.")
    assert player.health == 20
    assert after(player, faces) == ("2", loss)


def test_a_loss_that_a_throw_applies_has_no_option_of_its_own(play):
    assert "choose 2" not in play("Roll a die. On a 6, lose 3 STAMINA points. Turn to 2.").can


@pytest.mark.parametrize(
    "text",
    [
        "The men are playing dice. If you have 2 Gold Pieces, turn to 2. Otherwise, turn to 3.",
        "Roll one die and add 2 if you have a rope. If the total is 4 or less, turn to 2. Otherwise, turn to 3.",
        "Roll two dice, adding the gold that you gave. If you roll 2-9, turn to 2. If you roll 10 or more, turn to 3.",
        "Roll one die and deduct the result from its STAMINA. To stay, turn to 2. To run, turn to 3.",
        "Roll one die for the number of guards. If one of them sees you, turn to 2. Otherwise, turn to 3.",
        "Roll one die. If you roll 7-9, turn to 2. If you roll 10-12, turn to 3.",
    ],
)
def test_what_is_not_plain_shuts_and_costs_nothing(play, text):
    player = play(text)
    assert sorted(player.open) == [2, 3]
    assert after(player, "3 3") == ("23", 0)


FORK = "Roll one die. If you roll 1 or 2, turn to 2. If you roll 3 to 6, turn to 3."


def test_the_odds_are_shown_and_the_ways_wait_for_the_roll(play):
    player = play(FORK)
    assert [round(outcome["chance"], 2) for outcome in player.reply["odds"]] == [0.33, 0.67]
    assert "Roll first." in player.refused("turn 2")
    player.do("dice 5", "roll 1")
    assert "Needs a roll of 1–2." in player.refused("turn 2")


def test_a_later_throw_does_not_change_the_way_but_goto_and_undo_do(play):
    player = play(FORK)
    player.do("dice 1", "roll", "dice 6 6", "roll")
    assert list(player.open) == [2]
    player.do("goto 3", "undo")
    assert player.section == 1


def test_the_score_counts_as_it_was_at_the_throw(play):
    player = play("Roll two dice. If the total is less than your SKILL, turn to 2. Otherwise, turn to 3.")
    player.do("dice 3 4", "roll", "set skill 5")
    assert list(player.open) == [2]


def test_a_second_throw_is_compared_with_the_first(play):
    player = play(
        "Roll two dice. Now roll the dice again. If the second total is higher, turn to 2. If not, turn to 3."
    )
    assert [after(player, faces)[0] for faces in ("3 4 3 4", "3 4 4 4")] == ["3", "2"]


def test_an_outcome_that_is_a_death_leaves_it_to_the_player(play):
    player = play("Roll one die. On a 1, you fall and your adventure ends here. Otherwise, turn to 2.")
    assert "end dead" not in player.can
    assert after(player, "1") == ("", 0)
    assert player.status == "playing"
    assert "end dead" in player.can


def test_a_loss_for_the_unlucky_waits_for_the_test(play):
    player = play("Test your Luck. If you are Unlucky, roll one die and lose that much STAMINA. Turn to 2.")
    assert after(player, "6 6") == ("2", 0)
    player.do("dice 4", "roll")
    assert player.health == 16


def test_a_throw_for_each_round_can_be_made_again(play):
    player = play("EEL SKILL 5 STAMINA 4\n\nEach round, roll a die. On a 6, lose 2 STAMINA. If you win, turn to 2.")
    player.do("dice 6 1 6", "roll", "roll", "roll")
    assert player.health == 16


@pytest.mark.parametrize("way_out", ["goto 2", "undo"])
@pytest.mark.parametrize(("words", "status"), [("You are dead.", "dead"), ("You have won!", "won")])
def test_an_ending_can_be_left(play, words, status, way_out):
    player = play("Turn to 5, or turn to 2.", last=words)
    player.do("turn 5")
    assert player.status == status
    player.do(way_out)
    assert (player.status, player.health) == ("playing", 20)


def test_a_death_by_wounds_cannot_be_left_by_goto(play):
    player = play(FORK)
    player.do("set stamina 0")
    assert "over" in player.refused("goto 2")


def test_a_hint_shuts_nothing(play):
    player = play("If you have a Brass Key, turn to 2. If you do not, turn to 3.")
    hints = {action["command"]: action["hint"] for action in player.reply["actions"]}
    assert (hints["turn 2"], hints["turn 3"], sorted(player.open)) == ("Brass Key", None, [2, 3])


def test_a_number_from_the_table_picks_the_way_under_lone_wolfs_rules(section):
    asked = "Pick a number from the Random Number Table for the tide. On 0-4, turn to 1. On 5-9, turn to 3."
    reasons = [choice.reason for choice in section(asked, "lone-wolf").choices]
    assert reasons == ["Needs a roll of 0–4.", "Needs a roll of 5–9."]
