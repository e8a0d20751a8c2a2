"""Sections with names or letters, links that the reader must work out, and numbers that only look like links."""

import pytest

from turnto.importers.printed.hidden_links import HOW_TO_GO_ON

LAST = 20
ENGLISH = "The road winds on, and you follow it to the hills. Turn to {}."
ITALIAN = "La strada che hai scelto non è breve, per una volta. Vai al {}."
FRENCH = "Vous suivez la route qui est dans les bois et vous ne voyez pas de fin. Rendez-vous au {}."
CHAIN = {number: [number + 1] for number in range(1, LAST)} | {LAST: []}


def tale(words=ITALIAN, front="", back="", **own):
    """Each section leads to the next. `s5="…"` gives section 5 other words, and `s5=None` leaves it out."""
    texts = {number: words.format(number + 1) for number in range(1, LAST)} | {LAST: "Casa."}
    texts |= {int(key[1:]): text for key, text in own.items()}
    return front + "".join(f"{number}\n\n{text}\n\n" for number, text in texts.items() if text) + back


def links(book):
    return {number: list(section.links) for number, section in book.sections.items()}


@pytest.mark.parametrize(
    ("words", "link", "title"),
    [
        (ENGLISH, "Turn to the Epilogue.", "EPILOGUE"),
        (ENGLISH, "Go back to the Old Mill.", "The Old Mill"),
        (ITALIAN, "Ora vai all’epilogo.", "Epilogo"),
        (ITALIAN, "Torna al Crocevia.", "Il Crocevia"),
        (FRENCH, "Rendez-vous à l'Épilogue.", "Épilogue"),
    ],
)
def test_a_passage_that_links_call_by_its_title(imported, words, link, title):
    result = imported(tale(words, s20=link, back=f"{title}\n\n{words.format(3)}\n"))

    assert links(result.book) == CHAIN | {20: [21], 21: [3]}
    assert any("is section 21" in doubt for doubt in result.doubts)


def test_several_epilogues_are_told_apart(imported):
    back = "Epilogo I\n\nHai vinto!\n\nEpilogo II\n\nSei morto.\n\nDedica\n\nAl gatto.\n"

    book = imported(tale(s20="Se dormi, vai all'Epilogo II. Altrimenti vai all'Epilogo I.", back=back)).book

    assert links(book) == CHAIN | {20: [22, 21], 21: [], 22: []}
    assert [book.sections[number].ending for number in (21, 22)] == ["victory", "death"]


def test_a_named_passage_leaves_a_lost_section_its_number(imported):
    book = imported(tale(s20="Vai al 21 oppure vai all'Epilogo.", back="Epilogo\n\nFine.\n")).book

    assert list(book.sections[20].links) == [21, 22]
    assert book.sections[22].text == "Fine."


@pytest.mark.parametrize("heading", ["{}\n\n", "[{}] ", "{}: "])
def test_lettered_sections(imported, heading):
    labels = [f"{letter}{number}" for letter in "TC" for number in range(1, 6)]
    ways = [*labels[1:], "7"]
    text = "".join(
        f"{heading.format(label)}A bare room, with the code Z4 on its wall. Go to {way}.\n\n"
        for label, way in zip(labels, ways, strict=True)
    )

    book = imported(f"{text}7\n\nYou are out.\n").book

    order = [101, 102, 103, 104, 105, 201, 202, 203, 204, 205, 7]
    assert links(book) == {number: order[place + 1 : place + 2] for place, number in enumerate(order)}
    assert book.start == 101
    assert "T1 is 101 and C1 is 201" in book.notice


def test_codes_in_a_numbered_book_are_no_sections(imported):
    codes = "".join(f"A{number}\n\nUn codice da segnare.\n\n" for number in range(1, 11))

    assert links(imported(tale(front=codes, s4="Segna A1, A2, A3 e A4. Vai al 5.")).book) == CHAIN


@pytest.mark.parametrize(
    ("words", "puzzle"),
    [
        (ENGLISH, "Count the bells and turn to the section with that number, or you are dead."),
        (ENGLISH, "Subtract ten from this paragraph. Fail, and you die."),
        (ENGLISH, "Return to the paragraph you came from."),
        (ITALIAN, "Conta le campane e vai al paragrafo corrispondente, o sei morto."),
        (ITALIAN, "Aggiungi 10 al numero di questo paragrafo."),
        (ITALIAN, "Torna al paragrafo da cui provieni."),
        (ITALIAN, "Scegli un altro luogo sulla mappa."),
        (FRENCH, "Comptez les cloches et allez au paragraphe correspondant, ou vous êtes mort."),
    ],
)
def test_a_number_to_work_out_is_announced_and_ends_nothing(imported, words, puzzle):
    result = imported(tale(words, s9=puzzle))

    section = result.book.sections[9]
    assert (section.notice, section.ending, section.choices) == (HOW_TO_GO_ON, None, ())
    assert "The reader must work out a number in section 9, and then type it." in result.doubts
    assert not any("foe" in doubt for doubt in result.doubts)


def test_a_riddle_keeps_its_printed_way_out(imported):
    book = imported(tale(s9="Se sai la risposta, vai a quel paragrafo. Altrimenti vai al 10.")).book

    assert (book.sections[9].notice, links(book)) == (HOW_TO_GO_ON, CHAIN)


def test_a_change_of_score_before_a_link_is_no_puzzle(imported):
    assert not imported(tale(s9="Sottrai un punto al totale e vai al paragrafo 10.")).book.sections[9].notice


@pytest.mark.parametrize(
    "aside",
    [
        "Il sarto abita al 17 di via Roma.",
        "La carrozza si ferma al 1907.",
        "Il sospetto torna a 0.",
        "Se hai letto il 12, sorridi. Se hai letto il 15, piangi. Se hai letto il 18, taci.",
        "Ada 12 Bice 15 Ciro 18 Dino 9 Ezio 11 Fede 14 Gino 17 Ivo 19 Lia 13",
    ],
)
def test_numbers_that_are_no_links(imported, aside):
    riddle = "Risolvi l'enigma."
    hidden = {11: [], 14: [], 17: []}

    book = imported(tale(s3=f"{aside}\n\nVai al 4.", s11=riddle, s14=riddle, s17=riddle)).book

    assert links(book) == CHAIN | hidden


def test_a_list_of_solutions_is_a_page(imported):
    book = imported(tale(back="LE SOLUZIONI\n\nLa chiave si trova al paragrafo 12.\n")).book

    assert (links(book), book.pages[0].title) == (CHAIN, "LE SOLUZIONI")


def test_an_opening_that_says_to_look_for_a_section(imported):
    front = "Il ponte trema.\n\nSe corri, cerca il paragrafo 1. Se aspetti, sfoglia fino a trovare il paragrafo 7.\n\n"

    book = imported(tale(front=front)).book

    assert (book.start, list(book.sections[0].links)) == (0, [1, 7])


def test_a_caption_is_no_lost_section(imported):
    assert 9 not in imported(tale(s8="Vai al 10.\n\nFig. 2 Il ponte", s9=None)).book.sections


def test_rows_of_figures_do_not_outweigh_the_sections(imported):
    rows = "".join(f"{number}\n\n+1 +2 +3\n\n" for number in range(1, 40))

    assert links(imported(tale(back=rows)).book) == CHAIN


def test_a_book_that_uses_few_of_its_numbers_lacks_none(imported):
    text = "".join(f"{number}\n\n{ITALIAN.format(number + 50)}\n\n" for number in range(1, 500, 50))

    assert not any("No section" in doubt for doubt in imported(f"{text}501\n\nCasa.\n").doubts)
