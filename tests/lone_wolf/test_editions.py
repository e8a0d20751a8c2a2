"""Other editions of the books, and when a rule file is read."""

import shutil

from tests.cli.shell import turnto
from tests.player import Player
from tests.skeleton import skeleton_xml
from turnto import api
from turnto.book import series


def translate(number, title, folder):
    volume = series.volumes()[number - 1]
    xml = skeleton_xml(volume).replace(volume.title, title).replace("<gamebook>", '<gamebook xml:lang="eo">')
    xml = xml.replace('"combatskill"', '"LERTO"').replace('"endurance"', '"FORTO"')
    (path := folder / f"{number:02}eo.xml").write_text(xml, encoding="utf-8")
    return path


def test_a_translation_is_refereed_and_leads_to_its_own_sequel(tmp_path, skeletons):
    turnto("add", skeletons / "02fotw.xml")
    first, _ = translate(1, "Unua", tmp_path), translate(2, "Dua", tmp_path)
    hero = Player(api.play(first, seed=1, quick=True)).become()
    assert (hero.reply["book"], hero.reply["refereed"], hero.open) == ("unua", True, [85, 275])
    assert hero.do("goto 350", "next").reply["book"] == "dua"
    assert hero.do("undo", "next").reply["book"] == "dua"


def test_a_new_order_hero_is_offered_a_kai_name(library):
    names = {Player(api.play("voyage", seed=seed, autosave=False)).chart["name"] for seed in range(1, 9)}
    assert len(names) > 1
    first_words = {"Swift", "Sun", "True", "Bold", "Moon", "Sword", "Wise", "Storm", "Rune", "Brave"}
    assert {name.split()[0] for name in names} <= first_words


def test_no_rule_file_is_read_until_its_book_is_opened(home, skeletons, monkeypatch):
    (home / "books").mkdir(parents=True)
    for volume in series.volumes()[:2]:
        shutil.copy(skeletons / f"{volume.code}.xml", home / "books" / f"{volume.id}.xml")
    read, rule_file = [], series.rule_file
    monkeypatch.setattr(series, "rule_file", lambda book_id: (read.append(book_id), rule_file(book_id))[1])
    assert [book["refereed"] for book in api.books() if book["number"]] == [True, True]
    assert not any(read)
    assert api.play("fire-on", quick=True).reply["refereed"]
    assert set(filter(None, read)) == {"fire-on-the-water"}
