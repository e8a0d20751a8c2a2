"""A game's past outlives a damaged file, a power cut and a busy disk, and a long one is read only when asked for."""

import os
import threading
from pathlib import Path

import pytest

from tests.cli.shell import refusal, turnto
from tests.session.toll_road import begin, resumed
from turnto.storage import history_file, syncing

SHORT, LONG = 3, 80


@pytest.fixture(autouse=True)
def short_tail(monkeypatch):
    """Makes a past of 160 steps count as a long one."""
    monkeypatch.setattr(history_file, "_TAIL_BYTES", 20_000)
    monkeypatch.setattr(history_file, "READ_AT_ONCE", 10)


def wander(tmp_path, home, laps):
    """A game that has gone round the sheep track and on to the ford. Returns its history file."""
    begin(tmp_path).do(*["turn 6", "turn 1"] * laps, "turn 3")
    return home / "saves" / "the-toll-road.1.history"


def route(player):
    return [step["section"] for step in player.do("timeline").reply["data"]]


@pytest.mark.parametrize("laps", [SHORT, LONG])
@pytest.mark.parametrize("cut", [10, 200])
def test_a_history_cut_short_keeps_all_that_is_whole(tmp_path, home, laps, cut):
    history = wander(tmp_path, home, laps)
    history.write_bytes(history.read_bytes()[:-cut])
    player = resumed()
    assert "damaged after section 1" in player.events
    assert route(player) == [1, *[6, 1] * laps, 3]
    assert "damaged" not in resumed().events
    assert resumed().do("undo", "undo").section == 6
    assert resumed().do("restart").section == 1


@pytest.mark.parametrize("laps", [SHORT, LONG])
@pytest.mark.parametrize("place", [2, -3, -10, -11])
def test_a_damaged_line_costs_that_step_alone(tmp_path, home, laps, place):
    history = wander(tmp_path, home, laps + 3)
    lines = history.read_bytes().split(b"\n")
    lines[place] = bytes(len(lines[place]))
    history.write_bytes(b"\n".join(lines))
    player = resumed()
    told = player.events + player.do("undo").events
    assert told.count("history is damaged between sections") == 1
    player = resumed()
    assert "damaged" not in player.events + player.do("turn 3").events
    assert len(route(player)) == 2 * (laps + 3) + 1


def test_a_missing_history_is_reported(tmp_path, home):
    wander(tmp_path, home, SHORT).unlink()
    assert "history is missing" in resumed().events


def test_a_long_past_is_read_only_when_it_is_asked_for(tmp_path, home, monkeypatch):
    wander(tmp_path, home, LONG)
    starts, lines_of = [], history_file.lines_of
    monkeypatch.setattr(history_file, "lines_of", lambda save, start=0: starts.append(start) or lines_of(save, start))
    player = resumed().do("dice 5", "roll")
    assert 0 not in starts
    assert route(player) == [1, *[6, 1] * LONG, 3] and starts.count(0) == 1


def test_an_autosave_and_its_history_are_synced_off_the_keys_path(tmp_path, home, monkeypatch):
    begin(tmp_path)
    player, synced, finished = resumed(), {}, threading.Event()

    def fsync(descriptor):
        synced[os.fstat(descriptor).st_ino] = threading.current_thread()
        if os.path.samestat(os.fstat(descriptor), (home / "saves" / "the-toll-road.1.toml").stat()):
            finished.set()

    monkeypatch.setattr(syncing, "SECONDS_TO_SYNC", 0)
    monkeypatch.setattr(os, "fsync", fsync)
    player.do("turn 6")
    assert finished.wait(30)
    threads = [synced[path.stat().st_ino] for path in (home / "saves").iterdir()]
    assert len(threads) == 2 and threading.current_thread() not in threads


def test_quitting_syncs_at_once(home, monkeypatch):
    synced = []
    monkeypatch.setattr(syncing, "SECONDS_TO_SYNC", 600)
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_ino))
    turnto("paper", "proteus", "--quick", "--plain", typed="turn 4\n")
    assert {path.stat().st_ino for path in (home / "saves").iterdir()} <= set(synced)


def test_a_file_that_is_held_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    player, refusals, replace = begin(tmp_path), [PermissionError(13, "Access is denied")] * 2, Path.replace

    def held_by_a_scanner(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", held_by_a_scanner)
    assert "not being saved" not in player.do("turn 6").events
    assert not refusals and resumed().section == 6


@pytest.mark.parametrize("command", [["saves"], ["resume"], ["resume", "mine"]])
def test_a_saves_folder_that_cannot_be_read_is_not_called_empty(tmp_path, home, monkeypatch, command):
    begin(tmp_path)
    listdir = os.listdir

    def guarded(folder):
        if folder == home / "saves":
            raise PermissionError(13, "Permission denied")
        return listdir(folder)

    monkeypatch.setattr(os, "listdir", guarded)
    assert f"{home / 'saves'}: this folder cannot be read: permission denied." in refusal(*command)
