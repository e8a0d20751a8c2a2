import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.process.running import WITH_A_BUG, Running, posix_only, run
from tests.session.toll_road import begin, edit, resumed, write
from turnto.storage import savefile


@pytest.fixture
def save(tmp_path, home):
    begin(tmp_path).do("note kept", "turn 6")
    return home / "saves" / "the-toll-road.1.toml"


def refusal(save):
    before, result = save.read_bytes(), run("resume")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert str(save) in result.stderr and save.read_bytes() == before
    return result.stderr


@pytest.mark.parametrize("room", [0, 300, "half a line of history"])
def test_on_a_full_disk_play_goes_on_and_the_last_good_save_stays_whole(save, room):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("needs prlimit")
    good = save.read_bytes()
    room = room if isinstance(room, int) else save.with_suffix(".history").stat().st_size + 100
    with Running("resume") as game:
        usual = resource.prlimit(game.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(game.process.pid, resource.RLIMIT_FSIZE, (room, usual[1]))
        assert "not being saved" in game.send("1", "3")["warning"]
        assert save.read_bytes() == good and not list(save.parent.glob(".*"))
        resource.prlimit(game.process.pid, resource.RLIMIT_FSIZE, usual)
        assert game.send("drop Meal")["warning"] == "Saving works again."
    assert [arrival["section"] for arrival in resumed().do("timeline").reply["data"]] == [1, 6, 1, 3]


def test_a_new_game_on_a_full_disk_plays_and_leaves_no_half_book(tmp_path, home):
    resource = pytest.importorskip("resource")

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    result = run("play", write(tmp_path), "--quick", "--json", typed="6\n", preexec_fn=fill)
    reply = json.loads(result.stdout.splitlines()[-1])
    assert (result.returncode, reply["section"]) == (0, 6) and "not being saved" in result.stderr
    assert not list(home.rglob("*.toml"))


def test_a_folder_that_cannot_be_written_warns_and_quitting_tries_again(save):
    with Running("resume") as game:
        # Permissions would not stop a test that runs as root, but a file in the folder's place does.
        aside = save.parent.rename(save.parent.with_name("aside"))
        save.parent.touch()
        assert "not being saved" in game.send("1")["warning"]
        save.parent.unlink()
        aside.rename(save.parent)
    assert resumed().section == 1


@pytest.mark.parametrize("kept", [0, 0.5, 0.99])
def test_a_damaged_autosave_is_kept_named_and_recovered(save, kept):
    whole = save.read_bytes()
    save.write_bytes(damaged := whole[: min(int(len(whole) * kept), whole.rindex(b"seed"))])
    assert "`turnto resume the-toll-road.1 --recover` goes on from its last good state, in section 6" in refusal(save)
    assert run("resume", "the-toll-road.1", "--recover").returncode == 0
    player = resumed()
    assert (player.section, player.chart["notes"], player.do("undo").section) == (6, ["kept"], 1)
    assert save.read_bytes() == damaged


def test_two_copies_on_one_game_keep_both_their_progress(save):
    with Running("resume") as one, Running("resume") as other:
        one.send("1", "2")
        assert "goes on in the-toll-road.2.toml" in other.send("1")["warning"]
        assert one.send("drop Meal")["warning"] is other.send("3")["warning"] is None
    assert [resumed(f"the-toll-road.{number}").section for number in (1, 2)] == [2, 3]
    assert resumed("the-toll-road.2").do("undo", "undo", "undo").section == 1


@pytest.mark.parametrize("played", [(), ("1",)])
def test_a_copy_that_was_left_open_does_not_bury_the_later_game(save, played):
    with Running("resume") as forgotten:
        forgotten.send(*played)
        resumed().do("goto 3")
    assert resumed().section == 3


def test_a_copy_whose_progress_another_undid_keeps_it_on_quitting(save):
    with Running("resume") as game:
        game.send("1", "2")
        resumed().do("undo", "3")
    assert [resumed(f"the-toll-road.{number}").section for number in (1, 2)] == [3, 2]


def test_a_corrected_book_resumes(save, tmp_path):
    edit(tmp_path / "toll.toml", "sheep", "goat")
    assert run("add", tmp_path / "toll.toml").returncode == 0
    assert "A goat track" in run("resume").stdout


def test_a_newer_format_says_to_upgrade_and_offers_no_older_state(save):
    edit(save, f"format = {savefile.FORMAT}", "format = 99")
    assert refusal(save).endswith("Upgrade turnto to open it.\n")


def test_a_book_that_is_gone(save, home):
    shutil.rmtree(home / "books")
    assert refusal(save).endswith("the-toll-road, is not in the library. Add it with `turnto add FILE`.\n")


def test_a_section_that_is_gone(save, home):
    edit(home / "books" / "the-toll-road.toml", "sections.6", "sections.7")
    assert "has no section 6 now. Add the edition that you played" in refusal(save)


def test_a_save_that_breaks_the_rules_is_refused_by_field(save):
    edit(save, "gold = 5", "gold = 999")
    assert "game.hero.gold: 999 is over the limit of 50 Gold Crowns" in refusal(save)


def test_a_bug_says_that_the_game_is_saved(save, home):
    result = run("resume", typed="drop Meal\n1\n", program=WITH_A_BUG)
    assert result.returncode == 1 and "already saved" in result.stderr and "Traceback" not in result.stderr
    assert "ZeroDivisionError" in (home / "bug-report.txt").read_text(encoding="utf-8")
    assert (resumed().section, "Meal" in resumed().items) == (6, False)


@posix_only
@pytest.mark.parametrize(("closed", "section"), [(0, 6), (1, 1), (2, 1)])
def test_a_closed_stream_is_an_empty_one(save, closed, section):
    result = run("resume", typed="1\n", preexec_fn=lambda: os.close(closed))
    assert (result.returncode, result.stderr, resumed().section) == (0, "", section)


@posix_only
def test_a_reader_that_has_gone_is_no_error(save):
    reading, writing = os.pipe()
    os.close(reading)
    result = run("resume", stdout=writing)
    os.close(writing)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_output_that_cannot_be_written_is_no_bug():
    with Path("/dev/full").open("w") as full:
        result = run("books", stdout=full, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (1, "turnto: Input or output failed: no space left on device.\n")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets the locale narrow file names")
def test_a_locale_that_cannot_spell_a_books_id_is_no_bug(tmp_path):
    edit(book := write(tmp_path), "Toll", "Tôll")
    result = run("play", book, env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"})
    assert result.returncode == 1 and "PYTHONUTF8=1" in result.stderr
