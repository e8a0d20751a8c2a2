"""A puzzle's answer, as words that let the reader check his number and do not give it away."""

import re

from turnto.authoring.export.words.notes import sentence
from turnto.book.model import Book, Choice, Section
from turnto.book.prose import plain
from turnto.view.choice_words import without_number

_WORDS_TO_KNOW_A_SECTION_BY = 5
# The section that an answer leads to often repeats it, or the sum behind it.
_ANY_NUMBER = re.compile(
    r"(?i)[0-9]|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|dozen|hundred|thousand"
    r"|first|second|third|(?:twen|thir|four|for|fif|six|seven|eigh|nine?|ten|eleven|twelf)(?:teen|ty|tie|th)\w*)\b"
)


def answer_words(choice: Choice) -> str:
    """The choice's own words, if they can be had without any number."""
    words = without_number(choice.text, choice.to) or ""
    return sentence(words) if words and not _ANY_NUMBER.search(words) else ""


def how_to_check(book: Book, choice: Choice) -> str:
    words = _telling_words(book.sections.get(choice.to, Section()))
    proof = f"it has the words “{words}”" if words else "it follows on from this one"
    return (
        f"If you have a number, look at the section that bears it. If {proof}, your answer is right: read that "
        "section. If not, it is wrong: come back here."
    )


def _telling_words(section: Section) -> str:
    """A few words that name no number. They are from late in the section, as its start may explain the answer."""
    own = re.split(r"\{\w+\}", section.text) if section.passages else [section.text]
    text = "\n".join(map(plain, (*(passage.text for passage in section.passages.values()), *own)))
    sentences = [one.split() for one in reversed(re.split(r"(?<=[.!?])[’”\"']?\s|\n", text))]
    openings = [one for one in sentences if len(one) >= _WORDS_TO_KNOW_A_SECTION_BY]
    for words in (*openings, *(one[start:] for one in sentences for start in range(len(one) - 1))):
        run = " ".join(words[:_WORDS_TO_KNOW_A_SECTION_BY]).strip("‘’“”\"'.,;:!? ")
        if run and not _ANY_NUMBER.search(run):
            return run
    return ""
