async def test_the_marked_book_is_exported_and_a_file_is_replaced_only_by_consent(running, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.dot").write_text("mine")
    async with running() as ui:
        await ui.press("n", "e")
        await ui.enter("a.pdf", "")
        assert "must end in .html" in ui.text
        await ui.press("escape", "e")
        await ui.enter("a.dot", "7")
        await ui.press("enter")
        assert (ui.screen, (tmp_path / "a.dot").read_text()) == ("LibraryScreen", "mine")
        await ui.press("e")
        await ui.enter("a.dot", "7")
        await ui.press("down", "enter")
        await ui.work()
        assert "Exported" in ui.text and "numbers" in ui.text
    assert "Telling the Bees" in (tmp_path / "a.dot").read_text(encoding="utf-8")
