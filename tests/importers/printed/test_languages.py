"""Books in French and Italian, and in a language that only a new file describes."""

import re
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from turnto import paths
from turnto.book.compass import way_in_words
from turnto.importers.printed.language import Language, language_codes, language_of, load_language
from turnto.importers.printed.phrases import unaccented

FRENCH = """Le Phare

Lancez un dé et ajoutez 6 : c'est votre total d'HABILETÉ. Lancez deux dés et ajoutez 12 : c'est votre total
d'ENDURANCE. Lancez un dé et ajoutez 6 : c'est votre total de CHANCE.

1

Vous êtes au pied du phare. Si vous entrez, rendez-vous au 2. Sinon, rendez-vous au 3.

2

{}

3

Vous rentrez au port, et votre aventure se termine.
"""
ITALIAN = """Il Faro

Lancia un dado e aggiungi 6: è la tua ABILITÀ. Lancia due dadi e aggiungi 12: è la tua RESISTENZA. Lancia un dado e
aggiungi 6: è la tua FORTUNA.

1

Sei ai piedi del faro. Se entri, vai al 2. Se non ti fidi, vai al 3.

2

{}

3

Torni al porto, e la tua avventura finisce qui.
"""
BOOKS = {"fr": FRENCH, "it": ITALIAN}
SPELLINGS = {"accents": str, "none": unaccented, "decomposed": lambda text: unicodedata.normalize("NFD", text)}


@pytest.fixture
def second(imported):
    return lambda language, text: imported(BOOKS[language].format(text)).book.sections[2]


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize(
    ("language", "foe"),
    [("fr", "CRABE GÉANT HABILETÉ : 7 ENDURANCE : 9"), ("it", "GRANCHIO ABILITÀ 7 RESISTENZA 9")],
)
def test_fighting_fantasy_is_known_however_its_accents_are_written(imported, language, foe, spelling):
    book = imported(SPELLINGS[spelling](BOOKS[language].format(foe))).book

    assert (book.language, book.rules, book.notice) == (language, "fighting-fantasy", "")
    assert [(one.skill, one.health) for one in book.sections[2].foes] == [(7, 9)]
    assert list(book.sections[1].links) == [2, 3]


def test_french_lone_wolf_has_the_same_two_scores_and_other_rules(imported):
    text = "Utilisez la Table de Hasard. Vous avez de la chance.\n\nRAT HABILETÉ : 14 ENDURANCE : 20"
    story = FRENCH[FRENCH.index("1\n") :].format(text)

    book = imported(story).book

    assert book.rules == "lone-wolf"
    assert [(foe.name, foe.skill, foe.health) for foe in book.sections[2].foes] == [("RAT", 14, 20)]


@pytest.mark.parametrize(
    ("scores", "rules"), [("Destrezza 5 Forza 8", "proteus"), ("COMBATTIVITA' 15 RESISTENZA 22", "lone-wolf")]
)
def test_other_italian_scores_choose_other_rules(imported, scores, rules):
    book = imported(ITALIAN[ITALIAN.index("1\n") :].format(f"LUPO: {scores}")).book

    assert book.rules == rules
    assert [foe.name for foe in book.sections[2].foes] == ["LUPO"]


@pytest.mark.parametrize(
    ("language", "text", "links"),
    [
        ("fr", "Rendez-vous alors au paragraphe 12.", [12]),
        ("fr", "Vous pouvez fuir en vous rendant au 12, ou au 14 si vous nagez.", [12, 14]),
        ("fr", "Allez-vous frapper (rendez-\nvous au 12) ou attendre (14) ?", [12, 14]),
        ("fr", "Retournez au\n12.", [12]),
        ("fr", "Le bal dure du 3 au 12. Vous restez jusqu'au 14. Allez à 20 mètres.", []),
        ("it", "Vai all’8, oppure torna all'11.", [8, 11]),
        ("it", "Prosegui al paragrafo 12 se hai fretta, altrimenti al 14.", [12, 14]),
        ("it", "Puoi scappare al 12 o nasconderti andando al par. 14.", [12, 14]),
        ("it", "Opponi resistenza→12", [12]),
        ("it", "Il turno dura dal 3 al 12. La carica è al 99,9%. Se la forza è pari a 14, ridi.", []),
        ("it", "Vai a Il Cairo.", []),
    ],
)
def test_links(second, language, text, links):
    assert list(second(language, text).links) == links


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("fr", "Tentez votre Chance. Si vous êtes Chanceux, rendez-vous au 1. Si vous êtes Malchanceux, allez au 3."),
        ("fr", "Tentez votre Chance. Si vous êtes Malchanceux, rendez-vous au 3. Sinon, rendez-vous au 1."),
        ("it", "Tenta la Fortuna. Se sei fortunato, vai all'1. Se sei sfortunato, vai al 3."),
        ("it", "Tenta la Fortuna: vai al 3 se fallisci. Vai all'1 se hai successo."),
    ],
)
def test_a_test_of_luck_is_tied_to_its_outcomes(second, language, text):
    section = second(language, text)

    assert [option.text for option in section.options] == ["Test your Luck"]
    assert {choice.to: choice.if_.lucky for choice in section.choices} == {1: True, 3: False}


