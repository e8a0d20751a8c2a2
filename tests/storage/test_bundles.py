"""Zips and folders: one book with a file for each section, or a collection of books."""

import zipfile

import pytest

from turnto import paths
from turnto.authoring.check import check_file
from turnto.errors import FileError
from turnto.session.opening import open_book
from turnto.storage import adding
from turnto.storage.library_files import ALREADY_THERE

STORY = {1: "A river. To swim, turn to 2. To wait, turn to 12.", 2: "It is cold. Turn to 12.", 12: "You are across."}
LINKS = {1: [2, 12], 2: [12], 12: []}
SECTIONS = {f"{number}.txt": text for number, text in STORY.items()}


def whole_book(place):
    return f"1\n\nYou are in the {place}. Turn to 2.\n\n2\n\nA dark {place}. Turn to 3.\n\n3\n\nThe {place} ends.\n"


def as_folder(path, files):
    for name, text in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def as_zip(path, files):
    with zipfile.ZipFile(path.with_suffix(".zip"), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path.with_suffix(".zip")


@pytest.fixture(params=[as_folder, as_zip])
def bundle(request, tmp_path):
    return lambda files: request.param(tmp_path / "ferry", files)


def links(book):
    return {number: list(section.links) for number, section in book.sections.items()}


def ids(batch):
    return [one.loaded.book.id for one in batch.added]


@pytest.mark.parametrize(
    "name", ["{}.txt", "Ferry/SECT{}.HTML", "a/b/{:03}.md", "para-{}", "lw01_s{}.txt", "{} - x.txt"]
)
def test_a_file_for_each_section_is_one_book(bundle, name):
    files = {name.format(number): text for number, text in STORY.items()}
    path = bundle(files | {f"__MACOSX/{name.format(7)}": "junk", "map.png": "x"})
    batch = adding.add_all([path], None)
    assert (ids(batch), batch.problems, links(batch.added[0].loaded.book)) == (["ferry"], [], LINKS)
    assert links(check_file(path).book) == LINKS
    assert adding.add(path).outcome == ALREADY_THERE


def test_other_pages_are_the_introduction_and_a_files_own_number_is_dropped(bundle):
    files = {
        "intro.txt": "The Last Ferry\n\nYou must cross by dusk.",
        "parts/rules.txt": "Roll one die and add 6 for your SKILL. Roll two dice and add 12 for your STAMINA.",
        "parts/index.txt": "1\n\n2\n\n12",
        "parts/1.txt": f"Section 1\r\n\r\n{STORY[1]}",
        "parts/2.txt": f"\ufeff2. {STORY[2]}",
        "parts/12.txt": "\x1b[32mThrow\x1b[0m a die.\n\n3\n\nYou are across.",
    }
    book = adding.add(bundle(files)).loaded.book
    assert (book.title, book.rules, links(book)) == ("The Last Ferry", "fighting-fantasy", LINKS)
    assert book.intro.endswith("STAMINA.")
    assert [book.sections[number].text[:8] for number in (1, 2, 12)] == ["A river.", "It is co", "Throw a "]


def test_hyperlinks_between_pages_are_choices_but_a_sites_own_furniture_is_not(bundle):
    def page(number):
        way = f'<a href="sect{number * 2 % 7}.html">Door {"ABCDEFG"[number]}</a>'
        way += f' <a href="sect{number + 1}.html">Next</a>'
        return f'<h1>My Site</h1><p>Room {"abcdefg"[number]}. {way}</p><p><a href="sect1.html">Restart</a></p>'

    book = adding.add(bundle({f"sect{number}.html": page(number) for number in range(1, 7)})).loaded.book
    assert links(book) == {1: [2], 2: [4], 3: [6], 4: [1], 5: [3], 6: [5]}
    assert "My Site" not in book.sections[3].text


def test_markdown_pages_link_by_their_file_names(bundle):
    files = {"room 1.md": "A river. [Swim](room%202.md)", "room 2.md": "Cold. [Back](./room%201.md)"}
    assert links(adding.add(bundle(files)).loaded.book) == {1: [2], 2: [1]}


def test_two_files_for_one_section_are_named(bundle):
    with pytest.raises(FileError, match=r"02\.txt and 2\.txt are both section 2"):
        adding.add(bundle(SECTIONS | {"02.txt": "It is warm. Turn to 1."}))


def test_numbered_books_and_a_book_of_sections_among_them_are_added_one_by_one(bundle):
    files = {"1.txt": whole_book("wood"), "2.txt": whole_book("cave"), "notes.txt": "Buy dice."}
    path = bundle(files | {f"river/{name}": text for name, text in SECTIONS.items()})
    batch = adding.add_all([path], None)
    assert (ids(batch), batch.failed) == (["1", "2", "river"], False)
    assert [problem.partition(": ")[0] for problem in batch.problems] == [f"skipped {path / 'notes.txt'}"]
    assert {one.outcome for one in adding.add_all([path], None).added} == {ALREADY_THERE}
    with pytest.raises(FileError, match="holds 3 files that may be books"):
        adding.add(path)


def test_the_only_book_among_its_notes_can_be_played_and_checked(bundle):
    path = bundle({"wood.txt": whole_book("wood"), "readme.txt": "Enjoy."})
    assert open_book(str(path))[0].book.id == check_file(path).book.id == "wood"


def test_a_changed_section_updates_the_book(bundle):
    adding.add(bundle(SECTIONS))
    again = adding.add(bundle(SECTIONS | {"12.txt": "You are over."}))
    assert (again.outcome, again.loaded.book.id) == ("was updated", "ferry")


def test_a_folder_is_played_by_its_bare_name_and_its_zip_is_the_same_book(tmp_path, monkeypatch):
    monkeypatch.chdir(as_folder(tmp_path / "ferry", SECTIONS).parent)
    assert links(open_book("ferry")[0].book) == LINKS
    assert adding.add(as_zip(tmp_path / "ferry", SECTIONS)).outcome == ALREADY_THERE


def test_a_zip_in_a_folder_is_unpacked_and_none_of_its_names_writes_outside(tmp_path, monkeypatch):
    scratch = as_folder(tmp_path / "a" / "scratch", {"keep": ""})
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    (tmp_path / "in").mkdir()
    as_zip(
        tmp_path / "in" / "all", {"../../../wood.txt": whole_book("wood"), f"{tmp_path}/cave.txt": whole_book("cave")}
    )
    assert sorted(ids(adding.add_all([tmp_path / "in"], None))) == ["cave", "wood"]
    written = [file for file in tmp_path.rglob("*") if file.is_file() and not file.is_relative_to(paths.home())]
    assert sorted(file.name for file in written) == ["all.zip", "keep"]
