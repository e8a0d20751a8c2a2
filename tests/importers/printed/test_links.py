import pytest


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("Turn to 14.", [14]),
        ("Go to 14, or return to 15.", [14, 15]),
        ("Leave by turning to 14 or go back to 15.", [14, 15]),
        ("Turn to14. Or turn to #15. Or turn to §16.", [14, 15, 16]),
        ("Turn to section 14, or turn to paragraph 15, or turn to page 16.", [14, 15, 16]),
        ("If you fall, turn at once to 14.", [14]),
        ("If you fall, turn 14.", [14]),
        ("TURN TO 14", [14]),
        ("If you fall, turn\nto\n14.", [14]),
        ("If you fall, turn to\n\n14\n\nIf not, turn to 15.", [14, 15]),
        ("Turn to 14 if you ring, or to 15 if you knock.", [14, 15]),
        ("Turn to 14 to ring or 15 if you knock.", [14, 15]),
        ("Will you go north (14), or take the ferry (15)?", [14, 15]),
        ("Tum to l4. Or turn t0 2o. Or retum to 1 5.", [14, 20, 15]),
        ("Turn to 14. If you slip, turn to 14 too.", [14]),
        ("Go to 14 without delay. Or turn with a sigh to 15.", [14, 15]),
        ("Will you go north (4O) or east (l5)?", [40, 15]),
        ("Turn to 14, 15 or 16.", [14, 15, 16]),
        ("You can open the door (14) or leave (15).", [14, 15]),
        ("Climb the stairs (14) or take the lift (15)?", [14, 15]),
        ("Wait? Turn to lo\nRun? Nowturn to—15", [10, 15]),
        ("You may take the Arrows (12) or the Meals (2).", []),
        ("You turn the dial to 14. It dates back to 1066. Wait your turn (2).", []),
        ("At dawn the ferryman's price will go to 14\nGold Pieces.", []),
        ("Raise your STAMINA to 14. Your SKILL will return to 9.", []),
        ("On the shelf are candles (14) and a Dagger (2).", []),
        ("If you have a Dagger (2), turn to 14.[3]", [14]),
        ("You turn to 3 of the guards, and go to 4 different inns.", []),
        ("You turn 90 degrees. On turn 3, the troll tires.", []),
        ("You turn to look, and turn to Isolde.", []),
    ],
)
def test_links(section, text, links):
    assert section(text).links == links


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("It is dark. If you wait, turn to 4. If not, turn to 5.", ["If you wait, turn to 4.", "If not, turn to 5."]),
        ("Will you wait (turn to 4) or run (turn to 5)?", ["Will you wait (turn to 4)", "Or run (turn to 5)?"]),
        ("It is dark. Wait? Turn to 4.\n\nRun?\n\nTurn to 5.", ["Wait? Turn to 4.", "Run? Turn to 5."]),
        ("Wait for the dawn. Turn to 4.", ["Wait for the dawn. Turn to 4."]),
        ("If you wait, tum to l4 .", ["If you wait, turn to 14."]),
    ],
)
def test_a_choice_has_the_words_of_its_sentence_or_clause(section, text, choices):
    assert [choice.text for choice in section(text).choices] == choices


def test_a_number_can_be_all_the_words_of_a_choice(section):
    lines = ["3? Turn to 14", "5? Turn to 12", "9? Turn to 11"]
    assert [choice.text for choice in section("\n".join(lines)).choices] == lines


def test_speech_after_a_link_with_no_stop_is_a_new_paragraph(section):
    assert section("Turn to 14\n“Halt,” says a voice.").text == "Turn to 14\n\n“Halt,” says a voice."


def test_a_book_may_give_all_its_links_in_brackets(imported):
    book = imported("1\nKnock (2). Leave (3).\n2\nNobody comes. Give up (3).\n3\nYou go home.").book
    assert [section.links for section in book.sections.values()] == [[2, 3], [3], []]


def test_the_link_word_of_another_language_is_learnt(imported):
    text = "".join(f"{number}\n\nDu hast 3 Äpfel. Lies weiter bei {number + 1}.\n\n" for number in range(1, 13))
    book = imported(f"{text}13\n\nEnde.").book
    assert [book.sections[number].links for number in (1, 12, 13)] == [[2], [13], []]
