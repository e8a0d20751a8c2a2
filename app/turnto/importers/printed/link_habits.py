"""Learning how a book sets the links that have no words, from the sections that nothing else leads to."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import median

from turnto.importers.printed.links import LinkStyle, find_links, link_style_of
from turnto.importers.printed.loose_numbers import AFTER_STOP, AFTER_WORDS, BRACKETS, LooseNumber, loose_numbers
from turnto.importers.printed.phrases import unaccented

_FEWEST_SECTIONS = 8
_SHORTEST_TABLE = 8
_SMALL = 6
"""A number up to this is as likely to be a throw or a count."""


def with_habits(link_style: LinkStyle, sections: Mapping[int, Sequence[str]], linked: set[int]) -> LinkStyle:
    """The style with the forms of loose number that are links in this book. `sections` holds their paragraphs."""
    unlinked = sections.keys() - linked - {0, 1}
    if len(sections) < _FEWEST_SECTIONS:
        return link_style
    by_form = _by_form(sections, unlinked, link_style)
    forms = {form for form, numbers in by_form.items() if _is_habit(form, numbers, unlinked, set(sections))}
    lone = {(form, one.to) for form, numbers in by_form.items() for one in numbers if _is_plain(form, one, unlinked)}
    habits = {(form, to) for form in forms for to in sections if to > _SMALL or _has_no_amounts(form, by_form[form])}
    habits |= {(form, to) for form in forms for to in unlinked}
    return replace(link_style, habits=frozenset(habits | lone))


def link_style_in(sections: Mapping[int, Sequence[str]]) -> LinkStyle:
    """The whole style of a book that is already cut into sections."""
    text = " ".join(paragraph for paragraphs in sections.values() for paragraph in paragraphs)
    link_style = link_style_of(text)
    return with_habits(link_style, sections, {link.to for link in find_links(text, link_style)})


def _by_form(
    sections: Mapping[int, Sequence[str]], unlinked: set[int], link_style: LinkStyle
) -> dict[str, list[LooseNumber]]:
    """The numbers that are no links yet, in each form that names an unlinked section, and in brackets."""
    found = [
        (number, paragraph, one)
        for number, paragraphs in sections.items()
        for paragraph in map(unaccented, paragraphs)
        for one in loose_numbers(paragraph, link_style.language)
        if one.to != number
    ]
    wanted = {form for _, _, one in found if one.to in unlinked for form in one.forms} | {BRACKETS}
    by_form, after_words_in = defaultdict(list), set()
    for number, paragraph, one in found:
        forms = wanted.intersection(one.forms)
        if forms and all(link.end != one.end for link in find_links(paragraph, link_style)):
            for form in forms:
                by_form[form].append(one)
            if AFTER_WORDS in forms and one.to in unlinked:
                after_words_in.add(number)
    if len(after_words_in) == 1 and len(by_form[AFTER_WORDS]) >= _SHORTEST_TABLE:
        # That is one table, such as of names and ages.
        del by_form[AFTER_WORDS]
    return by_form


def _is_habit(form: str, numbers: list[LooseNumber], unlinked: set[int], sections: set[int]) -> bool:
    """Whether the numbers are like links: they are sections, many have no other link, and they are not small."""
    targets = {one.to for one in numbers}
    new = targets & unlinked
    if form == BRACKETS:
        leads_on = len(new) >= 2 or (len(targets) >= 3 and targets <= sections)
    else:
        leads_on = len(new) >= max(3, 0.3 * len(targets))
    return (
        leads_on
        and len(targets & sections) >= 0.75 * len(targets)
        and median(one.to for one in numbers) > max(_SMALL, len(sections) / 6)
    )


def _has_no_amounts(form: str, numbers: list[LooseNumber]) -> bool:
    """Whether small numbers are no commoner in this form than they would be among links."""
    return sum(1 for one in numbers if one.to <= _SMALL) <= len(numbers) / (3 if form == BRACKETS else 5)


def _is_plain(form: str, number: LooseNumber, unlinked: set[int]) -> bool:
    """Whether one number is a link, though the book makes no habit of its form."""
    stands_out = form == BRACKETS or (number.ends_paragraph and form in (AFTER_STOP, AFTER_WORDS))
    return stands_out and number.to in unlinked and number.to > _SMALL