@pytest.mark.parametrize(
    ("language", "text", "changes"),
    [
        ("fr", "Vous perdez deux points d’ENDURANCE et 1 point d'HABILETÉ.", [{"stamina": -2}, {"skill": -1}]),
        ("fr", "Ajoutez 1 point à votre total de CHANCE.", [{"luck": 1}]),
        ("fr", "Réduisez votre total d'ENDURANCE de 3 points.", [{"stamina": -3}]),
        ("fr", "Vous ne perdez pas 2 points d'ENDURANCE. Il perd 2 points d'ENDURANCE.", []),
        ("it", "Perdi tre punti di Resistenza.", [{"stamina": -3}]),
        ("it", "Aggiungi 1 punto alla tua Abilità.", [{"skill": 1}]),
        ("it", "Non perdi 2 punti di Resistenza.", []),
    ],
)
def test_changes(second, language, text, changes):
    assert [step.change for option in second(language, text).options for step in option.do if step.change] == changes


@pytest.mark.parametrize(
    ("language", "words", "together"),
    [
        ("fr", "Combattez-les en même temps.", True),
        ("fr", "Ils attaquent ensemble, mais combattez-les l'un après l'autre.", False),
        ("it", "Devi affrontarli contemporaneamente.", True),
        ("it", "Affrontali uno alla volta.", False),
    ],
)
def test_foes_in_a_table_come_together_or_in_turn(second, language, words, together):
    header = {"fr": "HABILETÉ ENDURANCE", "it": "ABILITÀ RESISTENZA"}[language]

    fight = second(language, f"{words}\n\n{header}\n\nORC ÂGÉ 6 5\n\nORC 7 4").do[0].fight

    assert [(foe.name, foe.skill, foe.health) for foe in fight.foes] == [("ORC ÂGÉ", 6, 5), ("ORC", 7, 4)]
    assert fight.together is together


@pytest.mark.parametrize(
    ("language", "words", "way"),
    [
        ("fr", "Si vous allez vers l’est, rendez-vous au 2.", "east"),
        ("fr", "Si la porte est ouverte, prenez au nord.", "north"),
        ("it", "Se scendi le scale a ovest, vai al 2.", "down west"),
        ("it", "Se vai a nord-est, vai al 2.", ""),
        ("xx", "Go north.", ""),
    ],
)
def test_directions(language, words, way):
    assert way_in_words(words, language) == tuple(way.split())


def test_a_language_with_no_file_is_not_taken_for_one_that_shares_a_word():
    assert (
        language_of("Hinter dem Tor des alten Turmes wartet ein Wolf, und er hat seit Tagen nichts gefressen").code
        == "en"
    )


def strings_in(value):
    if isinstance(value, str):
        return [value]
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, tuple | list) else ()
    return [string for part in parts for string in strings_in(part)]


@pytest.mark.parametrize("code", language_codes())
def test_every_pattern_of_a_language_compiles(code):
    patterns = [re.compile(pattern) for pattern in strings_in(load_language(code).model_dump())]

    assert len(patterns) > 10


def test_the_manual_describes_every_key():
    manual = (Path(__file__).parents[3] / "docs" / "languages.md").read_text()
    tables = ("links", "layout", "foes", "tests", "changes", "rules")
    keys = {
        field.alias or key
        for table in tables
        for key, field in Language.model_fields[table].annotation.model_fields.items()
    }

    assert [key for key in sorted(keys) if f"`{key}`" not in manual] == []


IMPORT_WITH_CONTENT = """
import sys
from pathlib import Path
from turnto import paths
paths.CONTENT = Path(sys.argv[1])
from turnto.importers.printed import import_printed
book = import_printed(Path(sys.argv[2])).book
first, second = book.sections[1], book.sections[2]
print(book.language, book.rules, list(first.links), [(foe.name, foe.skill, foe.health) for foe in second.foes])
print([option.text for option in first.options], [choice.if_.lucky for choice in first.choices])
"""
GERMAN = """1

Du stolperst und verlierst zwei Ausdauerpunkte. Versuche dein Glück. Wenn du Glück hast, lies weiter bei 3. Wenn du
Pech hast, lies weiter bei 2.

2

Der Wolf ist wach, und du musst mit ihm kämpfen.

WOLF GEWANDTHEIT 7 AUSDAUER 9

Wenn du siegst, gehe zu 3.

3

Du bist zu Hause.
"""


def test_a_new_language_is_only_a_new_file(tmp_path):
    """The file is the manual's example. A process of its own keeps it out of this one's caches."""
    manual = (Path(__file__).parents[3] / "docs" / "languages.md").read_text()
    for folder in ("rules", "languages"):
        shutil.copytree(paths.CONTENT / folder, tmp_path / folder)
    (tmp_path / "languages" / "de.toml").write_text(re.search(r"```toml\n(.*?)```", manual, re.S)[1])
    (tmp_path / "wald.txt").write_text(GERMAN)

    command = [sys.executable, "-c", IMPORT_WITH_CONTENT, tmp_path, tmp_path / "wald.txt"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout

    assert printed.splitlines() == [
        "de fighting-fantasy [3, 2] [('WOLF', 7, 9)]",
        "['Test your Luck', 'Lose 2 Stamina'] [True, False]",
    ]
