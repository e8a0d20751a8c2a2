import random

from rich.cells import cell_len

from turnto.ui.typeset import gauge, wrap


def test_wrapping_loses_no_word_and_overruns_no_line():
    chance = random.Random(1)
    words = ["a", "road", "winding,", "x" * 45, "向火独行向火独行", "café", "‘so’", ""]
    for _ in range(500):
        width = chance.randint(6, 60)
        texts = [" ".join(chance.choices(words, k=chance.randint(1, 20))) for _ in range(chance.choice([1, 1, 3]))]
        lines = [
            "".join(text for text, _ in line)
            for line in wrap([(text, str(len(text))) for text in texts], width, ("> ", ""))
        ]
        assert max(map(cell_len, lines)) <= width
        assert "".join(lines).replace(" ", "") == ">" + "".join(texts).replace(" ", "")


def test_a_gauge_is_full_only_at_full_and_empty_only_at_nothing():
    assert [len(gauge(health, 100, 10)[0][0]) for health in (0, 1, 50, 99, 100)] == [0, 1, 5, 9, 10]
