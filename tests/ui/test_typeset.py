from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from turnto.ui.typeset import gauge, wrap

WORDS = st.sampled_from(["a", "road", "winding,", "x" * 45, "向火独行向火独行", "café", "‘so’", ""])
TEXTS = st.lists(st.lists(WORDS, min_size=1, max_size=20).map(" ".join), min_size=1, max_size=3)


@given(TEXTS, st.integers(6, 60))
def test_wrapping_loses_no_word_and_overruns_no_line(texts, width):
    spans = [(text, str(len(text))) for text in texts]
    lines = ["".join(text for text, _ in line) for line in wrap(spans, width, ("> ", ""))]
    assert max(map(cell_len, lines)) <= width
    assert "".join(lines).replace(" ", "") == ">" + "".join(texts).replace(" ", "")


def test_a_gauge_is_full_only_at_full_and_empty_only_at_nothing():
    assert [len(gauge(health, 100, 10)[0][0]) for health in (0, 1, 50, 99, 100)] == [0, 1, 5, 9, 10]
