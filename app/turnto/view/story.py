"""The words on the page."""

import re
from collections.abc import Collection, Sequence

from turnto.book.model import Book, Page, Picture, Section
from turnto.book.prose import blocks, escape
from turnto.rules import Context
from turnto.view.models import Row
from turnto.words import fold

ON_PAPER = (
    "Read from your own copy. turnto keeps the chart, throws the dice and referees the fights. "
    "Tell it when you turn to a section, meet a foe, find something or take a wound."
)
IMPORTED = "This book is not refereed: its links, fights and tests work, and you apply the rest by hand."


def worded(section: Section, passages: Collection[str]) -> str:
    """The text with its passages filled in. `passages` names those whose condition held."""

    def fill(slot: re.Match[str]) -> str:
        passage = section.passages.get(slot[1])
        if passage is None:
            return slot[0]
        return passage.text if slot[1] in passages else passage.else_

    return re.sub(r" {2,}", " ", re.sub(r"\{(\w+)\}", fill, section.text)) if section.passages else section.text


def section_text(context: Context) -> str:
    """The present section's text, with its foes' scores if the book does not print them itself."""
    if context.on_paper:
        visit = context.visit
        return ON_PAPER if visit.came_from is None else f"Read section {visit.section} in your own copy."
    text, rules = worded(context.section, context.game.visit.passages), context.rules
    fight = context.game.fight
    if context.book.prints_foes or not context.section.foes:
        return text
    # A foe that only some heroes meet is printed only for them.
    certain = [foe for step in context.section.do if step.fight and not step.if_ for foe in step.fight.foes]
    for foe in fight.encounter.foes if fight and not fight.by_hand else certain:
        scores = f"{rules.name_of(rules.skill)} {foe.skill}   {rules.name_of(rules.health)} {foe.health}"
        text += f"\n\n**{escape(foe.name)}**: {scores}"
    return text


def above_rows(context: Context, text: str, rows: Sequence[Row]) -> str:
    """A printed book's text, without those last paragraphs that are nothing but the words of choices on show."""
    if not context.book.prints_foes or context.book.number:
        return text
    on_show = {row.section for row in rows}
    wordings = [fold(choice.text) for choice in context.section.choices if choice.text and choice.to in on_show]
    paragraphs = text.split("\n\n")
    while paragraphs and _is_made_of(fold(paragraphs[-1]), wordings):
        paragraphs.pop()
    return "\n\n".join(paragraphs)


def _is_made_of(words: str, parts: Sequence[str]) -> bool:
    """Whether the words are some of those parts, in order, and no more."""
    for part in parts:
        words = words.removeprefix(part)
    return not words


def front_matter(book: Book, *, whole: bool = False) -> str:
    """The story so far, and the pages that a player needs before making a hero, or else all the pages."""
    pages = [
        f"# {escape(page.title)}\n\n{page.text}"
        for page in book.pages
        if page.text and (whole or (page.at_start and book.by_hand))
    ]
    return "\n\n".join(filter(None, [book.intro, *pages]))


def rules_pages(book: Book) -> str:
    return front_matter(book.model_copy(update={"intro": ""}))


def book_notice(book: Book) -> str:
    """What the player should know of how far this book is refereed."""
    if not book.sections or not book.by_hand or book.own_rules:
        return book.notice
    return f"{IMPORTED} {book.notice}".strip()


def book_map(book: Book) -> Page | None:
    return next((page for page in book.pages if "map" in page.title.lower() and (page.pictures or page.text)), None)


def pictures_at_hand(context: Context) -> list[Picture]:
    """The section's pictures, and then the book's map."""
    page = book_map(context.book)
    maps = [Picture(file=picture.file, caption=page.title) for picture in page.pictures] if page else []
    return [*(() if context.game.creation else context.section.pictures), *maps]


def opening_words(section: Section | None, passages: Collection[str] = (), length: int = 70) -> str:
    first = next(blocks(worded(section, passages).strip()[: length * 3]), None) if section else None
    words = first.text if first else ""
    return words if len(words) <= length else f"{words[:length].rsplit(' ', 1)[0]}…"
