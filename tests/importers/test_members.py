"""A zip and a folder give the same members, and neither goes past its limits."""

import struct
import tracemalloc
import zipfile

import pytest

from turnto.errors import FileError
from turnto.importers import members
from turnto.importers.members import members_of


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def patch(path, signature, offset, layout, *values):
    raw = bytearray(path.read_bytes())
    struct.pack_into(layout, raw, raw.rindex(signature) + offset, *values)
    path.write_bytes(raw)


def test_a_zip_and_its_folder_give_the_same_members_without_junk(tmp_path):
    files = {"b/2.txt": "two\r\n", "1.txt": "one", "__MACOSX/b/._2.txt": "x", ".DS_Store": "x", "b/Thumbs.db": "x"}
    for name, content in files.items():
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_bytes(content.encode())
    for holder in (tmp_path / "in", zipped(tmp_path / "in.zip", {"b/": "", **files})):
        assert [(name, one.text()) for name, one in members_of(holder).items()] == [
            ("1.txt", "one"),
            ("b/2.txt", "two\n"),
        ]


def test_no_name_leads_out_of_the_zip(tmp_path):
    path = zipped(tmp_path / "a.zip", dict.fromkeys(["../../a.txt", "/b.txt", "..\\c.txt", "C:\\d.txt"], "x"))
    assert list(members_of(path)) == ["C_/d.txt", "a.txt", "b.txt", "c.txt"]


def test_too_many_files_are_refused_whatever_the_zip_says(tmp_path, monkeypatch):
    monkeypatch.setattr(members, "MAX_FILES", 5)
    path = zipped(tmp_path / "a.zip", {f"{number}.txt": "x" for number in range(6)})
    patch(path, b"PK\x05\x06", 8, "<HH", 1, 1)
    with pytest.raises(FileError, match="limit of 5 files"):
        members_of(path)


def test_too_much_unpacked_is_refused(tmp_path):
    path = zipped(tmp_path / "a.zip", {"1.txt": "x"})
    patch(path, b"PK\x01\x02", 24, "<I", 2**30)
    with pytest.raises(FileError, match="limit of 256 MiB"):
        members_of(path)


def test_a_member_that_is_larger_than_it_says_is_not_unpacked(tmp_path):
    path = zipped(tmp_path / "a.zip", {"1.txt": bytes(2**23)})
    patch(path, b"PK\x01\x02", 24, "<I", 100)
    member = members_of(path)["1.txt"]
    tracemalloc.start()
    try:
        with pytest.raises(FileError, match="damaged"):
            member.read()
        assert tracemalloc.get_traced_memory()[1] < 2**20
    finally:
        tracemalloc.stop()


def test_a_locked_a_cut_and_an_oddly_packed_zip_each_say_so(tmp_path):
    locked, cut = (zipped(tmp_path / name, {"1.txt": "x"}) for name in ("locked.zip", "cut.zip"))
    patch(locked, b"PK\x01\x02", 8, "<H", 1)
    cut.write_bytes(cut.read_bytes()[:40])
    odd = zipped(tmp_path / "odd.zip", {"1.txt": "x"}, zipfile.ZIP_BZIP2)
    for path, cause in ((locked, "password"), (cut, "damaged"), (odd, "packed in a way")):
        with pytest.raises(FileError, match=cause):
            members_of(path)
