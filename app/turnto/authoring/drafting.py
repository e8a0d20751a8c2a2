"""The start of a rule file for a printed book: its shape and its fights, and none of its text."""

import tomli_w

from turnto.book.base import FORMAT
from turnto.book.loading import bundled_rules
from turnto.book.model import Book, Section
from turnto.words import slug


def draft(copy: Book) -> str:
    head = {"format": FORMAT, "book": slug(copy.title) or copy.id, "title": copy.title}
    if bundled_rules(copy.rules):
        head["rules"] = copy.rules
    lines = [tomli_w.dumps(head), "[hero]", "kit = []", ""]
    for number, section in copy.sections.items():
        lines += [f"[sections.{number}]", *_rules(section), ""]
    lines += ["[expects]", *(f"{number} = {_shape(section)}" for number, section in copy.sections.items())]
    return "\n".join(lines)


def _rules(section: Section) -> list[str]:
    """What the importer found. A fight's foes come from the copy."""
    fights = [step.fight for step in section.steps() if step.fight]
    lines = [f"do = [{{ fight = {'{ together = true }' if fights[0].together else 'true'} }}]"] if fights else []
    if not section.choices:
        lines.append(f'ending = "{section.ending or "death"}"')
    return lines


def _shape(section: Section) -> str:
    parts = {"links": section.links, "foes": [[foe.skill, foe.health] for foe in section.foes]}
    inside = ", ".join(f"{key} = {value}" for key, value in parts.items() if value)
    return f"{{ {inside} }}" if inside else "{}"
