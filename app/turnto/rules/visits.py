"""Where a hero has been in the books of a series, which later books ask."""

from turnto.rules.context import Context
from turnto.state import Hero

# The sections of each book are kept as the bits of one number, so that a snapshot stays small.
MAX_SECTION = 999


def record(hero: Hero, book_number: int | None, section: int) -> None:
    if book_number is not None and section <= MAX_SECTION:
        hero.visited[book_number] = f"{int(hero.visited.get(book_number, '0'), 16) | 1 << section:x}"


def has_visited(context: Context, place: int | str) -> bool:
    """Whether the hero has been to a section of this book, or to one of another: `"4:84"`."""
    book_number, section = book_and_section(place, context.book.number)
    if book_number is None:
        return False
    if int(context.hero.visited.get(book_number, "0"), 16) >> section & 1:
        return True
    return context.assumes_forgotten_visits and book_number <= context.hero.forgotten_until


def book_and_section(place: int | str, own_number: int | None) -> tuple[int | None, int]:
    book, _, section = str(place).rpartition(":")
    return int(book) if book else own_number, int(section)
